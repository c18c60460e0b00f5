from libc.stdint cimport uint16_t

from solver._native.klondike.fair.view cimport Spot, View

cdef enum:
    FEATURES = 26624   # Room for every feature number.
    MOST_ACTIVE = 400  # 8 facts for each talon card, 7 for a base, 4 for another card, and 64 more.
    MOST_UNSEEN = 52
    NEWS = 8
    PHASES = 8


cdef struct Features:
    int count
    int unseen
    int phase                         # From 0 to PHASES - 1, by the cards face down.
    uint16_t active[MOST_ACTIVE]      # Ended by FEATURES.
    uint16_t news[MOST_UNSEEN][NEWS]  # For each unseen card, from the lowest: the facts if it comes up.


# Some card must be unseen.
cdef void describe(const View* view, Spot spot, Features* features) noexcept nogil
