"""Shortens a win at Cats by simulated annealing over its plan.

A beam does badly at Cats, where the harm of an early card shows only at the end. A whole plan, though,
is played in a fraction of a microsecond. This search proves nothing; it gives the floor a line to meet.
"""
from libc.stdint cimport uint64_t

from solver._native.cats.plan cimport GATHERINGS, Gathering, Items, Plan, numbered_gathering, open_plan
from solver._native.cats.sketch cimport Sketch, first_pass_of, place_of, second_pass_of, sketch_line
from solver._native.core.bits cimport bit, popcount, random_below
from solver._native.core.position cimport CATS_PILES, Position
from solver._native.core.search cimport UNKNOWN, WON, Outcome, Search, tick
from solver._native.core.types cimport ALL_CARDS, GATHER, Cards, Move, card_of, destination_of

cdef enum:
    ODDS = 1 << 16
    HOT = 20000  # The chance, in ODDS, of accepting each extra move as a round begins,
    COLD = 4000  # and as it ends.
    FIRST_ROUND = 1 << 15
    LONGEST_ROUND = 1 << 20


cdef struct Trial:
    Sketch sketch  # It gives every stock item a pile.
    int gathering
    int cost       # Its moves, and a fine if it loses.
    bint wins


cdef inline void _move(Sketch* sketch, int item, int place) noexcept nogil:
    sketch.sets[place_of(sketch, item)] &= ~bit(item)
    sketch.sets[place] |= bit(item)


cdef class CatsAnnealer(Search):
    """Starts from a winning line. WON means that `length` has come down to `floor`."""

    cdef Plan plan
    cdef Gathering gatherings[GATHERINGS]
    cdef Trial best
    cdef uint64_t random
    cdef public int floor

    def __init__(self, Position position not None, list line not None):
        cdef Move move
        cdef int index, item
        open_plan(&self.plan, position.known(True), 0)
        for index in range(GATHERINGS):
            self.gatherings[index] = numbered_gathering(index)
        self.best.gathering = (max(line + [GATHER]) - GATHER) % GATHERINGS
        self.best.sketch.sets[0] = self.plan.stock
        cdef const Gathering* gathering = &self.gatherings[self.best.gathering]
        for move in line:
            if move < GATHER and destination_of(move) < CATS_PILES:
                item = self.plan.item_of[card_of(move) & 63]
                _move(&self.best.sketch, item, gathering.place[destination_of(move)])
        self.play(&self.best)
        if not self.best.wins:
            raise ValueError("the line does not win")

    cdef inline void play(self, Trial* trial) noexcept nogil:
        cdef Items open_to[CATS_PILES]
        cdef Items waiting
        self.plan.gathering = self.gatherings[trial.gathering]
        cdef Cards wasted, home = first_pass_of(&self.plan, &trial.sketch, &waiting, open_to)
        trial.cost = 52 - popcount(self.plan.start.gone) + popcount(waiting)
        if home != ALL_CARDS:
            home = second_pass_of(&self.plan, &trial.sketch, home, &wasted)
            trial.cost += (not self.plan.second_pass) + popcount(wasted)
        trial.wins = home == ALL_CARDS
        if not trial.wins:
            trial.cost += 1 + (52 - popcount(home)) // 12

    cdef inline void change(self, Trial* trial) noexcept nogil:
        # Put a card on another pile, or gather the same piles in another order.
        cdef int stock = popcount(self.plan.stock), item, place
        cdef const Gathering* before = &self.gatherings[trial.gathering]
        cdef Sketch sketch = trial.sketch
        if stock and (not self.plan.laid or random_below(&self.random, 16)):
            item = self.plan.size - 1 - random_below(&self.random, stock)
            place = place_of(&sketch, item) ^ (1 + random_below(&self.random, CATS_PILES - 1))
            _move(&trial.sketch, item, place)
            return
        trial.gathering = random_below(&self.random, GATHERINGS)
        cdef const Gathering* after = &self.gatherings[trial.gathering]
        for place in range(CATS_PILES):
            trial.sketch.sets[place] = sketch.sets[before.place[after.piles[place]]]

    cdef uint64_t budget(self) noexcept nogil:
        return min(<uint64_t>FIRST_ROUND << min(self.round, 20), <uint64_t>LONGEST_ROUND)

    cdef Outcome attempt(self) noexcept nogil:
        # One cooling, from the best plan so far, over the nodes that are allowed.
        cdef uint64_t end = min(self.meter.budget_end, self.meter.node_limit)
        cdef uint64_t span = end - min(self.meter.nodes, end) + 1
        cdef Trial current = self.best, trial
        cdef uint64_t chance
        cdef int worse
        while self.best.cost > self.floor:
            if tick(&self.meter):
                return UNKNOWN
            trial = current
            self.change(&trial)
            self.play(&trial)
            chance = COLD + (HOT - COLD) * (end - self.meter.nodes) // span
            worse = trial.cost - current.cost
            while worse > 0 and random_below(&self.random, ODDS) < chance:
                worse -= 1
            if worse <= 0:
                current = trial
                if trial.wins and trial.cost <= self.best.cost:
                    self.best = trial
        return WON

    @property
    def length(self):
        return self.best.cost

    def line(self):
        """The moves of the shortest line found."""
        self.plan.gathering = self.gatherings[self.best.gathering]
        return sketch_line(self.plan, &self.best.sketch)
