"""Raises the lower bound of a Cats position, one move at a time, until a win of that length is found.

The lower bound is called the floor. For each floor, this is a constraint search with conflict-directed
backjumping and nogood learning, as in a SAT solver. A badly placed card does its harm only at the end of the
game, so decisions are made in any order: a stock card's pile, or whether a card goes home in the first pass.
Each kind of decision covers every plan.

When the bound (cats/bound.pxd) exceeds the floor, choices are dropped for as long as it still does. Those
that are left are a nogood, or the *blame*: no plan that shares them is short enough. Say that the last
decision was the 9H's pile. If the blame does not mention the 9H, no other pile for it need be tried. If
each of its four piles fails with it to blame, then the four blames together, less the 9H, are the blame for
the step before. Nogoods are stored (cats/refuted.pxd), and the decisions that have lately been in most of
them are made first.
"""
from libc.stdint cimport uint32_t, uint64_t

from solver._native.cats.bound cimport SUIT, Memo, fewest_moves
from solver._native.cats.plan cimport GATHERINGS, Gathering, Items, Plan, list_gatherings, open_plan
from solver._native.cats.refuted cimport NONE, Refuted, completed, learn, thin_out, unmade
from solver._native.cats.sketch cimport BARRED, MUST, SETS, Sketch, given, sketch_line
from solver._native.core.bits cimport bit, highest_bit, lowest_bit
from solver._native.core.game cimport NO_WIN
from solver._native.core.position cimport CATS_PILES, MAX_PILE, Position
from solver._native.core.search cimport LOST, UNKNOWN, WON, Outcome, Search, tick
from solver._native.core.stack cimport stack_free
from solver._native.core.types cimport KING, Card, Cards, lower_in_suit, only, rank_of

cdef enum:
    PILE = 0  # The two kinds of decision about a card.
    PASS = 1
    FIRST_WEIGHT = 1 << 10
    FADING = 80  # Each failure weighs one part in this many more than the last.
    FIRST_ROOM = 4000  # Refuted sketches.
    RESTART = 50_000
    LOW_RANK = 4  # A five. Higher cards seldom go home in the first pass.


cdef struct Choice:
    int set        # Of the sketch,
    uint64_t bits  # and what it adds to that.


