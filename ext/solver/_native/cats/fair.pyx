"""Fair Cats: a race between the things that can be done with the turned card.

A runner is a pile for the card, with a gathering to aim at. Each lap shuffles the unseen cards once, and
the quick player plays that stock out for every runner, so that luck falls on them all alike. It never
looks ahead in the shuffle, so no runner gains from hindsight. Those who fall behind drop out.

A few dozen laps are noisier than the quick player's own judgement, which was learnt from far more games.
So a runner that it dislikes, or whose piles suit their places badly, starts some wins behind.
"""
cimport cython
from libc.stdint cimport int64_t, uint64_t

from solver._native.core.bits cimport bit, lowest_bit
from solver._native.cats.plan cimport (
    GATHERINGS, Gathering, Items, Plan, drain, list_gatherings, open_plan, ready_tops, take_next,
)
from solver._native.cats.player cimport (
    WEIGHTS, Playout, begin, is_won, lay, list_worries, play_on, score_places, shuffle, turn,
)
from solver._native.core.position cimport CATS_PILES, MAX_PILE, Position
from solver._native.core.search cimport ENDLESS, UNKNOWN, WON, Outcome, Search, tick
from solver._native.core.types cimport ACES, UNSEEN, Card, Cards

cdef enum:
    SEND_HOME = CATS_PILES  # The option, beside the piles, of first sending home all that can go.
    OPTIONS = 5
    WIN = 100               # Points for a lap won.
    PER_SCORE = 20          # The handicap for each unit that the quick player scores below its best,
    PER_MISFIT = 50         # and for each rank of misfit beyond the tidiest gathering's.
    MOST_HANDICAP = 600     # Of either kind.
    DOUBT = 10              # The handicaps' own variance, in laps.


cdef struct Runner:
    int option
    int gathering
    int wins
    int64_t points


