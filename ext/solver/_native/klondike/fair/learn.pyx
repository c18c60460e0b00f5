"""Teaches the value network by self-play, with temporal differences: TD(lambda). Only training uses this.

The network plays its favourite plan at each turn. Afterwards its rating of each of those plans should have
been nearer to the ratings that followed, and to the game's result. Each such target is kept as a lesson, and
lessons are studied in random order (experience replay), since those of one game are much alike.
"""
cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from solver._native.core.bits cimport popcount, random_below
from solver._native.core.position cimport COLUMNS, MAX_TALON, UNLIMITED, Position
from solver._native.core.types cimport ALL_CARDS, Card, Cards, only
from solver._native.klondike.fair.features cimport FEATURES, Features, describe
from solver._native.klondike.fair.network cimport (
    HEAD, LAST, LEAK, MIDDLE, ONE, ROWS, WIDTH, Units, Weights, chance_of, judge,
)
from solver._native.klondike.fair.plans cimport QUICK_NODES, QUICK_ROOM, SURE, Tree
from solver._native.klondike.fair.view cimport (
    IN_WASTE, NOTHING, View, list_cards, read_rules, show_base, show_slot, shuffle, turn_up,
)

cdef enum:
    LESSONS = 1 << 15  # The latest are kept.
    FEWEST = 2000      # Study begins when there are this many,
    REPLAYS = 2        # and each is studied about this often.

cdef extern from *:
    const float TRACE "0.5f"        # Lambda: the share of a target that comes from beyond the next rating.
    const float DENSE_RATE "0.02f"  # The dense layers meet every lesson, so they take smaller steps.
    const float LUCK_RATE "0.05f"


cdef struct Notes:  # All that training must keep in order to resume.
    float rows[ROWS][WIDTH]  # The weights, before they are rounded.
    float errors[FEATURES]   # Each row's squared errors so far: rows that are seldom used learn faster.
    float lucks[3][FEATURES]


cdef struct Lesson:
    Features features
    float target


cdef struct Turn:
    Features features
    float rating
    int pile    # What was turned up: a column's last face-down card, one of several, or the stock.
    int unseen  # The number of cards that it could have been,
    int card    # and which of them it was.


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
    cdef uint64_t taught, rng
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
        cdef Cards unseen
        cdef int best
        shuffle(cards, list_cards(ALL_CARDS, cards), &self.rng)
        _deal(view, cards)
        cdef int used = 52 - popcount(view.unseen)
        while True:
            best = self.tree.plan(view, &self.weights, QUICK_NODES)
            turn.rating = chance_of(self.tree.endings[best].odds) if best >= 0 else 0
            if best < 0 or not view.unseen:
                break
            if self.tree.endings[best].odds > SURE and random_below(&self.rng, 2):
                break
            view.spot, unseen = self.tree.endings[best].last.spot, view.unseen
            describe(view, view.spot, &turn.features)
            turn.pile = 2 if view.spot.turning == IN_WASTE else view.down[view.spot.turning] > 1
            used += turn_up(view, &cards[used])
            turn.unseen, turn.card = popcount(unseen), popcount(unseen & (only(cards[used - 1]) - 1))
            turn += 1
        if self.rate:
            self.learn_from(turns, turn - turns)
        return turn.rating

    cdef void learn_from(self, const Turn* turns, int count) noexcept:
        cdef float target = turns[count].rating
        cdef int i
        for i in range(count - 1, -1, -1):
            target -= self.luck(&turns[i], turns[i + 1].rating - turns[i].rating)
            self.lessons[self.taught % LESSONS].features = turns[i].features
            self.lessons[self.taught % LESSONS].target = target
            self.taught += 1
            target = TRACE * target + (1 - TRACE) * turns[i].rating
            for _ in range(REPLAYS if self.taught > FEWEST else 0):
                self.study(&self.lessons[random_below(&self.rng, min(self.taught, <uint64_t>LESSONS))])

    cdef float luck(self, const Turn* turn, float change) noexcept:
        """How much of a change in the rating was due to the card that came up, by a linear model of it.

        This is a control variate. Its mean over the unseen cards is 0, so taking it from a target adds no
        bias, and it removes a quarter of the variance. The features begin with two for each unseen card.
        """
        cdef float* lucks = self.noted.lucks[turn.pile]
        cdef float scale = sqrtf(turn.rating * (1 - turn.rating)), share = <float>1 / turn.unseen, luck = 0
        cdef int i
        for i in range(2 * turn.unseen):
            luck += scale * ((i // 2 == turn.card) - share) * lucks[turn.features.active[i]]
        cdef float step = LUCK_RATE * scale * (change - luck)
        for i in range(2 * turn.unseen):
            lucks[turn.features.active[i]] += step * ((i // 2 == turn.card) - share)
        return luck

    cdef void study(self, const Lesson* lesson) noexcept:
        """One step down the gradient of the cross-entropy, by back-propagation."""
        cdef Units units
        cdef float inputs[WIDTH]
        cdef float slopes[WIDTH]
        cdef float error = lesson.target - chance_of(judge(&self.weights, &lesson.features, &units)), slope
        cdef int i, unit, row, last = LAST + lesson.features.phase
        for unit in range(WIDTH):
            inputs[unit], slopes[unit] = units.first[unit], 0
        for i in range(HEAD):
            slope = error * self.noted.rows[last][i] / ONE * (<float>1 if units.second[i] > 0 else LEAK)
            for unit in range(WIDTH):
                slopes[unit] += slope * self.noted.rows[MIDDLE + i][unit]
            self.adjust(MIDDLE + i, DENSE_RATE * self.rate * slope, inputs)
        for unit in range(WIDTH):
            slopes[unit] *= <float>1 if inputs[unit] > 0 else LEAK
            inputs[unit] = 0
        for i in range(HEAD):
            inputs[i] = units.second[i]
        self.adjust(last, DENSE_RATE * self.rate * error * ONE, inputs)
        for i in range(lesson.features.count):
            row = lesson.features.active[i]
            self.noted.errors[row] += error * error
            self.adjust(row, self.rate / sqrtf(sqrtf(1 + self.noted.errors[row])), slopes)

    cdef inline void adjust(self, int row, float step, const float* slopes) noexcept:
        cdef float* exact = self.noted.rows[row]
        cdef int16_t* rounded = self.weights.rows[row]
        cdef int unit
        for unit in range(WIDTH):
            exact[unit] += step * slopes[unit]
            rounded[unit] = <int16_t><int>exact[unit]
