"""The most cards that can be got home in Klondike: branch and bound.

A stage is all the states with the same cards seated and in the talon. The search goes depth first by the
steps that leave a stage, which cannot be undone. Within a stage it goes breadth first, as those steps can
be undone, and a depth-first line would wander among them.

The steps and their proofs are those of optimal/steps.pyx. Lengths do not count here, which lets more
states be skipped:

- If any part of a run may move, the key leaves out where each loose card lies. By rule 3 there, a line
  from one arrangement can be played from any other with only shifts added or dropped. A step that only
  rearranges, to make or use a space, would then lead nowhere new, so its state has a full key.
- A state is skipped if it is dominated: the same cards have been met with the stock in a place from which
  draws and recycles alone lead here (see talon.pxd).
- A state is skipped if its bound (optimal/bound.pyx) is no better than the best score so far.
- Once the search has proved hard, a state is skipped if the ladder cannot better that score
  (decide/scoring.pxd).
"""
from libc.stdint cimport uint8_t, uint64_t

from solver._native.core.bits cimport popcount
from solver._native.klondike.state.piles cimport TABLEAUX, Klondike, pack
from solver._native.klondike.optimal.bound cimport most_cards
from solver._native.klondike.optimal.steps cimport MAX_STEPS, Stepper, list_steps, open_stepper
from solver._native.klondike.optimal.hope cimport ask_ladder
from solver._native.klondike.decide.ladder cimport Ladder, ladder_close, ladder_open
from solver._native.klondike.line.walk cimport walk
from solver._native.core.position cimport ANY_RUN, Layout, Position
from solver._native.core.search cimport (
    ALL_TECHNIQUES, ENDLESS, FAULT, LOST, UNKNOWN, WON, Outcome, Search, halt, tick
)
from solver._native.core.stack cimport Stack, stack_free, stack_reserve
from solver._native.core.table cimport Table, table_free, table_insert, table_prefetch
from solver._native.klondike.state.talon cimport NOTES, Clock, Turning, make_clock, note, recall, turning_for


cdef struct Entry:
    Klondike state
    int parent     # A place on the stack,
    int choice     # and this one's number among its steps.
    int detour
    bint is_first  # Of its stage. The others that the stage reaches queue above it.
    int cursor     # For a first, once it is open: the next of those to expand. Until then, 0.
    int outer      # And the first of the stage before.


cdef inline int _detour(const Klondike* s, const Klondike* step) noexcept nogil:
    return step.length - 2 * popcount(step.home & ~s.home)


cdef inline bint _same_stage(const Klondike* s, const Klondike* step) noexcept nogil:
    return s.slots == step.slots and s.tableau == step.tableau


