"""Beam search for any Problem. It finds a short line quickly, and seldom proves it the shortest.

States are taken level by level (see game.pxd), and only the `width` best of each level are expanded. They
are ranked by their estimate: the moves so far plus the bound. A state is dropped for good reason if its
estimate cannot beat the best line, if it is lost, or if a relative dominates it (see astar.pyx). So a beam
that never ran out of width has been a complete search, and proves its answer.
"""
cimport cython
from libc.stdint cimport int64_t

from solver._native.core.game cimport NO_WIN
from solver._native.core.search cimport FAULT, LOST, OUT_OF_NODES, UNKNOWN, WON, Outcome, halt, tick
from solver._native.core.stack cimport stack_free, stack_reserve
from solver._native.core.table cimport table_clear, table_free, table_grow

cdef enum:
    WIDENING = 4
    DOUBTS = 2  # See `doubts` in beam.pxd.
    WIDEST = 1 << 24


cdef struct Candidate:
    Node node
    int score  # Twice its estimate, and one more until it has been examined.


cdef inline void _add(Heap* heap, Node node, int score) noexcept nogil:
    cdef Candidate* items = <Candidate*>heap.items.items
    cdef size_t at = heap.size
    heap.size += 1
    while at and items[(at - 1) // 2].score > score:
        items[at] = items[(at - 1) // 2]
        at = (at - 1) // 2
    items[at].node, items[at].score = node, score


cdef inline Candidate _take_best(Heap* heap) noexcept nogil:
    cdef Candidate* items = <Candidate*>heap.items.items
    cdef Candidate best = items[0]
    cdef size_t at = 0, below = 1
    heap.size -= 1
    while below < heap.size:
        below += items[below + 1].score < items[below].score
        if items[below].score >= items[heap.size].score:
            break
        items[at] = items[below]
        at, below = below, 2 * below + 1
    items[at] = items[heap.size]
    return best


@cython.no_gc  # The game must outlive __dealloc__.
cdef class Beams(Search):
    """Looks for a line of fewer than `length` moves, with a beam of this width and then with wider ones.

    WON: the best line is proved the shortest, or has at most `enough` moves. LOST: there is none.
    """

    def __init__(self, Problem game not None, int length, int width):
        self.game = game
        game.open(&self.meter)
        self.length = min(length, <int>NO_WIN)
        self.lower_bound = min(game.root.bound, self.length)
        self.own_bits = game.details | LENGTH_BITS
        self.width = max(width, 1)

    def __dealloc__(self):
        Beams.forget(self)
        if self.game is not None:
            self.game.close()

    cdef Outcome attempt(self) noexcept nogil:
        cdef uint64_t began, ends
        if self.game is None:
            halt(&self.meter, FAULT)
        while not self.is_done() and not self.meter.stop:
            began = self.meter.nodes
            self.sweep()
            # A beam that is cut short finds nothing, so none is begun that is unlikely to finish.
            ends = self.meter.nodes + (WIDENING - 1) * (self.meter.nodes - began)
            if ends > self.meter.node_limit and not self.meter.stop:
                halt(&self.meter, OUT_OF_NODES)
        if not self.is_done() or self.meter.stop == FAULT:
            return UNKNOWN
        return WON if self.path_size else LOST

    cdef bint is_done(self) noexcept nogil:
        return self.lower_bound >= self.length or (self.path_size and self.length <= self.enough)

    cdef void sweep(self) noexcept nogil:
        # One beam, from the root to the last level. One that a limit cuts short begins again.
        cdef int level, quota
        cdef bint complete = True
        self.enter(&self.game.root, 0, 0)
        for level in range(LEVELS - 1, -1, -1):
            quota, self.doubts = self.width, DOUBTS
            while self.levels[level].size and quota and not self.meter.stop:
                self.visit_candidate(&self.levels[level], &quota)
            complete &= not self.levels[level].size
            stack_free(&self.levels[level].items, &self.meter)
            table_clear(&self.seen, &self.meter)
        self.forget()
        if self.meter.stop:
            return
        if complete:
            self.lower_bound = max(self.lower_bound, min(self.length, <int>LONGEST))
        if self.lower_bound == LONGEST < self.length:  # A key has no room for the length of a longer way.
            halt(&self.meter, OUT_OF_NODES)
        self.width = min(<int64_t>self.width * WIDENING, <int64_t>WIDEST)

    cdef bint visit_candidate(self, Heap* heap, int* quota) noexcept nogil:
        # Expand a level's best state, if it is worth a place in the beam. False if a limit was met.
        cdef Candidate best = _take_best(heap)
        cdef Node node = best.node
        cdef uint64_t[2] key = [node.key[0], node.key[1] & ~LENGTH_BITS]
        cdef int i, count, score, length = length_of(node)
        cdef bint is_new = best.score & 1
        if not self.seen.room and not table_grow(&self.seen, &self.meter, 2, self.own_bits, 0):
            return False
        cdef uint64_t* slot = slot_for(self, &self.seen, node, not is_new)
        if slot == NULL:
            return True
        if is_new:
            self.seen.room -= not slot[0]
            slot[0], slot[1] = node.key[0], node.key[1]
        if tick(&self.meter):
            return False
        score = 2 * (length + self.game.examine(key))
        if score >= 2 * self.length:
            return True
        if is_new and heap.size and score > (<Candidate*>heap.items.items).score + 1:
            _add(heap, node, score)  # It is worse than it looked, so it waits for another turn.
            return True
        count = self.game.expand(self.length - length, self.children)
        if count < 0:
            halt(&self.meter, FAULT)
        if count <= 0:
            return count == 0
        if self.doubts:
            if self.game.is_lost(True):
                self.doubts = self.doubts + DOUBTS
                return True
            self.doubts -= 1
        quota[0] -= 1
        self.expansions += 1
        if not stack_reserve(&self.expanded, &self.meter, (self.expansions + 1) * sizeof(Node)):
            return False
        (<Node*>self.expanded.items)[self.expansions] = node
        for i in range(count):
            if not self.enter(&self.children[i], length, self.expansions):
                return False
        return True

    cdef bint enter(self, const Child* child, int before, uint32_t parent) noexcept nogil:
        # Let a child wait for its level, if it could lead to a shorter line. False if a limit was met.
        cdef int length = before + child.length
        if length + child.bound >= min(self.length, <int>LONGEST):
            return True
        cdef Node node = node_for(child, length, parent)
        if not child.bound:
            self.length, self.path[0], self.path_size = length, node, 1
            while node.parent:
                node = (<Node*>self.expanded.items)[node.parent]
                self.path[self.path_size] = node
                self.path_size += 1
            return True
        cdef Heap* heap = &self.levels[self.game.level(child.key)]
        if not stack_reserve(&heap.items, &self.meter, (heap.size + 1) * sizeof(Candidate)):
            return False
        _add(heap, node, 2 * (length + child.bound) + 1)
        return True

    cdef void forget(self) noexcept nogil:
        cdef int level
        for level in range(LEVELS):
            stack_free(&self.levels[level].items, &self.meter)
            self.levels[level].size = 0
        stack_free(&self.expanded, &self.meter)
        table_free(&self.seen, &self.meter)
        self.expansions = 0

    def line(self):
        """The moves of the shortest line found, or None."""
        if not self.path_size:
            return None
        return self.game.line([self.choice(step) for step in range(self.path_size - 1, 0, -1)])

    cdef int choice(self, int step) except -1:
        # The number of the child that the best line takes from one of its states.
        cdef Node here = self.path[step], there = self.path[step - 1], node
        cdef uint64_t[2] key = [here.key[0], here.key[1] & ~LENGTH_BITS]
        cdef int i
        self.game.examine(key)
        for i in range(self.game.expand(NO_WIN, self.children)):
            node = node_for(&self.children[i], length_of(here) + self.children[i].length, 0)
            if node.key[0] == there.key[0] and node.key[1] == there.key[1]:
                if self.children[i].bound != NO_WIN:
                    return i
        raise RuntimeError("a step of the line cannot be found again")