@cython.final
cdef class CatsRace(Search):
    """Its `run` ends in WON when the race is over. A node is one card of one play-out."""

    cdef Plan plan
    cdef Gathering gatherings[GATHERINGS]
    cdef Items hidden                # Where the stock has unseen cards.
    cdef Card unseen[MAX_PILE]
    cdef int unseen_count
    cdef Runner runners[OPTIONS * GATHERINGS]  # The leader first.
    cdef int count
    cdef double share[OPTIONS]       # An option's wins over the leader's, when it last ran. 0 if it is lost.
    cdef int aims[OPTIONS]           # The gathering of its best runner then.
    cdef int weights[WEIGHTS]
    cdef uint64_t seed
    cdef int laps, fewest, most

    def __init__(self, Position position not None, weights, uint64_t seed, int fewest, int most):
        """Each option runs at least `fewest` laps, and the race at most `most`."""
        cdef Cards unseen = position.layout.unseen
        cdef int i
        if not position.layout.is_cats or position.layout.second_pass or len(weights) != WEIGHTS:
            raise ValueError("a race needs a first pass of Cats, and the quick player's weights")
        self.weights = weights
        self.seed, self.fewest, self.most = seed, fewest, most
        self.count = self.unseen_count = self.laps = self.hidden = 0
        for i in range(OPTIONS):
            self.share[i] = 0
        open_plan(&self.plan, &position.layout, 0)
        for i in range(self.plan.size):
            if self.plan.cards[i] == UNSEEN:
                self.hidden |= bit(i)
                self.unseen[self.unseen_count] = take_next(&unseen, False)
                self.unseen_count += 1
        if not self.plan.stock or self.hidden & ~(self.plan.stock & (self.plan.stock - 1)):
            raise ValueError("a race needs to see the piles and the turned card")
        for i in range(list_gatherings(&self.plan, self.gatherings)):
            self.enter(i)

    cdef void enter(self, int gathering) noexcept nogil:
        """Add a runner for each option that the easier game does not refute under this gathering."""
        cdef int scores[CATS_PILES]
        cdef int worries[2]
        cdef Playout game
        cdef Cards card
        cdef Items hopeful = 0
        cdef int place, count, i, best = -(1 << 20)
        self.plan.gathering = self.gatherings[gathering]
        begin(&game, &self.plan)
        card = turn(&game)
        score_places(&game, self.weights, scores)
        for place in range(CATS_PILES):
            count = list_worries(&game, place, worries)
            for i in range(count):
                scores[place] += self.weights[worries[i]]
            if count >= 0:
                hopeful |= bit(place)
                best = max(best, scores[place])
        while hopeful:
            place = take_next(&hopeful, False)
            self.add(self.plan.gathering.piles[place], gathering, best - scores[place])
        if ready_tops(&game.table) or (game.table.gone + ACES) & card:
            game.table.gone |= game.unseen | card
            drain(&self.plan, &game.table)
            if is_won(&game):
                self.add(SEND_HOME, gathering, 0)

    cdef void add(self, int option, int gathering, int dislike) noexcept nogil:
        cdef int misfit = self.gatherings[gathering].misfit - self.gatherings[0].misfit
        cdef int handicap = min(PER_SCORE * dislike, MOST_HANDICAP) + min(PER_MISFIT * misfit, MOST_HANDICAP)
        self.rank(Runner(option, gathering, 0, -handicap), self.count)
        self.count += 1
        self.share[option], self.aims[option] = 1, gathering

    cdef inline void rank(self, Runner runner, int at) noexcept nogil:
        # Put a runner in its place among the first `at`.
        while at and self.runners[at - 1].points < runner.points:
            self.runners[at] = self.runners[at - 1]
            at -= 1
        self.runners[at] = runner

    def standings(self):
        """The options that are not proved lost, best first, each with its share of play-outs won.

        0 to 3 are the piles, and 4 is sending cards home. Of two empty piles, only the better counts.
        """
        cdef int i
        cdef double best = (self.runners[0].wins + 0.5) / (self.laps + 1)
        order = dict.fromkeys([self.runners[i].option for i in range(self.count)] + list(range(OPTIONS)))
        rates = [(i, best * self.share[i]) for i in order if self.share[i]]
        return sorted(rates, key=lambda rate: -rate[1])

    def trial(self, int option, uint64_t seed, int laps):
        """Whether an option that is not proved lost wins each lap. The seed fixes the shuffles."""
        cdef Card unseen[MAX_PILE]
        unseen[:] = self.unseen
        wins = []
        for _ in range(laps):
            self.deal(unseen, &seed)
            wins.append(self.wins(option, self.aims[option]))
        return wins

    cdef uint64_t budget(self) noexcept nogil:
        return ENDLESS

    cdef Outcome attempt(self) noexcept nogil:
        cdef Items running
        while self.count and self.laps < self.most:
            self.run_lap()
            running = self.drop_stragglers()
            if self.laps >= self.fewest and running == bit(lowest_bit(running)):
                break
            if tick(&self.meter):
                return UNKNOWN
        return WON

    cdef void deal(self, Card* unseen, uint64_t* seed) noexcept nogil:
        cdef Items hidden = self.hidden
        cdef int i
        shuffle(unseen, self.unseen_count, seed)
        for i in range(self.unseen_count):
            self.plan.cards[take_next(&hidden, False)] = unseen[i]

    cdef bint wins(self, int option, int gathering) noexcept nogil:
        cdef Playout game
        self.plan.gathering = self.gatherings[gathering]
        begin(&game, &self.plan)
        if option != SEND_HOME:
            turn(&game)
            lay(&game, self.plan.gathering.place[option])
        return play_on(&game, self.weights, 0, NULL)

    cdef void run_lap(self) noexcept nogil:
        cdef Runner runner
        cdef int i
        self.deal(self.unseen, &self.seed)
        for i in range(self.count):
            runner = self.runners[i]
            if self.wins(runner.option, runner.gathering):
                runner.wins += 1
                runner.points += WIN
            self.rank(runner, i)
        self.meter.nodes += self.count * self.unseen_count
        self.laps += 1

    cdef Items drop_stragglers(self) noexcept nogil:
        """Thin the field, and return the set of options that are still in it."""
        cdef Runner runner, leader = self.runners[0]
        cdef Items met = 0, running = 0
        cdef double gap, both, variance
        cdef int i, kept = 0
        cdef bint is_best
        for i in range(self.count):
            runner = self.runners[i]
            is_best = not met & bit(runner.option)
            met |= bit(runner.option)
            if is_best:
                self.share[runner.option] = min(1.0, (runner.wins + 0.5) / (leader.wins + 0.5))
                self.aims[runner.option] = runner.gathering
            # Luck opens a gap of about the root of the number of laps on which two runners differ.
            # An option's best runner is given more rope than its others.
            both = leader.wins + runner.wins
            gap = (leader.points - runner.points) / <double>WIN
            variance = min(both, 2 * self.laps - both) + DOUBT
            if gap * gap <= variance or is_best and (gap * gap <= 3 * variance or self.laps < self.fewest):
                self.runners[kept] = runner
                kept += 1
                running |= bit(runner.option)
        self.count = kept
        return running
