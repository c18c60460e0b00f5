# What A*, the beams and State know of a game: states as exact two-word keys, and the steps between them.
# A call handles a whole state, so going through a virtual method costs nothing measurable.
#
# Evaluation is deferred: a child gets a quick bound from what was learnt about its parent, and its own,
# dearer bound only when its turn comes.
from libc.stdint cimport uint8_t, uint64_t

from solver._native.core.search cimport Meter

cdef enum:
    KEY_BITS = 54       # Of the second word. The rest hold the length of the way to the state.
    LONGEST = 1023
    LEVELS = 64
    DESCRIPTION = 112   # Bytes.
    MAX_CHILDREN = 2048
    NO_WIN = 4096       # The bound of a state that cannot be won.


cdef struct Child:
    uint64_t key[2]     # The first word is never zero.
    int length          # Moves in the step.
    int bound           # No win from the child is shorter. It is 0 for a win, and only then.


cdef class Problem:
    cdef Child root
    cdef uint64_t details  # States whose keys differ only in these bits of the second word are relatives.

    # Begin and end service to a search. What the game allocates or searches is on this meter's account.
    cdef void open(self, Meter* meter) noexcept nogil
    cdef void close(self) noexcept nogil
    # Turn to a state, and return its own bound. That is often above the one that it had as a child.
    cdef int examine(self, const uint64_t* key) noexcept nogil
    # Fill `children` with those of the state last examined, whose bound must not be NO_WIN, and return their
    # number, or -1 for a fault. If the state can be won, a shortest win begins with one of them. A child
    # whose length and bound add up to `enough` may be given no key, and the bound NO_WIN.
    cdef int expand(self, int enough, Child* children) noexcept nogil
    # For two relatives: a number of moves after which the first is as good as the second, or NO_WIN.
    cdef int lead(self, const uint64_t* first, const uint64_t* second) noexcept nogil
    # How much is left to do, below LEVELS. No step raises it. A beam keeps the best states of each level.
    cdef int level(self, const uint64_t* key) noexcept nogil
    # True only if the state last examined cannot be won. It may search, and harder if it is `wary`.
    cdef bint is_lost(self, bint wary) noexcept nogil
    # Write a state in a form that is the same from any root, and return its size. The first byte counts the
    # cards that are home.
    cdef int describe(self, const uint64_t* key, uint8_t* text) noexcept nogil
    # The moves of a walk from the root that takes the children with these numbers.
    cdef list line(self, list choices)
