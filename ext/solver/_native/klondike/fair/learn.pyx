"""Teaches the value network by self-play, with temporal differences: TD(lambda). Only training uses this.

The network plays its favourite plan at each turn, and a card comes up. Its chance for that card should have
been nearer to the ratings that followed, and to the game's result. Each such target is a lesson. Lessons are
shuffled, since those of one game are much alike, and studied once: a second time would only fit their noise.
"""
cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from solver._native.core.bits cimport popcount, random_below
from solver._native.core.position cimport COLUMNS, MAX_TALON, UNLIMITED, Position
from solver._native.core.types cimport ALL_CARDS, Card, Cards
from solver._native.klondike.fair.features cimport FEATURES, NEWS, Features
from solver._native.klondike.fair.network cimport (
    HEAD, LAST, LEAK, MIDDLE, ONE, ROWS, WIDTH, Units, Weights, chance_if, weigh,
)
from solver._native.klondike.fair.plans cimport QUICK_BUDGET, QUICK_ROOM, SURE, Tree
from solver._native.klondike.fair.view cimport (
    NOTHING, View, list_cards, place_among, read_rules, show_base, show_slot, shuffle, turn_up,
)

cdef enum:
    LESSONS = 1 << 11  # Each waits in a random place among these, and is studied when another takes that.

cdef extern from *:
    const float TRACE "0.7f"        # Lambda: the share of a target that comes from beyond the next rating.
    const float DENSE_RATE "0.02f"  # The dense layers meet every lesson, so they take smaller steps,
    const float NEWS_RATE "4.0f"    # and a lesson has only a few rows of news, so they take larger ones.
    const float WARY "20.0f"        # A row that is new takes steps as if it had already erred this much.


cdef struct Notes:  # All that training must keep in order to resume.
    float rows[ROWS][WIDTH]  # The weights, before they are rounded.
    float errors[FEATURES]   # Each row's squared errors so far: rows that are seldom used learn faster.


cdef struct Lesson:
    Features features
    int card  # Which of the unseen cards came up.
    float target


cdef struct Turn:
    Lesson lesson
    float before  # The network's chance before the card came up,
    float after   # and for that card.


cdef void _deal(View* view, const Card* cards) noexcept nogil:
    cdef int i
    view.unseen, view.spot.turning = ALL_CARDS, NOTHING
    view.spot.slots = view.blind = (1 << MAX_TALON) - 1
    for i in range(COLUMNS):
        view.down[i] = i
        show_base(view, i, cards[i])
    for i in range(MAX_TALON if view.spot.redeals == UNLIMITED else 0):
        show_slot(view, i, cards[COLUMNS + i])


