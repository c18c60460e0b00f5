# The heights that the foundations can reach in one Stage by moving only loose cards, and the moves at each.
from libc.stdint cimport uint16_t, uint32_t

from solver._native.core.search cimport Meter
from solver._native.klondike.state.stage cimport Stage
from solver._native.core.types cimport Cards


cdef struct Heights:
    Cards home
    Cards to_table   # The bases and talon cards worth moving from here to a column,
    Cards to_home    # and to their foundations.
    uint32_t stamp
    uint16_t order   # found[n].order is the index of the heights that were reached nth.
    uint16_t parent
    uint16_t moves
    uint16_t pulls   # How many of those moves were worry-backs.
    bint done


cdef struct Flood:
    # Start from all zeros.
    Heights* found
    int capacity
    int count
    uint32_t stamp
    bint any_on_space


# Search breadth first from `home`, worrying back only `returnable` cards, and list the moves of the `movers`.
# If `hasty`, stop at the first heights that allow one. False if memory ran out.
cdef bint flood_fill(
    Flood* flood, Meter* meter, const Stage* stage, Cards home, Cards returnable, Cards movers, bint hasty
) noexcept nogil
cdef void flood_free(Flood* flood, Meter* meter) noexcept nogil


cdef inline Heights* heights_at(const Flood* flood, int order) noexcept nogil:
    return &flood.found[flood.found[order].order]
