"""The easier Klondike of easier.pyx, in which only some cards stay where they were dealt."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from solver._native.klondike.relaxed.easier import EasierSearch
from solver.engine.codec import CODE
from solver.engine.klondike.decide import encode
from solver.engine.limits import Run
from solver.engine.result import Verdict
from solver.games import Klondike
from solver.games.cards import DECK, UNKNOWN, Card
from solver.games.unseen import filled, missing

CardSet: TypeAlias = int
"""A set of cards, one bit each."""

BIT = {card: 1 << CODE[card] for card in DECK}


def card_set(cards: Iterable[Card]) -> CardSet:
    return sum(BIT[card] for card in cards if card != UNKNOWN)


def cards_in(cards: CardSet) -> frozenset[Card]:
    return frozenset(card for card, bit in BIT.items() if cards & bit)


class Core(NamedTuple):
    """Cards that stay where they are. The order of the talon counts only for those that are `pinned`.

    With `lent`, its other cards may go back after serving as parents, which makes a much smaller search.
    """

    cards: CardSet
    pinned: CardSet = 0
    lent: bool = False

    @property
    def size(self) -> int:
        return self.cards.bit_count()


class Extent(NamedTuple):
    """Cards that have left their first place (or began in a run or at home), and talon cards in reach."""

    out: frozenset[Card]
    in_reach: frozenset[Card]


class EasierGame:
    """Asks whether sets of one position's cards are enough to lose it.

    Only the cards of a core are read, so the others may be "??".
    """

    def __init__(self, position: Klondike, run: Run) -> None:
        self._search = EasierSearch(encode(filled(position, missing(position))))
        self.run = run

    def decide(self, core: Core, nodes: int | None = None) -> Verdict:
        """UNWINNABLE proves the position lost however the cards outside the core lie."""
        self._search.pose(*core)
        return self.run.drive(self._search, nodes)

    def extent(self) -> Extent:
        """After a loss: all that any line gets to."""
        out, in_reach = self._search.extent()
        return Extent(cards_in(out), cards_in(in_reach))

    def dead_ends(self, counted: CardSet) -> list[Extent]:
        """After a loss: each furthest point of play, judged by which cards of `counted` are out.

        Of the ways to get there, `out` has only what all need, and `in_reach` what any offers.
        """
        points: dict[CardSet, tuple[CardSet, CardSet]] = {}
        for out, in_reach in self._search.states().items():
            needed, offered = points.get(out & counted, (out, 0))
            points[out & counted] = needed & out, offered | in_reach
        furthest: list[CardSet] = []
        for point in sorted(points, key=lambda moved: (-moved.bit_count(), moved)):
            if all(point & ~other for other in furthest):
                furthest.append(point)
        return [Extent(cards_in(points[point][0]), cards_in(points[point][1])) for point in furthest]
