# The value network, which turns the facts about a view into the chance of winning from there.
#
# The first layer has a row of weights for each fact, and adds up the rows of the facts that hold. Chess
# programs know the design as NNUE. A small dense layer follows. The rest is run once for each card that could
# come up: it adds the rows of that card's *news*, and gives the chance if it does come up. The view's chance
# is the mean of those. The weights are 16-bit integers, which any processor adds several at a time, and with
# the same result.
from libc.stdint cimport int16_t

from solver._native.klondike.fair.features cimport FEATURES, MOST_UNSEEN, PHASES, Features

cdef enum:
    WIDTH = 96            # Units in the first hidden layer,
    HEAD = 32             # and in the second. A row of news uses only this many weights.
    MIDDLE = FEATURES     # After the facts' rows comes one for each unit of the second layer,
    LAST = MIDDLE + HEAD  # and then the output's weights for each phase of the game, HEAD to a row.
    ROWS = LAST + PHASES

cdef extern from *:
    const float ONE "1024.0f"  # The integer that stands for a weight of 1.
    const float LEAK "0.125f"  # Each unit is a leaky rectifier, with this slope below zero.


cdef struct Weights:
    int16_t rows[ROWS][WIDTH]


cdef struct Units:
    int16_t first[WIDTH]  # What the first layer put out,
    int16_t shared[HEAD]  # what the second takes in from it,
    int16_t second[HEAD]  # and what the second put out for the last card asked about.


cdef struct Rating:
    float chance
    float chances[MOST_UNSEEN]  # If each unseen card comes up, from the lowest.


cdef class Network:
    cdef Weights weights


cdef void weigh(const Weights* weights, const Features* features, Units* units) noexcept nogil
cdef float chance_if(const Weights* weights, const Features* features, int card, Units* units) noexcept nogil
cdef void judge(const Weights* weights, const Features* features, Rating* rating) noexcept nogil
