"""Decides a Klondike position where runs move whole. docs/internals/house-rules.md has the outline.

The usual game, in which runs may be split, is decided first. It is easier, so its loss holds, and its win is
taken if the line happens to split no run. Otherwise the search goes on with real piles, by the steps of
optimal/steps.pyx, and skips each position that the game with ties (pins.pxd) loses.

Those steps also suffice to bring a card into view. Their rules only put moves off, or send a card home
sooner, so the line that they leave turns up the same cards and has the same talon cards within reach.

Steps that stay in one Stage can go round in circles, as when the 6S goes home and comes back. Those that
leave it cannot. So a node gathers every position that it can reach within its stage, and tries the ways out
of each. If all of those lose, then all the gathered positions are lost for good, whatever the path to them,
and the table is kept across restarts.

If top cards may move, the game with ties raises more false hopes. So some attempts look for a win that moves
none. Their losses prove nothing, and are kept apart.
"""
cimport cython
from libc.stdint cimport uint64_t

from solver._native.core.bits cimport lowest_bit
from solver._native.core.position cimport WHOLE_OR_TOP, WHOLE_RUN, Layout, Position
from solver._native.core.search cimport (
    FAULT, LOST, UNKNOWN, USE_LADDER, WON, Outcome, end_budget_at, halt, tick,
)
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, table_clear, table_find, table_free, table_insert
from solver._native.core.types cimport ALL_CARDS, MAX_LINE, Cards, Move, next_home, only, twins
from solver._native.klondike.decide.dfs cimport KlondikeSearch
from solver._native.klondike.decide.ordering cimport Context, Moves, list_moves
from solver._native.klondike.line.hops cimport MAX_HOPS
from solver._native.klondike.line.walk cimport write_walk
from solver._native.klondike.optimal.steps cimport Stepper, list_steps, open_stepper
from solver._native.klondike.state.piles cimport ON_HOME, Klondike, bare, lay, lift, loose, lying, pack
from solver._native.klondike.state.sketch cimport Pins
from solver._native.klondike.state.stage cimport Stage, advance, is_won
from solver._native.klondike.state.tableau cimport parents_of
from solver._native.klondike.state.talon cimport NOTES, note, recall
from solver._native.klondike.whole.pins cimport Pinned
from solver._native.klondike.whole.rungs cimport Rungs, rungs_ask, rungs_close, rungs_open, rungs_recall

cdef extern from *:
    const uint64_t LAST_WORD "(~0ULL)"  # As a table's value mask: the whole of that word.

cdef enum:
    FAVOURED = 1 << 20  # The merit of a step that the game with ties has won after.
    STRICT_CYCLE = 3    # The last attempt of each 3 moves no top card.
    VISIT_SHIFT = 24    # A table entry's third word: the last node to gather it, above the NOTES.


cdef struct Node:
    Klondike state
    Stage stage
    int parent  # Its place on the stack,
    int choice  # and the number of the step from there.
    int merit


cdef struct Memory:
    Rungs rungs
    Table table


cdef inline Pinned _pinned(const Stepper* stepper, const Node* node) noexcept nogil:
    # Any tie is true of a card that is home. It gets its twin's, which still says something if the two swap.
    cdef const Klondike* state = &node.state
    cdef Cards gone = 0 if stepper.deal.worry_back else state.home, tied = lying(state) & ~state.either
    tied |= twins(tied) & state.home & ~gone
    return Pinned(node.stage, Pins(tied & ~state.crossed, tied & state.crossed, gone, ALL_CARDS))


cdef inline Klondike _highest(const Stepper* stepper, Klondike state) noexcept nogil:
    # With worry-back, a bare loose card can go home and come back to the same place. So this position,
    # with all such cards home, has the same verdict. A card that `either` may cover is not sure to be bare.
    cdef Cards cards
    while stepper.deal.worry_back:
        cards = next_home(state.home) & loose(&state) & bare(&state) & ~parents_of(state.either)
        if not cards:
            break
        lift(&stepper.deal, &state, lowest_bit(cards))
        lay(&state, lowest_bit(cards), ON_HOME)
    return state


