"""Loads the value network, and runs it."""
from libc.math cimport expf
from libc.stdint cimport int8_t, uint8_t


cdef float judge(const Weights* weights, const Features* features, Units* units) noexcept nogil:
    """The log-odds of a win."""
    cdef int16_t sums[WIDTH]
    cdef const int16_t* row
    cdef float odds = 0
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
        units.second[i] = max(total, total >> 3) / (ONE * ONE)
        odds += weights.rows[LAST + features.phase][i] * units.second[i]
    return odds / ONE


cdef float chance_of(float odds) noexcept nogil:
    return 1 / (1 + expf(-odds))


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
