"""Klondike as a Problem for A* and the beams."""
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from solver._native.core.bits cimport lowest_bit, popcount
from solver._native.core.game cimport NO_WIN, Child, Problem
from solver._native.klondike.state.piles cimport (
    ALL_PAIRS, EITHER_SHIFT, OFFSET_SHIFT, Setup, Klondike, make_exact, offset_in, pack, seated_in, slots_in,
    unpack, unpack_counts,
)
from solver._native.klondike.optimal.bound cimport Bounds, Ways, fewest_moves
from solver._native.klondike.optimal.passes cimport Passes, count_passes
from solver._native.klondike.optimal.hope cimport ask_ladder
from solver._native.klondike.optimal.steps cimport Stepper, list_steps, open_stepper
from solver._native.klondike.line.walk cimport walk
from solver._native.klondike.decide.ladder cimport Ladder, ladder_close, ladder_open
from solver._native.core.position cimport COLUMNS, Layout, Position
from solver._native.core.search cimport (
    LOST, USE_FORCED_MOVES, USE_LADDER, USE_ORDERING, USE_TABLE, Meter, end_budget_at, narrow_budget
)
from solver._native.core.types cimport ALL_CARDS, Card, Cards, only

cdef enum:
    LADDER_NODES = 200  # For one question.


cdef inline int _turns(const Setup* deal, int start, int end, int size) noexcept nogil:
    # The moves that take the talon from one offset to another, using up no redeal.
    cdef int moves = 0
    if end < start or (end != size and (end - start) % deal.draw):
        if deal.limited or (end != size and end % deal.draw):
            return NO_WIN
        moves, start = (size - start + deal.draw - 1) // deal.draw + deal.recycle_length, 0
    return moves + (end - start + deal.draw - 1) // deal.draw


