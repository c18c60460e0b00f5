"""A* for any Problem, with beams between its turns so that a good line comes early.

A* expands states in the order of their estimate: the moves so far plus the game's bound. It drops any
whose estimate reaches the best line's length. A state that is reached again by a shorter way is queued
again, so the bound need only be admissible, and not consistent. The invariant is that some state on a
shortest win is always in the queue, with an estimate no more than that win's length. So the least estimate
that waits is a lower bound. Among equal estimates the deepest state goes first, so that the last estimate
ends in a win long before all its states are expanded.

A state is also dropped if it is dominated: a relative (see game.pxd) was reached with enough moves in hand
to become as good. The relative then has a win that is no longer, with no more moves of cards to come, and
takes the state's place in the invariant.
"""
cimport cython
from libc.stdint cimport uint32_t, uint64_t

from solver._native.core.beam cimport LENGTH_BITS, Beams, length_of, node_for, slot_for
from solver._native.core.frontier cimport Frontier, Node, frontier_free, node_at, pop, push
from solver._native.core.game cimport LONGEST, Child
from solver._native.core.search cimport (
    ENDLESS, FAULT, LOST, OUT_OF_NODES, UNKNOWN, WON, Outcome, check_clock, halt, tick
)
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, table_free, table_grow, table_prefetch

cdef enum:
    EXACT_SHARE = 24  # A*'s turn, as a multiple of the beam's before it.
    NEAR = 3          # With so few estimates to go, another beam costs more than it saves.
    FAR = 10          # With more to go, it pays to ask whether a state is lost.
    LOBBY = 16
    POPS_PER_CHECK = 1 << 16  # Millions of dominated nodes can be dropped without one being counted.


cdef struct Ticket:
    uint32_t number  # Of a node.
    uint32_t next    # The next ticket in its list, or 0.


cdef struct Arrival:
    Node node
    int estimate


