from libc.stdint cimport uint16_t

from solver._native.klondike.fair.view cimport Spot, View

cdef enum:
    FEATURES = 12288    # Room for every feature number.
    MOST_ACTIVE = 256
    PHASES = 8


cdef struct Features:
    int count
    int phase           # From 0 to PHASES - 1, by the cards face down.
    uint16_t active[MOST_ACTIVE]  # Ended by FEATURES.


cdef void describe(const View* view, Spot spot, Features* features) noexcept nogil
