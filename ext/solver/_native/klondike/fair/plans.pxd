# The search for plans. A plan is a line of steps that ends by turning up a card, or by clearing the game.
# A *spot* (view.pxd) is a state of that search: all that can change before the next card is turned up.
cimport cython
from libc.stdint cimport uint8_t, uint32_t

from solver._native.klondike.fair.features cimport Features
from solver._native.klondike.fair.network cimport Rating, Weights
from solver._native.klondike.fair.view cimport Spot, View

cdef enum:
    MOST_PLANS = 256
    RATING_COST = 25    # A search's budget is in nodes, and rating a plan takes as long as this many.
    QUICK_BUDGET = 320  # What a play-out spends on a choice once it has a plan,
    QUICK_ROOM = 2048   # and at most.

cdef extern from *:
    const float SURE "0.99f"  # Above this chance, playing on would teach little.


cdef struct Node:
    Spot spot
    int parent
    uint32_t earlier  # The ways of turning up a card that were open a step ago.
    uint32_t bucket   # Its place in the tree's index.
    uint8_t step
    uint8_t depth


cdef struct Ending:
    Node last
    float chance      # By the network, or 1 if the plan clears the game.


@cython.final
cdef class Tree:
    cdef Node* nodes
    cdef int* stack
    cdef int* index         # A hash table of places in `nodes`, counted from 1.
    cdef int size
    cdef int room
    cdef bint cut           # Whether a node was dropped for lack of room.
    cdef int found
    cdef Ending endings[MOST_PLANS]
    cdef int best           # The place of the best of those, if there is one.
    cdef Features features  # What the network was told of it,
    cdef Rating rating      # and what it answered. With no plan, the chance is 0.

    cdef void plant(self, const Spot* root) noexcept nogil
    cdef int find(self, const Spot* spot) noexcept nogil
    cdef int add(self, const Node* node) noexcept nogil
    cdef void plan(self, const View* view, const Weights* weights, int budget) noexcept nogil