@cython.final
@cython.no_gc
cdef class AStar(Beams):
    """As Beams, but it goes on to prove the shortest line."""

    cdef Frontier frontier
    cdef Table table           # The keys of the nodes that nothing had beaten.
    cdef size_t entries
    cdef int estimate          # Every bucket below this is empty.
    cdef uint64_t turn_ends    # A node count.
    cdef Arrival lobby[LOBBY]  # A ring of new nodes, which wait there while their table entries are fetched.
    cdef uint32_t arrived, admitted
    # The nodes with the present estimate, in a list for each length of the way to them.
    cdef Stack tickets
    cdef uint32_t issued
    cdef uint32_t first[LONGEST + 1]
    cdef int deepest

    def __dealloc__(self):
        frontier_free(&self.frontier, &self.meter)
        table_free(&self.table, &self.meter)
        stack_free(&self.tickets, &self.meter)

    cdef Outcome attempt(self) noexcept nogil:
        cdef uint64_t began
        if self.game is None:
            halt(&self.meter, FAULT)
        while not self.is_done() and not self.meter.stop:
            if self.meter.nodes < self.turn_ends:
                self.advance()
            elif self.length - self.lower_bound <= NEAR:
                self.turn_ends = ENDLESS
            else:
                began = self.meter.nodes
                self.sweep()
                self.turn_ends = self.meter.nodes + EXACT_SHARE * (self.meter.nodes - began)
        if not self.is_done() or self.meter.stop == FAULT:
            return UNKNOWN
        return WON if self.path_size else LOST

    cdef void advance(self) noexcept nogil:
        # Expand states until the turn ends.
        cdef uint32_t number, popped = 0
        cdef Ticket* ticket
        if not self.arrived and not self.entries:
            self.offer(&self.game.root, 0, 0)
        while self.estimate < min(self.length, <int>LONGEST):
            if not self.issue_tickets():
                return
            if not self.first[self.deepest]:
                self.issued = 0
                if self.admitted == self.arrived:
                    self.estimate += 1
                    self.lower_bound = max(self.lower_bound, self.estimate)
                elif not self.admit():
                    return
                continue
            ticket = <Ticket*>self.tickets.items + self.first[self.deepest]
            number = ticket.number
            if ticket.next:
                self.prefetch(node_at(&self.frontier, (<Ticket*>self.tickets.items)[ticket.next].number)[0])
            popped += 1
            if popped % POPS_PER_CHECK == 0 and check_clock(&self.meter):
                return
            if self.meter.nodes >= self.turn_ends or self.is_done() or not self.visit(number):
                return
            self.first[self.deepest] = ticket.next
        if self.lower_bound < self.length:  # A key has no room for the length of a longer way.
            halt(&self.meter, OUT_OF_NODES)

    cdef inline bint issue_tickets(self) noexcept nogil:
        # Empty the present bucket into the lists, and find the deepest. False if memory ran out.
        cdef Ticket* ticket
        cdef int length
        while self.frontier.buckets[self.estimate].size:
            if not stack_reserve(&self.tickets, &self.meter, (self.issued + 2) * sizeof(Ticket)):
                return False
            self.issued += 1
            ticket = <Ticket*>self.tickets.items + self.issued
            ticket.number = self.frontier.buckets[self.estimate].first
            length = length_of(node_at(&self.frontier, ticket.number)[0])
            ticket.next, self.first[length] = self.first[length], self.issued
            self.deepest = max(self.deepest, length)
            pop(&self.frontier, self.estimate)
        while self.deepest and not self.first[self.deepest]:
            self.deepest -= 1
        return True

    cdef inline void prefetch(self, Node node) noexcept nogil:
        cdef uint64_t[2] key = [node.key[0], node.key[1]]
        table_prefetch(&self.table, key, 2, self.own_bits)

    cdef inline bint visit(self, uint32_t number) noexcept nogil:
        # Deal with a node. False if a limit came first, and it must stay in the queue.
        cdef Node node = node_at(&self.frontier, number)[0]
        cdef uint64_t[2] key = [node.key[0], node.key[1] & ~LENGTH_BITS]
        cdef int i, count
        if slot_for(self, &self.table, node, True) == NULL:
            return True
        if tick(&self.meter):
            return False
        cdef int estimate = length_of(node) + self.game.examine(key)
        if estimate >= min(self.length, <int>LONGEST):
            return True
        count = self.game.expand(self.length - length_of(node), self.children)
        if count < 0:
            halt(&self.meter, FAULT)
            return False
        if count and self.length - estimate > FAR and self.game.is_lost(False):
            return True
        for i in range(count):
            if not self.offer(&self.children[i], length_of(node), number):
                return False
        return True

    cdef inline bint offer(self, const Child* child, int before, uint32_t parent) noexcept nogil:
        # Queue a child, if it could lead to a shorter line. False if a limit was met.
        cdef int length = before + child.length, estimate = max(length + child.bound, self.estimate)
        if estimate >= min(self.length, <int>LONGEST):
            return True
        cdef Node node = node_for(child, length, parent)
        if not child.bound:
            self.length, self.path[0], self.path_size = length, node, 1
            while node.parent:
                node = node_at(&self.frontier, node.parent)[0]
                self.path[self.path_size] = node
                self.path_size += 1
            return True
        if self.arrived - self.admitted == LOBBY and not self.admit():
            return False
        self.prefetch(node)
        self.lobby[self.arrived % LOBBY].node = node
        self.lobby[self.arrived % LOBBY].estimate = estimate
        self.arrived += 1
        return True

    cdef bint admit(self) noexcept nogil:
        # Queue the node that has waited longest, unless it is beaten. False if a limit was met.
        cdef Arrival* first = &self.lobby[self.admitted % LOBBY]
        if 2 * self.entries >= self.table.capacity:  # Relatives make for long probes in a fuller one.
            if not table_grow(&self.table, &self.meter, 2, self.own_bits, 0):
                return False
        cdef uint64_t* slot = slot_for(self, &self.table, first.node, False)
        if slot:
            if not push(&self.frontier, &self.meter, first.estimate, first.node):
                return False
            self.entries += not slot[0]
            slot[0], slot[1] = first.node.key[0], first.node.key[1]
        self.admitted += 1
        return True
