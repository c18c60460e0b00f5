"""Cats as a Problem, for searches that place the stock's cards in order. Our own do not: see floor.pyx.

A step lays the stock's next card on a pile, and then sends home every card that can go, which never
lengthens a line (see plan.pxd). Once the stock is empty, all that is left to choose is the gathering, so the
last step makes the best one and plays the second pass. Empty piles are alike, so only one of them is tried.

Piles are known by the order of their bottom cards, and not by their numbers. So the key is unambiguous, and
the same for positions that differ only in those numbers:

    word 0:  the pile of each of items 0-31 (2 bits each; 0 if it is not on one)
    word 1:  items not yet turned (6) | foundation heights (4 x 4) | the pile of each of items 32-47
"""
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from solver._native.cats.bound cimport SUIT, Memo, recall_early
from solver._native.cats.plan cimport (
    GATHERINGS, LONGEST_PLAN, Gathering, Items, Plan, numbered_gathering, open_plan, put_down,
    take_next, write_plan,
)
from solver._native.cats.sketch cimport Sketch, first_pass_of, second_pass_of
from solver._native.core.bits cimport bit, highest_bit, lowest_bit, popcount
from solver._native.core.game cimport NO_WIN, Child, Problem
from solver._native.core.position cimport CATS_PILES, Position
from solver._native.core.types cimport (
    ALL_CARDS, TO_HOME, Card, Cards, Move, card_move, lower_in_suit, next_home, only, prefix
)

cdef enum:
    END = 255  # Of a pile, in a description.


cdef struct Spread:
    Items piles[CATS_PILES]
    Items stock
    Cards home


cdef inline void _order_piles(const Spread* s, int* order) noexcept nogil:
    # The piles' numbers, by their bottom items. The empty ones come last.
    cdef int pile, at
    for pile in range(CATS_PILES):
        at = pile
        while at and _bottom(s.piles[order[at - 1]]) > _bottom(s.piles[pile]):
            order[at] = order[at - 1]
            at -= 1
        order[at] = pile


cdef inline int _bottom(Items pile) noexcept nogil:
    return lowest_bit(pile | bit(63))


cdef inline Items _ends(const Spread* s) noexcept nogil:
    # The items that are free to go home.
    cdef Items ends = s.stock & -s.stock
    cdef int pile
    for pile in range(CATS_PILES):
        if s.piles[pile]:
            ends |= bit(highest_bit(s.piles[pile]))
    return ends


cdef inline Cards _early(const Plan* plan, Items pile, Cards left) noexcept nogil:
    # A pile's cards that will be dealt before a lower one of their suit, among those that are left.
    cdef Cards later = 0, early = 0
    cdef Card card
    while pile:
        card = plan.cards[take_next(&pile, not plan.top_first)]
        if later & lower_in_suit(card):
            early |= only(card)
        later |= only(card) & left
    return early