@cython.final
cdef class Learner:
    """Starts from bare weights, as floats, or from an earlier learner's `notes`, which begin with them."""

    cdef readonly bytearray notes
    cdef Notes* noted
    cdef Weights weights
    cdef Lesson lessons[LESSONS]
    cdef uint64_t rng
    cdef float rate
    cdef Tree tree

    def __init__(self, bytes start not None, uint64_t seed):
        cdef int row, unit
        if len(start) not in (ROWS * WIDTH * sizeof(float), sizeof(Notes)):
            raise ValueError("these weights are for another network")
        self.notes = bytearray(start.ljust(sizeof(Notes), b"\0"))
        self.noted, self.rng, self.tree = <Notes*><char*>self.notes, seed, Tree(QUICK_ROOM)
        for row in range(ROWS):
            for unit in range(WIDTH):
                self.weights.rows[row][unit] = <int16_t><int>self.noted.rows[row][unit]

    def play(self, list rules not None, int games, float rate):
        """Play fresh deals, each under the rules of one of these positions, and return the share won."""
        cdef View view
        cdef double won = 0
        self.rate = rate
        for _ in range(games):
            memset(&view, 0, sizeof(View))
            read_rules(&view, (<Position?>rules[random_below(&self.rng, len(rules))]).known(False))
            won += self.play_one(&view)
        return won / games

    cdef float play_one(self, View* view) noexcept:
        """A game that is all but won may be left early, and then counts as its last rating."""
        cdef Card cards[52]
        cdef Turn turns[52]
        cdef Turn* turn = turns
        cdef Tree tree = self.tree
        cdef Cards unseen
        shuffle(cards, list_cards(ALL_CARDS, cards), &self.rng)
        _deal(view, cards)
        cdef int used = 52 - popcount(view.unseen)
        while True:
            tree.plan(view, &self.weights, QUICK_BUDGET)
            if not (tree.found and view.unseen) or tree.rating.chance > SURE and random_below(&self.rng, 2):
                break
            view.spot, unseen = tree.endings[tree.best].last.spot, view.unseen
            used += turn_up(view, &cards[used])
            turn.lesson.features, turn.lesson.card = tree.features, place_among(unseen, cards[used - 1])
            turn.before, turn.after = tree.rating.chance, tree.rating.chances[turn.lesson.card]
            turn += 1
        if self.rate:
            self.learn_from(turns, turn - turns, tree.rating.chance)
        return tree.rating.chance

    cdef void learn_from(self, Turn* turns, int count, float target) noexcept:
        """Only the surprises of later turns are passed back, and not the luck that the network foresaw.

        That luck has a mean of 0, so leaving it out adds no bias (it is a control variate).
        """
        cdef Lesson* lesson
        cdef int i
        for i in range(count - 1, -1, -1):
            lesson = &self.lessons[random_below(&self.rng, LESSONS)]
            if lesson.features.count:
                self.study(lesson)
            lesson[0] = turns[i].lesson
            lesson.target = target
            target = turns[i].before + TRACE * (target - turns[i].after)

    cdef void study(self, const Lesson* lesson) noexcept:
        """One step down the gradient of the cross-entropy, by back-propagation."""
        cdef const Features* features = &lesson.features
        cdef Units units
        cdef float inputs[WIDTH]
        cdef float slopes[WIDTH]
        cdef float hidden[HEAD]
        cdef float leads[HEAD]
        cdef int i, unit, last = LAST + features.phase
        weigh(&self.weights, features, &units)
        cdef float error = lesson.target - chance_if(&self.weights, features, lesson.card, &units)
        for unit in range(WIDTH):
            inputs[unit], slopes[unit] = units.first[unit], 0
        for i in range(HEAD):
            hidden[i] = units.second[i]
            leads[i] = error * self.noted.rows[last][i] * (<float>1 if hidden[i] > 0 else LEAK)
            for unit in range(WIDTH):
                slopes[unit] += leads[i] / ONE * self.noted.rows[MIDDLE + i][unit]
            self.adjust(MIDDLE + i, DENSE_RATE * self.rate * leads[i] / ONE, inputs, WIDTH)
        for unit in range(WIDTH):
            slopes[unit] *= <float>1 if inputs[unit] > 0 else LEAK
        self.adjust(last, DENSE_RATE * self.rate * error, hidden, HEAD)
        for i in range(NEWS):
            self.adapt(features.news[lesson.card][i], error, NEWS_RATE, leads, HEAD)
        for i in range(features.count):
            self.adapt(features.active[i], error, 1, slopes, WIDTH)

    cdef inline void adapt(self, int row, float error, float share, const float* slopes, int size) noexcept:
        """Adjust a row by a step that shrinks with its use (AdaGrad)."""
        self.noted.errors[row] += error * error
        self.adjust(row, share * self.rate / sqrtf(WARY + self.noted.errors[row]), slopes, size)

    cdef inline void adjust(self, int row, float step, const float* slopes, int size) noexcept:
        cdef float* exact = self.noted.rows[row]
        cdef int16_t* rounded = self.weights.rows[row]
        cdef int unit
        for unit in range(size):
            exact[unit] += step * slopes[unit]
            rounded[unit] = <int16_t><int>exact[unit]
