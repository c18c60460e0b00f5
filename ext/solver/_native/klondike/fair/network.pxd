# The value network, which turns the facts about a view into the log-odds of winning from there.
#
# The first layer has a row of weights for each fact, and adds up the rows of the facts that hold. Two small
# dense layers follow. Chess programs know the design as NNUE. The weights are 16-bit integers, which any
# processor adds several at a time, and with the same result.
from libc.stdint cimport int16_t

from solver._native.klondike.fair.features cimport FEATURES, PHASES, Features

cdef enum:
    WIDTH = 64            # Units in the first hidden layer,
    HEAD = 16             # and in the second.
    MIDDLE = FEATURES     # After the facts' rows comes one for each unit of the second layer,
    LAST = MIDDLE + HEAD  # and then the output's weights for each phase of the game, HEAD to a row.
    ROWS = LAST + PHASES

cdef extern from *:
    const float ONE "1024.0f"  # The integer that stands for a weight of 1.
    const float LEAK "0.125f"  # Each unit is a leaky rectifier, with this slope below zero.


cdef struct Weights:
    int16_t rows[ROWS][WIDTH]


cdef struct Units:  # What each hidden unit put out, for the learner.
    int16_t first[WIDTH]
    float second[HEAD]


cdef class Network:
    cdef Weights weights


cdef float judge(const Weights* weights, const Features* features, Units* units) noexcept nogil
cdef float chance_of(float odds) noexcept nogil
