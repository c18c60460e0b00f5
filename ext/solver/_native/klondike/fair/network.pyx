"""Loads the value network, and runs it."""
from libc.math cimport expf
from libc.stdint cimport int8_t, uint8_t

from solver._native.klondike.fair.features cimport NEWS


cdef void weigh(const Weights* weights, const Features* features, Units* units) noexcept nogil:
    """Run the part that is the same whichever card comes up."""
    cdef int16_t sums[WIDTH]
    cdef const int16_t* row
    cdef int i = 0, unit, total
    for unit in range(WIDTH):
        sums[unit] = 0
    while features.active[i] != FEATURES:  # Over a counted loop, GCC 12 leaves the sums scalar.
        row = weights.rows[features.active[i]]
        i += 1
        for unit in range(WIDTH):
            sums[unit] += row[unit]
    for unit in range(WIDTH):
        sums[unit] = units.first[unit] = max(sums[unit], <int16_t>(sums[unit] >> 3))
    for i in range(HEAD):
        row = weights.rows[MIDDLE + i]
        total = 0
        for unit in range(WIDTH):
            total += sums[unit] * row[unit]
        units.shared[i] = total // <int>ONE


cdef float chance_if(const Weights* weights, const Features* features, int card, Units* units) noexcept nogil:
    """The chance if this one of the unseen cards comes up, after `weigh`."""
    cdef int16_t sums[HEAD]
    cdef const int16_t* row
    cdef int i, unit, total = 0
    for unit in range(HEAD):
        sums[unit] = units.shared[unit]
        for i in range(NEWS):
            sums[unit] += weights.rows[features.news[card][i]][unit]
    for unit in range(HEAD):
        sums[unit] = units.second[unit] = max(sums[unit], <int16_t>(sums[unit] >> 3))
    row = weights.rows[LAST + features.phase]
    for unit in range(HEAD):
        total += sums[unit] * row[unit]
    return 1 / (1 + expf(total * (-1 / (ONE * ONE))))


cdef void judge(const Weights* weights, const Features* features, Rating* rating) noexcept nogil:
    cdef Units units
    cdef float total = 0
    cdef int card
    weigh(weights, features, &units)
    for card in range(features.unseen):
        rating.chances[card] = chance_if(weights, features, card, &units)
        total += rating.chances[card]
    rating.chance = total / features.unseen


cdef class Network:
    """`packed` has, for each row, a scale and then its weights as signed bytes, to be multiplied by that."""

    def __cinit__(self, bytes packed not None):
        cdef const uint8_t* row = packed
        cdef int i, unit
        if len(packed) != ROWS * (WIDTH + 1):
            raise ValueError("these weights are for another network")
        for i in range(ROWS):
            for unit in range(WIDTH):
                self.weights.rows[i][unit] = <int8_t>row[unit + 1] * row[0]
            row += WIDTH + 1

    @staticmethod
    def shape():
        """The rows of the first, second and last layer, and the length of a row."""
        return FEATURES, HEAD, PHASES, WIDTH
