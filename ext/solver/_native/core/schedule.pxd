# The restart schedule: how many nodes each attempt of a deciding search may use.
#
# Attempts come in cycles. Most are *dives*, short tries at a quick win, and one in each cycle is *thorough*.
# Budgets grow geometrically from cycle to cycle, so in the end an attempt is large enough to be complete.
from libc.stdint cimport uint64_t

cdef enum:
    DIVE_GROWTH = 10  # Per cent, for each cycle.


cdef struct Schedule:
    int cycle     # The attempts in a cycle. With 1 there are no dives.
    int place     # Which of them is thorough, counted from 0.
    int dive      # The nodes of a dive in the first cycle,
    int thorough  # and of its thorough attempt,
    int growth    # which grows by so many per cent for each cycle.


cdef inline bint is_dive(Schedule schedule, int attempt) noexcept nogil:
    return attempt % schedule.cycle != schedule.place


cdef inline uint64_t budget_of(Schedule schedule, int attempt) noexcept nogil:
    cdef bint dives = is_dive(schedule, attempt)
    cdef uint64_t nodes = schedule.dive if dives else schedule.thorough
    cdef int cycles = attempt // schedule.cycle
    while cycles and not nodes >> 50:
        nodes += nodes * (DIVE_GROWTH if dives else schedule.growth) // 100
        cycles -= 1
    return nodes