cdef class ScoreSearch(Search):
    """WON means that `home` is proved the best. No line beats `most`, which the caller may lower."""

    cdef Layout layout
    cdef Stepper stepper
    cdef uint8_t bounds[TABLEAUX]
    cdef Ladder ladder
    cdef Table seen[2]  # By short keys, and by full ones.
    cdef const Turning* turning
    cdef Stack stack    # Of Entry.
    cdef Stack best     # Of int: the choices that lead to the best score, last first.
    cdef int size, best_size
    cdef int first      # Of the stage that is being searched.
    cdef public uint64_t plain_nodes  # Before the ladder is asked.
    cdef public int most
    cdef readonly int home

    def __init__(self, Position position not None):
        self.layout = position.known(False)[0]
        cdef Klondike root
        open_stepper(&self.stepper, &root, &self.layout)
        self.turning = turning_for(self.layout.draw, not self.stepper.deal.limited)
        self.home = self.stepper.record = popcount(root.home)
        self.plain_nodes = 4000  # Most deals need no more, and the score rises fast at first.
        self.most = most_cards(self.bounds, &self.stepper.deal, &root)

    def __dealloc__(self):
        ladder_close(&self.ladder)
        table_free(&self.seen[0], &self.meter)
        table_free(&self.seen[1], &self.meter)
        stack_free(&self.stack, &self.meter)
        stack_free(&self.best, &self.meter)

    cdef inline int write_key(self, Klondike s, bint rearranged, uint64_t* key) noexcept nogil:
        # All but the clock, with room for the notes. Returns the number of words.
        if self.layout.runs == ANY_RUN and not rearranged:
            key[0] = s.home + 1
            key[1] = <uint64_t>s.slots << 24 | <uint64_t>s.tableau << 48
            return 2
        s.offset = s.redeals = key[2] = 0
        pack(&self.stepper.deal, &s, key)
        return 3

    cdef inline Entry* entry(self, int place) noexcept nogil:
        return <Entry*>self.stack.items + place

    cdef inline bint make_room(self) noexcept nogil:
        # For one state's steps. The stack comes last, as having one means that the root was pushed.
        cdef size_t room = self.size + MAX_STEPS + 1
        if not stack_reserve(&self.best, &self.meter, room * sizeof(int)):
            return False
        return stack_reserve(&self.stack, &self.meter, room * sizeof(Entry))

    cdef uint64_t budget(self) noexcept nogil:
        return ENDLESS

    cdef Outcome attempt(self) noexcept nogil:
        cdef bint goes_on = True
        if self.home < self.most and not self.stack.items and self.make_room():
            self.size = 1  # Place 0 is no entry's.
            self.push(Entry(self.stepper.root, 0, 0, 0, True, 0, 0))
        while self.home < self.most:
            if not goes_on or self.meter.stop or not self.make_room():
                return UNKNOWN
            if self.size == 1:
                self.most = self.home
            elif self.is_waiting(self.size - 1):
                goes_on = self.open_stage()
            elif self.entry(self.first).cursor < self.size and self.is_hopeful(&self.entry(self.first).state):
                goes_on = self.expand(self.entry(self.first).cursor)
            else:
                self.size, self.first = self.first, self.entry(self.first).outer
        return WON

    cdef inline bint is_waiting(self, int place) noexcept nogil:
        return self.entry(place).is_first and not self.entry(place).cursor

    cdef inline bint is_hopeful(self, const Klondike* s) noexcept nogil:
        return most_cards(self.bounds, &self.stepper.deal, s) > self.home

    cdef inline Outcome could_improve(self, const Klondike* s) noexcept nogil:
        if self.meter.nodes < self.plain_nodes:
            return WON
        if self.ladder.context.deal.score != self.home + 1:
            ladder_open(&self.ladder, &self.layout, &self.meter, ALL_TECHNIQUES)
            self.ladder.context.deal.score = self.home + 1
        return ask_ladder(&self.ladder, self.ladder.top, s)

    cdef inline Outcome claim(self, const Klondike* s, bint rearranged, bint is_first) noexcept nogil:
        # WON if a state is new and has hope, LOST if not, and UNKNOWN if a limit came first.
        cdef Clock clock = make_clock(self.turning, s.redeals, s.offset, popcount(s.slots))
        cdef uint64_t key[3]
        cdef int width = self.write_key(s[0], rearranged, key)
        cdef uint64_t* slot = table_insert(&self.seen[width - 2], &self.meter, key, width, NOTES)
        if slot == NULL:
            return UNKNOWN
        if recall(self.turning, slot + width - 1, clock) == LOST:
            return LOST
        cdef Outcome hope = self.could_improve(s) if is_first else WON
        if hope != UNKNOWN:
            note(self.turning, slot + width - 1, clock, LOST)
        return hope

    cdef inline bint open_stage(self) noexcept nogil:
        # Begin on the top of the stack, or drop it. False if a limit came first.
        cdef Entry* entry = self.entry(self.size - 1)
        cdef Outcome hope = self.claim(&entry.state, False, True) if self.is_hopeful(&entry.state) else LOST
        if hope == WON:
            entry.outer = self.first
            self.first = entry.cursor = self.size - 1
        self.size -= hope == LOST
        return hope != UNKNOWN

    cdef inline bint expand(self, int place) noexcept nogil:
        # False if a limit came first.
        cdef const Klondike* s = &self.entry(place).state
        cdef const Klondike* step
        cdef uint64_t key[3]
        cdef Outcome hope
        if tick(&self.meter):
            return False
        if popcount(s.home) > self.home:
            self.keep_line(place)
        cdef int i, width, count = list_steps(&self.stepper, s)
        if count < 0:
            halt(&self.meter, FAULT)
            return False
        for i in range(count):
            step = &self.stepper.found[i]
            hope = self.claim(step, step.home == s.home, False) if _same_stage(s, step) else LOST
            if hope == UNKNOWN:
                return False
            if hope == WON:
                self.push(Entry(step[0], place, i, 0, False, 0, 0))
        for i in range(count):
            step = &self.stepper.found[i]
            if not _same_stage(s, step):
                width = self.write_key(step[0], False, key)
                table_prefetch(&self.seen[width - 2], key, width, NOTES)
                self.push(Entry(step[0], place, i, _detour(s, step), True, 0, 0))
        self.entry(self.first).cursor += 1
        return True

    cdef inline void push(self, Entry entry) noexcept nogil:
        # Of the steps from one state, the smallest detour ends on top, so that the line is fit to follow.
        cdef int place = self.size
        while self.is_waiting(place - 1) and self.entry(place - 1).detour < entry.detour:
            self.entry(place)[0] = self.entry(place - 1)[0]
            place -= 1
        self.entry(place)[0] = entry
        self.size += 1

    cdef void keep_line(self, int place) noexcept nogil:
        self.home = self.stepper.record = popcount(self.entry(place).state.home)
        self.best_size = 0
        while self.entry(place).parent:
            (<int*>self.best.items)[self.best_size] = self.entry(place).choice
            self.best_size += 1
            place = self.entry(place).parent

    def line(self):
        """The moves that reach `home`."""
        cdef const int* choices = <int*>self.best.items
        return walk(&self.stepper, &self.layout, [choices[i] for i in range(self.best_size)][::-1])
