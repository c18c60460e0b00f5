"""Ways of filling in a deal's unseen cards, and the lines after which each can still be won."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations
from math import factorial
from random import Random
from typing import TypeAlias

from solver.engine.decide import engine_of, open_decider
from solver.engine.limits import Run
from solver.engine.result import Verdict
from solver.games import Position
from solver.games.base import Move
from solver.games.cards import Card
from solver.games.unseen import filled, missing

MoveLine: TypeAlias = tuple[Move, ...]

GUESSES = 24
"""With no more fillings than this, every one is a guess."""
NODES = 3_000
"""What one question about a guess may cost."""


class Guess:
    """A deal with every card filled in. It is asked about a `line` after the first `stop` moves played."""

    def __init__(self, deal: Position, played: MoveLine, run: Run) -> None:
        self._deal = deal
        self._table = cache(lambda stop: deal.play(*played[:stop]))
        self._run = run
        self._decider = open_decider(deal)
        self._verdicts: dict[tuple[int, MoveLine, int], Verdict] = {}

    def verdict(self, stop: int, line: MoveLine = (), nodes: int = NODES) -> Verdict:
        if (key := (stop, line, nodes)) not in self._verdicts:
            self._verdicts[key] = self._decider.verdict(self._run, self._table(stop).play(*line), nodes)
        return self._verdicts[key]

    def wins(self, stop: int, line: MoveLine = ()) -> bool:
        return self.verdict(stop, line) is Verdict.WINNABLE

    def win(self, stop: int, tidying: int, nodes: int | None = None) -> tuple[Verdict, MoveLine]:
        """The verdict at the stop, and the moves that then win, shortened for `tidying` nodes."""
        found = self._decider.decide(self._run, self._table(stop), nodes)
        if found.moves:
            found = engine_of(self._deal).shortening().tidy(self._run, found, tidying)
        return found.verdict, found.moves


def is_exhaustive(deal: Position) -> bool:
    """Whether the guesses are all the fillings that there are."""
    return factorial(deal.unknown) <= GUESSES


def guesses(deal: Position, played: MoveLine, run: Run) -> list[Guess]:
    """They depend on the cards that have been seen, and on nothing else."""
    cards = missing(deal)
    rng = Random(str(deal.as_piles().cards))
    orders: Iterable[Sequence[Card]] = (sorted(cards, key=lambda _: rng.random()) for _ in range(GUESSES))
    fillings = permutations(cards) if is_exhaustive(deal) else orders
    return [Guess(filled(deal, order), played, run) for order in fillings]
