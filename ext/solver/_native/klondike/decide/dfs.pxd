# The depth-first search of real Klondike, above the ladder.
from libc.stdint cimport uint8_t, uint64_t

from solver._native.core.position cimport Layout
from solver._native.core.search cimport Search
from solver._native.core.stack cimport Stack
from solver._native.core.table cimport Table
from solver._native.core.types cimport Card, Cards
from solver._native.klondike.decide.flood cimport Flood
from solver._native.klondike.decide.ladder cimport Ladder
from solver._native.klondike.state.stage cimport Stage


cdef struct Choice:
    # Bring the foundations to `home`, then move a base or a talon card.
    Cards home
    int merit
    Card card
    uint8_t to_home


cdef struct Solver:
    # Start from all zeros.
    Ladder ladder
    Table losses
    Flood flood
    Layout start
    Stage first
    uint64_t began   # What the meter read before the first attempt on the present position.
    bint won
    uint64_t tried   # The nodes at which every move was tried.
    Stack choices    # Shared by the nodes on the path.
    Choice path[52]  # After a win: every base and talon card, in the order in which they move.
    int length


cdef class KlondikeSearch(Search):
    cdef Solver solver

    # Set the move order and the ladder for an attempt, counted from 0, and return its budget.
    cdef uint64_t prepare(self, int attempt) noexcept nogil