cdef class KlondikeGame(Problem):
    """The game of getting the `goal` cards home. Lines are sure to be shortest only if that is all 52.

    A `rough` game does without the bound's table of ways, which takes longer to fill than a beam to run.
    In an `exact` one, no state stands for two arrangements of twins.
    """

    cdef Layout layout
    cdef Stepper stepper
    cdef Bounds bounds
    cdef Ladder ladder
    cdef Klondike state  # The one last examined,
    cdef Passes passes   # and what its talon must do.

    def __init__(
        self, Position position not None, bytes goal not None, bint free_recycles, bint rough,
        bint exact=False,
    ):
        cdef Klondike root
        cdef Card card
        self.layout = position.known(False)[0]
        open_stepper(&self.stepper, &root, &self.layout)
        if exact:
            make_exact(&self.stepper.deal, &root)
            self.stepper.root = root
        self.stepper.deal.recycle_length = not free_recycles
        self.details = <uint64_t>31 << OFFSET_SHIFT
        if not self.layout.any_on_space:
            self.details |= <uint64_t>ALL_PAIRS << EITHER_SHIFT | ALL_PAIRS
        for card in goal:
            self.bounds.goal |= only(card & 63) & ALL_CARDS
        if self.bounds.goal != ALL_CARDS:
            self.stepper.record = popcount(self.bounds.goal) - 1
        if not rough:
            self.bounds.ways = <Ways*>calloc(root.tableau + 1, sizeof(Ways))
            if self.bounds.ways == NULL:
                raise MemoryError
        self.write_child(&root, &self.root, self.look(&root))

    def __dealloc__(self):
        free(self.bounds.ways)

    cdef inline int look(self, const Klondike* state) noexcept nogil:
        # A state's own bound. The passes that it counts also serve for the state's children.
        if self.bounds.goal == ALL_CARDS and not count_passes(&self.stepper.deal, state, &self.passes):
            return NO_WIN
        return self.bound_of(state)

    cdef inline int bound_of(self, const Klondike* state) noexcept nogil:
        cdef const Passes* passes = &self.passes if self.bounds.goal == ALL_CARDS else NULL
        return fewest_moves(&self.bounds, &self.stepper.deal, state, passes)

    cdef inline void write_child(self, const Klondike* state, Child* child, int bound) noexcept nogil:
        pack(&self.stepper.deal, state, child.key)
        child.length, child.bound = state.length, bound

    cdef int examine(self, const uint64_t* key) noexcept nogil:
        unpack(&self.stepper.deal, key, &self.state)
        return self.look(&self.state)

    cdef int expand(self, int enough, Child* children) noexcept nogil:
        cdef const Klondike* after
        cdef int i, bound, count = list_steps(&self.stepper, &self.state)
        for i in range(count):
            after = &self.stepper.found[i]
            bound = self.bound_of(after)
            if after.length + bound < enough:
                self.write_child(after, &children[i], bound)
            else:
                children[i].length, children[i].bound = 0, NO_WIN
        return count

    cdef void open(self, Meter* meter) noexcept nogil:
        cdef int techniques = USE_LADDER | USE_FORCED_MOVES | USE_ORDERING | USE_TABLE
        ladder_open(&self.ladder, &self.layout, meter, techniques)

    cdef void close(self) noexcept nogil:
        ladder_close(&self.ladder)

    cdef bint is_lost(self, bint wary) noexcept nogil:
        if self.bounds.goal != ALL_CARDS:
            return False
        cdef int rung = self.ladder.top if wary else self.ladder.top // 2
        cdef uint64_t outer = narrow_budget(self.ladder.context.meter, LADDER_NODES)
        cdef bint lost = ask_ladder(&self.ladder, rung, &self.state) == LOST
        end_budget_at(self.ladder.context.meter, outer)
        return lost

    cdef int lead(self, const uint64_t* first, const uint64_t* second) noexcept nogil:
        # The first must stand for every arrangement that the second does, and turn the stock to its place.
        cdef uint64_t either = first[1] >> EITHER_SHIFT, differs = first[1] ^ second[1]
        if (differs | differs >> EITHER_SHIFT) & ~either & ALL_PAIRS:
            return NO_WIN
        return _turns(&self.stepper.deal, offset_in(first), offset_in(second), popcount(slots_in(first)))

    def turns(self, int start, int end):
        """For tests: what `lead` counts between two sizes of the root's waste, or None."""
        cdef int moves = _turns(&self.stepper.deal, start, end, popcount(self.stepper.root.slots))
        return None if moves == NO_WIN else moves

    cdef int level(self, const uint64_t* key) noexcept nogil:
        cdef Klondike s
        unpack_counts(&self.stepper.deal, key, &s)
        cdef int column, left = popcount(s.slots)
        for column in range(COLUMNS):
            left += seated_in(s.seated, column)
        return left

    cdef int describe(self, const uint64_t* key, uint8_t* text) noexcept nogil:
        # The sets tell where every face-up card lies. The talon follows, and then the seated cards.
        cdef const Setup* deal = &self.stepper.deal
        cdef Klondike s
        unpack(deal, key, &s)
        cdef Cards[4] sets = [s.home, s.up, s.floors, s.crossed]
        cdef Cards bottoms = deal.bottoms & (s.bases | ~(s.up | s.home))
        cdef uint32_t slots = s.slots
        cdef int column, size = 5 + sizeof(sets)
        text[0], text[1], text[2], text[3] = popcount(s.home), popcount(slots), s.offset, s.redeals
        text[4] = deal.draw | 8 * (deal.limited + 2 * deal.worry_back + 4 * deal.any_on_space + 8 * deal.runs)
        memcpy(text + 5, sets, sizeof(sets))
        while slots:
            text[size] = deal.talon[lowest_bit(slots)]
            size += 1
            slots &= slots - 1
        while bottoms:
            column = deal.column_of[lowest_bit(bottoms)]
            memcpy(text + size, deal.columns[column], 8)
            size += seated_in(s.seated, column)
            bottoms &= bottoms - 1
        return size

    cdef list line(self, list choices):
        return walk(&self.stepper, &self.layout, choices)