cdef class CatsGame(Problem):
    cdef Plan plan       # Its items are the root's. `aim` sets the rest for the state in hand.
    cdef Spread start, state
    cdef Gathering gatherings[GATHERINGS]
    cdef Sketch blank
    cdef Memo memo

    def __init__(self, Position position not None):
        cdef int index
        open_plan(&self.plan, position.known(True), 0)
        for index in range(GATHERINGS):
            self.gatherings[index] = numbered_gathering(index)
        for index in range(CATS_PILES):
            self.start.piles[index] = self.plan.on[index] & self.plan.laid
        self.start.stock, self.start.home = self.plan.stock, self.plan.start.gone
        self.pack(&self.start, self.root.key)
        self.root.bound = self.examine(self.root.key)

    cdef void pack(self, const Spread* s, uint64_t* key) noexcept nogil:
        cdef int order[CATS_PILES]
        cdef int index, item
        cdef Items items
        _order_piles(s, order)
        key[0], key[1] = 0, <uint64_t>popcount(s.stock) << 48
        for index in range(CATS_PILES):
            key[1] |= <uint64_t>popcount(s.home >> 16 * index & SUIT) << (32 + 4 * index)
            items = s.piles[order[index]] if index else 0
            while items:
                item = take_next(&items, False)
                key[item // 32] |= <uint64_t>index << 2 * (item % 32)

    cdef void unpack(self, const uint64_t* key, Spread* s) noexcept nogil:
        cdef int index, turned = self.plan.size - (key[1] >> 48)
        memset(s, 0, sizeof(Spread))
        s.stock = bit(self.plan.size) - bit(turned)
        for index in range(4):
            s.home |= (bit(key[1] >> (32 + 4 * index) & 15) - 1) << 16 * index
        for index in range(popcount(self.plan.waste), turned):
            if not s.home & only(self.plan.cards[index]):
                s.piles[key[index // 32] >> 2 * (index % 32) & 3] |= bit(index)

    cdef void aim(self, const Spread* s) noexcept nogil:
        # Make the plan one for this state. A root in the second pass has no other state but the win.
        cdef Plan* plan = &self.plan
        cdef Items items
        cdef int pile
        if plan.second_pass:
            return
        plan.stock, plan.laid, plan.start.gone, plan.start.tops = s.stock, 0, s.home, 0
        for pile in range(CATS_PILES):
            items = plan.on[pile] = s.piles[pile]
            plan.laid |= items
            plan.start.held[pile] = 0
            while items:
                put_down(plan, &plan.start, plan.cards[take_next(&items, False)], pile)

    cdef int examine(self, const uint64_t* key) noexcept nogil:
        # The bound of bound.pxd, as far as it holds for every gathering. A suit's moves to the waste are the
        # greater of two counts: if each card could choose its pile, and those that the piles already force.
        cdef Items allowed[CATS_PILES]
        cdef Items waiting
        cdef Cards wasted, left, suit
        cdef int index, moves
        self.unpack(key, &self.state)
        if self.state.home == ALL_CARDS:
            return 0
        self.aim(&self.state)
        self.plan.gathering = self.gatherings[0]
        cdef Cards gone = first_pass_of(&self.plan, &self.blank, &waiting, allowed)
        moves, left = 52 - popcount(self.state.home) + popcount(waiting), ALL_CARDS & ~prefix(gone)
        if not left:
            return moves
        if not self.state.stock:
            return min(moves + self.best_gathering(gone), <int>NO_WIN)
        for index in range(GATHERINGS):
            self.plan.gathering = self.gatherings[index]
            if second_pass_of(&self.plan, &self.blank, gone, &wasted) == ALL_CARDS:
                break
        else:
            return NO_WIN
        wasted = 0
        for index in range(CATS_PILES):
            allowed[index] = ~<Items>0
            wasted |= _early(&self.plan, self.state.piles[index], left)
        for index in range(4):
            suit = left & SUIT << 16 * index
            if suit:
                moves += max(recall_early(&self.plan, &self.memo, allowed, suit), popcount(wasted & suit))
        return moves + 1

    cdef int best_gathering(self, Cards home) noexcept nogil:
        # Give the plan the best, and return the moves of the second pass that send no card home, or NO_WIN.
        cdef Cards wasted
        cdef int index, best = 0, least = NO_WIN
        for index in range(1 if self.plan.second_pass else GATHERINGS):
            self.plan.gathering = self.gatherings[index]
            if second_pass_of(&self.plan, &self.blank, home, &wasted) == ALL_CARDS:
                if popcount(wasted) < least:
                    best, least = index, popcount(wasted)
        self.plan.gathering = self.gatherings[best]
        return least + (not self.plan.second_pass)

    cdef int send_home(self, Spread* s, Move* line) noexcept nogil:
        # Send home all that can go in the first pass. Returns the number of moves, which `line` gets.
        cdef Items item, ends = 0 if self.plan.second_pass else _ends(s)
        cdef Card card
        cdef int pile, count = 0
        while ends:
            card, item = self.plan.cards[lowest_bit(ends)], ends & -ends
            ends ^= item
            if next_home(s.home) & only(card):
                s.home |= only(card)
                s.stock &= ~item
                for pile in range(CATS_PILES):
                    s.piles[pile] &= ~item
                line[count] = card_move(card, TO_HOME)
                count += 1
                ends = _ends(s)
        return count

    cdef int step(self, Spread* s, int choice, Move* line) noexcept nogil:
        # Take the step with this number. Returns its length, or 0 if there is no such step.
        cdef int order[CATS_PILES]
        cdef int item, count = self.send_home(s, line)  # Any only at the root.
        if count or not s.stock:
            if choice or count:
                return 0 if choice else count
            self.aim(s)
            if self.best_gathering(s.home) >= NO_WIN:
                return 0
            memset(s, 0, sizeof(Spread))
            s.home = ALL_CARDS
            return write_plan(&self.plan, False, line)
        _order_piles(s, order)
        if choice and not s.piles[order[choice - 1]]:
            return 0
        item = take_next(&s.stock, False)
        s.piles[order[choice]] |= bit(item)
        line[0] = card_move(self.plan.cards[item], order[choice])
        return 1 + self.send_home(s, line + 1)

    cdef int expand(self, int enough, Child* children) noexcept nogil:
        cdef Move line[LONGEST_PLAN]
        cdef Spread after
        cdef int choice
        for choice in range(CATS_PILES):
            after = self.state
            children[choice].length = self.step(&after, choice, line)
            if not children[choice].length:
                return choice
            children[choice].bound = 52 - popcount(after.home)
            self.pack(&after, children[choice].key)
        return CATS_PILES

    cdef int describe(self, const uint64_t* key, uint8_t* text) noexcept nogil:
        cdef Spread s
        cdef Items items
        cdef Cards bottoms = 0
        cdef int pile, size = 3
        self.unpack(key, &s)
        text[0], text[1], text[2] = popcount(s.home), END, 0
        if s.home == ALL_CARDS:
            return size
        text[2] = 2 if self.plan.second_pass else self.plan.top_first
        size = self.list_cards(self.plan.waste | s.stock, text, size)
        for pile in range(CATS_PILES):
            if s.piles[pile]:
                bottoms |= only(self.plan.cards[lowest_bit(s.piles[pile])])
        while bottoms:
            items = bit(self.plan.item_of[lowest_bit(bottoms)])
            bottoms &= bottoms - 1
            for pile in range(CATS_PILES):
                if s.piles[pile] & items:
                    size = self.list_cards(s.piles[pile], text, size)
        return size

    cdef int list_cards(self, Items items, uint8_t* text, int size) noexcept nogil:
        while items:
            text[size] = self.plan.cards[take_next(&items, False)]
            size += 1
        text[size] = END
        return size + 1

    cdef list line(self, list choices):
        cdef Move line[2 * LONGEST_PLAN]
        cdef Spread s = self.start
        cdef int choice, size = 0
        for choice in choices:
            size += self.step(&s, choice, line + size)
        return [line[choice] for choice in range(size)]
