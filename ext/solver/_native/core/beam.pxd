# What the searches for short lines share: the best line so far, and a transposition table with dominance.
from libc.stdint cimport uint32_t, uint64_t

from solver._native.core.frontier cimport Node
from solver._native.core.game cimport KEY_BITS, LEVELS, LONGEST, MAX_CHILDREN, Child, Problem
from solver._native.core.search cimport Search
from solver._native.core.stack cimport Stack
from solver._native.core.table cimport Table, first_slot, slot_at

cdef extern from *:
    const uint64_t LENGTH_BITS "(~0ULL << 54)"  # Of a node's key: the moves from the root.


cdef struct Heap:
    Stack items  # Of beam.pyx's Candidate, the least score first.
    size_t size


cdef class Beams(Search):
    cdef Problem game
    cdef uint64_t own_bits        # Of a key: those in which relatives differ.
    cdef Child children[MAX_CHILDREN]
    cdef Node path[LONGEST + 2]   # The best line's states, last first.
    cdef int path_size
    cdef readonly int length
    cdef readonly int lower_bound
    cdef public int enough

    cdef uint32_t width
    # How many more states of this level to put to `is_lost`. That is dear, so it is asked of the best few
    # only, which keeps the beam alive, and of more where some prove lost.
    cdef int doubts
    cdef Heap levels[LEVELS]      # The states that wait for their level's turn.
    cdef Stack expanded           # Of Node, counted from 1.
    cdef uint32_t expansions
    cdef Table seen               # The states of the present level that have had their turn.

    cdef bint is_done(self) noexcept nogil
    cdef void sweep(self) noexcept nogil
    cdef bint visit_candidate(self, Heap* heap, int* quota) noexcept nogil
    cdef bint enter(self, const Child* child, int before, uint32_t parent) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef int choice(self, int step) except -1


cdef inline int length_of(Node node) noexcept nogil:
    return node.key[1] >> KEY_BITS


cdef inline Node node_for(const Child* child, int length, uint32_t parent) noexcept nogil:
    cdef Node node
    node.key[0], node.key[1], node.parent = child.key[0], child.key[1] | <uint64_t>length << KEY_BITS, parent
    return node


cdef inline bint _beats(Problem game, const uint64_t* one, const uint64_t* other) noexcept nogil:
    cdef int in_hand = <int>(other[1] >> KEY_BITS) - <int>(one[1] >> KEY_BITS)
    cdef bint same = not (one[1] ^ other[1]) & ~LENGTH_BITS
    return in_hand >= 0 and (same or game.lead(one, other) <= in_hand)


cdef inline uint64_t* slot_for(Beams search, const Table* table, Node node, bint listed) noexcept nogil:
    # NULL if an entry beats the node, other than its own if it is `listed`. Otherwise the slot of an entry
    # that the node beats, or an empty one. Relatives hash alike, so one probe passes them all.
    cdef uint64_t[2] key = [node.key[0], node.key[1]]
    cdef size_t index = first_slot(table, key, 2, search.own_bits)
    cdef uint64_t* slot = slot_at(table, index, 2)
    cdef uint64_t* beaten = NULL
    while slot[0]:
        if slot[0] == key[0] and not (slot[1] ^ key[1]) & ~search.own_bits:
            if not (listed and slot[1] == key[1]) and _beats(search.game, slot, key):
                return NULL
            if not listed and beaten == NULL and _beats(search.game, key, slot):
                beaten = slot
        index += 1
        slot = slot_at(table, index, 2)
    return beaten if beaten else slot
