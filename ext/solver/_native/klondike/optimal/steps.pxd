# The steps of the shortest-win and best-score searches. optimal/steps.pyx proves that they suffice.
from libc.stdint cimport uint8_t

from solver._native.klondike.state.piles cimport Setup, Klondike
from solver._native.core.position cimport Layout
from solver._native.core.types cimport Card

cdef enum:
    MAX_STEPS = 2048  # From one state; play gives under 100. Going over is reported, never ignored.
    MAX_TRACE = 128   # A step sends each card home at most once, after at most one shift.
    SWAPPED = 66      # In place of a parent: the card, laid on `either`, must have gone on the other.


cdef struct Laid:
    Card card
    uint8_t parent  # Or ON_SPACE, ON_HOME or SWAPPED.
    bint either     # Its twin parent would have done as well.


cdef struct Stepper:
    Setup deal
    Klondike root
    int record       # Loose cards go home for their own sake where that could beat this score.
    int count
    Klondike found[MAX_STEPS]
    Laid trace[MAX_TRACE]
    int watched      # The step whose moves are to be kept, or -1.
    Laid kept[MAX_TRACE]


cdef void open_stepper(Stepper* stepper, Klondike* root, const Layout* layout) noexcept nogil
# Fill `found` with the states one step on, each with its length. Returns their number, or -1.
cdef int list_steps(Stepper* stepper, const Klondike* state) noexcept nogil
