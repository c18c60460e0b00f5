# Bounds for Klondike. The arguments are in optimal/bound.pyx.
from libc.stdint cimport uint8_t

from solver._native.klondike.state.piles cimport Setup, Klondike
from solver._native.klondike.optimal.passes cimport Passes
from solver._native.core.types cimport Cards

cdef enum:
    MAX_WAYS = 3


cdef struct Ways:
    # The ways to clear a tableau, but those that another beats.
    Cards calls[MAX_WAYS]     # A tally of the talon's cards that each needs as parents,
    uint8_t moves[MAX_WAYS]   # and its moves of seated cards onto columns.
    uint8_t count             # One more than their number, once they are known.


cdef struct Bounds:
    # All zeros, with a goal and zeroed ways, is ready for use.
    Cards goal                     # The cards that must get home.
    Ways* ways                     # For each tableau. With NULL the bound is weaker, but needs no table.


# No line that gets the goal home is shorter. NO_WIN if there is none. `passes` are the state's own, or its
# parent's. They must be NULL if the goal is not every card.
cdef int fewest_moves(
    Bounds* bounds, const Setup* deal, const Klondike* s, const Passes* passes
) noexcept nogil
# No line gets more cards home. `known` has a byte for each tableau, and starts as zeros.
cdef int most_cards(uint8_t* known, const Setup* deal, const Klondike* s) noexcept nogil