cdef inline void _catch_up(const Context* context, const Moves* moves, Node* node) noexcept nogil:
    # Bring a node's stage up to its piles, and rate the step by the best card that it moved on.
    cdef Cards moved = node.state.home | loose(&node.state), cards
    cdef int card
    while True:
        cards = moved & (node.stage.bases | context.deal.talon_cards & ~node.stage.out)
        if not cards:
            return
        card = lowest_bit(cards)
        advance(&context.deal, &node.stage, card)
        if moves.cards & only(card):
            node.merit = max(node.merit, moves.merit[card])


@cython.final
cdef class WholeRunSearch(KlondikeSearch):
    cdef Stepper stepper
    cdef Memory own, strict  # For the rules in force, and for the attempts that move no top card.
    cdef Memory* memory      # This attempt's.
    cdef bint strict_may_win
    cdef Stack stack         # The nodes on the path, with those that they have gathered and their ways out.
    cdef uint64_t visits
    cdef int path[MAX_HOPS]  # After a win, its `steps` choices are at the end.
    cdef int steps
    cdef int laps            # Attempts on real piles, or -1 before them.

    def __init__(self, Position position not None, int techniques, bytes wanted not None=b""):
        KlondikeSearch.__init__(self, position, techniques, wanted)
        self.open()

    def __dealloc__(self):
        rungs_close(&self.own.rungs)
        rungs_close(&self.strict.rungs)
        table_free(&self.own.table, &self.meter)
        table_free(&self.strict.table, &self.meter)
        stack_free(&self.stack, &self.meter)

    def aim(self, Position position not None):
        """Turn to a position that play can reach from the first."""
        KlondikeSearch.aim(self, position)
        self.begin()

    cdef void restart(self, const Layout* root) noexcept nogil:
        KlondikeSearch.restart(self, root)
        self.open()

    cdef void open(self) noexcept nogil:
        rungs_open(&self.own.rungs, &self.solver.ladder, self.solver.start.runs)
        rungs_open(&self.strict.rungs, &self.solver.ladder, WHOLE_RUN)
        self.begin()

    cdef void begin(self) noexcept nogil:
        # The tables' keys count from the stepper's root.
        table_clear(&self.own.table, &self.meter)
        table_clear(&self.strict.table, &self.meter)
        self.laps, self.strict_may_win = -1, self.solver.start.runs == WHOLE_OR_TOP

    cdef int write_win(self, Move* line, bint tidy) noexcept nogil:
        cdef const int* choices = self.path + MAX_HOPS - self.steps
        if self.laps < 0:
            return KlondikeSearch.write_win(self, line, tidy)
        return write_walk(&self.stepper, &self.solver.start, choices, self.steps, line)

    cdef Outcome attempt(self) noexcept nogil:
        cdef Move line[MAX_LINE]
        cdef Outcome outcome = UNKNOWN
        if self.laps < 0:
            outcome = KlondikeSearch.attempt(self)
            if outcome == WON and self.write_win(line, False) < 0:
                outcome, self.laps = UNKNOWN, 0
        elif stack_reserve(&self.stack, &self.meter, sizeof(Node)):
            outcome = self.lap()
        self.solver.won = outcome == WON
        return outcome

    cdef Outcome lap(self) noexcept nogil:
        cdef bint is_strict = self.strict_may_win and self.laps % STRICT_CYCLE == STRICT_CYCLE - 1
        end_budget_at(&self.meter, self.meter.nodes + self.prepare(self.laps))
        self.laps += 1
        self.steps = 0
        open_stepper(&self.stepper, &self.node(0).state, &self.solver.start)
        self.node(0).stage = self.solver.first
        self.memory = &self.strict if is_strict else &self.own
        if is_strict:
            self.stepper.deal.runs = WHOLE_RUN
        cdef Outcome outcome = self.search(0)
        if is_strict and outcome == LOST:
            outcome, self.strict_may_win = UNKNOWN, False
        return outcome

    cdef inline Node* node(self, int index) noexcept nogil:
        return <Node*>self.stack.items + index

    cdef inline uint64_t* notes(self, Klondike state, bint adds) noexcept nogil:
        # The third word of the entry for these piles at any clock, or NULL.
        cdef uint64_t key[3]
        cdef uint64_t* slot
        state.offset = state.redeals = key[2] = 0
        pack(&self.stepper.deal, &state, key)
        if adds:
            slot = table_insert(&self.memory.table, &self.meter, key, 3, LAST_WORD)
        else:
            slot = table_find(&self.memory.table, key, 3, LAST_WORD)
        return slot + 2 if slot else NULL

    cdef inline bint gather(self, const Klondike* state, uint64_t visit) noexcept nogil:
        # False if this visit has the position already. If memory has run out, the search is halted.
        cdef uint64_t* notes = self.notes(state[0], True)
        if not notes or notes[0] >> VISIT_SHIFT == visit:
            return False
        notes[0] = notes[0] & NOTES | visit << VISIT_SHIFT
        return True

    cdef Outcome search(self, int first) noexcept nogil:
        # Decide the node at the top of the stack.
        cdef Context* context = &self.solver.ladder.context
        cdef Node here = self.node(first)[0]
        cdef Outcome outcome
        cdef uint64_t* notes
        cdef int top, at = first, end = first + 1

        # 1. Ask the table, then the game with ties.
        if is_won(&context.deal, &here.stage, 0) if context.deal.wanted else here.state.home == ALL_CARDS:
            return WON
        notes = self.notes(_highest(&self.stepper, here.state), False)
        if notes and recall(context.deal.turning, notes, here.stage.clock) == LOST:
            return LOST
        if context.techniques & USE_LADDER:
            outcome = rungs_ask(&self.memory.rungs, _pinned(&self.stepper, &here))
            if outcome != WON:
                return outcome

        # 2. Gather the stage's positions, nearest first, and try the ways out of each as it is reached.
        self.visits += 1
        cdef uint64_t visit = self.visits
        self.gather(&here.state, visit)
        while at < end:
            top = -1 if tick(&self.meter) else self.push_steps(at, &end, visit)
            outcome = UNKNOWN if top < 0 else self.try_exits(first, end, top)
            if outcome != LOST:
                return outcome
            at += 1
        if self.meter.stop:
            return UNKNOWN

        # 3. All of them are lost.
        for at in range(first, end):
            notes = self.notes(_highest(&self.stepper, self.node(at).state), True)
            if notes:
                note(context.deal.turning, notes, here.stage.clock, LOST)
        return LOST

    cdef int push_steps(self, int at, int* end, uint64_t visit) noexcept nogil:
        # Move `end` over the positions gathered, and push the ways out above it. Returns the top, or -1.
        cdef Context* context = &self.solver.ladder.context
        cdef Node here = self.node(at)[0], child
        cdef Outcome known = UNKNOWN
        cdef Moves moves
        cdef int choice, top = end[0], count = list_steps(&self.stepper, &here.state)
        if count < 0:
            halt(&self.meter, FAULT)
        if count < 0 or not stack_reserve(&self.stack, &self.meter, (top + count) * sizeof(Node)):
            return -1
        list_moves(context, &here.stage, 0, &moves)
        for choice in range(count):
            child = Node(self.stepper.found[choice], here.stage, at, choice, -FAVOURED)
            _catch_up(context, &moves, &child)
            if child.stage.key != here.stage.key or child.state.home == ALL_CARDS:
                if context.techniques & USE_LADDER:
                    known = rungs_recall(&self.memory.rungs, _pinned(&self.stepper, &child))
                child.merit += FAVOURED * (known == WON) - child.state.traced
                self.node(top)[0] = child
                top += known != LOST
            elif self.gather(&child.state, visit):
                self.node(top)[0] = self.node(end[0])[0]
                self.node(end[0])[0] = child
                end[0] += 1
                top += 1
        return top

    cdef Outcome try_exits(self, int first, int end, int top) noexcept nogil:
        # Search the nodes from `end` to `top`, best first, and note the way from `first` to one that wins.
        cdef Outcome outcome = LOST
        cdef int index, best
        while top > end and outcome == LOST:
            top -= 1
            best = top
            for index in range(end, top):
                if self.node(index).merit > self.node(best).merit:
                    best = index
            self.node(top)[0], self.node(best)[0] = self.node(best)[0], self.node(top)[0]
            outcome = self.search(top)
        while outcome == WON and top != first and self.steps < MAX_HOPS:
            self.steps += 1
            self.path[MAX_HOPS - self.steps] = self.node(top).choice
            top = self.node(top).parent
        return outcome