cdef class CatsFloor(Search):
    """No win is shorter than `floor`. WON: `line` has that length. LOST: the floor has reached `length`."""

    cdef Plan plan
    cdef Gathering gatherings[GATHERINGS]
    cdef int gathering_count, gathering
    cdef Sketch blank, found
    cdef Refuted known
    cdef Memo memo
    cdef uint32_t room
    cdef Choice trail[2 * MAX_PILE]
    cdef uint64_t blamed[2][64]
    cdef uint64_t weight
    cdef readonly int floor
    cdef public int length

    def __init__(self, Position position not None):
        cdef Items waiting
        cdef int index
        open_plan(&self.plan, position.known(True), 0)
        self.gathering_count = list_gatherings(&self.plan, self.gatherings)
        self.floor = self.length = NO_WIN
        self.weight, self.room = FIRST_WEIGHT, FIRST_ROOM
        for index in range(self.gathering_count):
            self.plan.gathering = self.gatherings[index]
            self.floor = min(self.floor, fewest_moves(&self.plan, &self.memo, &self.blank, NO_WIN, &waiting))
        for index in range(64):
            self.blamed[PILE][index] = max(KING - rank_of(index), 0)
            self.blamed[PASS][index] = self.blamed[PILE][index] + FIRST_WEIGHT

    def __dealloc__(self):
        stack_free(&self.known.entries, &self.meter)

    cdef uint64_t budget(self) noexcept nogil:
        return RESTART

    cdef Outcome attempt(self) noexcept nogil:
        cdef Sketch blame
        cdef Outcome outcome = LOST
        if self.known.count > self.room:
            thin_out(&self.known, True)
            self.room += self.room // 50
        while self.floor < self.length:
            self.plan.gathering = self.gatherings[self.gathering]
            outcome = self.refute(&self.blank, 0, &blame)
            if outcome != LOST:
                break
            thin_out(&self.known, False)
            self.gathering = (self.gathering + 1) % self.gathering_count
            self.floor += self.gathering == 0
        return outcome

    cdef bint fails(self, const Sketch* made, Items* waiting) noexcept nogil:
        return fewest_moves(&self.plan, &self.memo, made, self.floor, waiting) > self.floor

    cdef Outcome refute(self, const Sketch* made, int depth, Sketch* blame) noexcept nogil:
        # LOST, with the blame, if no plan that shares these choices is as short as the floor.
        cdef const Sketch* known
        cdef Sketch more, below
        cdef Items waiting
        cdef Outcome outcome
        cdef Choice choice
        cdef int kind, item, rank, turn, value, index, watch
        if tick(&self.meter):
            return UNKNOWN
        if self.fails(made, &waiting):
            blame[0] = made[0]
            return self.shrink(blame, depth)
        if not waiting & ~given(made):
            self.found = made[0]  # No card used the reserve, so the bound is the length of a real line.
            return WON
        item = self.choose(made, waiting & ~given(made), &kind)
        blame[0] = self.blank
        # Low cards are best gathered early, or home in the first pass.
        rank = rank_of(self.plan.cards[item])
        for turn in range(CATS_PILES if kind == PILE else 2):
            value = turn ^ ((rank - 1) // 3 if kind == PILE else <int>(rank > LOW_RANK))
            choice = Choice(value, bit(item)) if kind == PILE else _in_pass(self.plan.cards[item], value)
            choice.bits &= ~made.sets[choice.set]
            self.trail[depth] = choice
            more = made[0]
            more.sets[choice.set] |= choice.bits
            known = completed(&self.known, made, &more)
            if known:
                below = known[0]
                self.weigh(&below)
            else:
                outcome = self.refute(&more, depth + 1, &below)
                if outcome != LOST:
                    return outcome
            watch = unmade(&below, made)
            if watch == NONE:
                blame[0] = below
                break
            if not known:
                learn(&self.known, &self.meter, &below, watch)
            below.sets[choice.set] &= ~_implied(choice)
            for index in range(SETS):
                blame.sets[index] |= below.sets[index]
        return LOST

    cdef inline int choose(self, const Sketch* made, Items unplaced, int* kind) noexcept nogil:
        cdef Cards settled = made.sets[MUST] | made.sets[BARRED]
        cdef int item, best = lowest_bit(unplaced)
        cdef uint64_t most = 0
        cdef Card card
        kind[0] = PILE
        for item in range(self.plan.size):
            card = self.plan.cards[item]
            if unplaced & bit(item) and self.blamed[PILE][card] > most:
                best, kind[0], most = item, PILE, self.blamed[PILE][card]
            if not settled & only(card) and self.blamed[PASS][card] > most:
                best, kind[0], most = item, PASS, self.blamed[PASS][card]
        return best

    cdef Outcome shrink(self, Sketch* blame, int depth) noexcept nogil:
        # Drop the choices that the failure does not need. Without the last, the parent did not fail.
        cdef Items waiting
        cdef Choice choice
        cdef int index
        for index in range(depth - 2, -1, -1):
            choice = self.trail[index]
            if choice.set >= MUST and blame.sets[choice.set] & _beyond(choice):
                continue
            if tick(&self.meter):
                return UNKNOWN
            blame.sets[choice.set] ^= choice.bits
            if not self.fails(blame, &waiting):
                blame.sets[choice.set] ^= choice.bits
        self.weigh(blame)
        return LOST

    cdef void weigh(self, const Sketch* blame) noexcept nogil:
        cdef Items items = given(blame)
        cdef Cards cards = blame.sets[MUST] & ~(blame.sets[MUST] >> 1)
        cdef int index
        cards |= blame.sets[BARRED] & ~(blame.sets[BARRED] << 1)
        while items:
            self.blamed[PILE][self.plan.cards[lowest_bit(items)]] += self.weight
            items &= items - 1
        while cards:
            self.blamed[PASS][lowest_bit(cards)] += self.weight
            cards &= cards - 1
        self.weight += self.weight // FADING
        if self.weight >> 56:
            self.weight >>= 24
            for index in range(64):
                self.blamed[PILE][index] >>= 24
                self.blamed[PASS][index] >>= 24

    def line(self):
        """The moves of the win that was found."""
        return sketch_line(self.plan, &self.found)


cdef inline Cards _suit_of(Cards cards) noexcept nogil:
    return SUIT << (lowest_bit(cards) & 48)


cdef inline Choice _in_pass(Card card, bint second) noexcept nogil:
    if second:
        return Choice(BARRED, _suit_of(only(card)) & ~lower_in_suit(card))
    return Choice(MUST, lower_in_suit(card) | only(card))


cdef inline uint64_t _implied(Choice choice) noexcept nogil:
    # A choice of pass says all that the sketch knows of that kind about its suit.
    return _suit_of(choice.bits) if choice.set >= MUST else choice.bits


cdef inline Cards _beyond(Choice choice) noexcept nogil:
    # What a stronger choice of the same kind would add.
    if choice.set == MUST:
        return only(highest_bit(choice.bits)) << 1
    return (choice.bits & -choice.bits) >> 1
