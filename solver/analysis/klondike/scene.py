"""Where the cards of a Klondike core lie at one point of play."""

from solver.games import Klondike
from solver.games.cards import Card, cards_home


class Scene:
    """The cards of `out` have left their first places, and the rest of the core has not.

    With `timeless`, they only may have. What is argued then holds for as long as the rest stay put.
    """

    def __init__(
        self,
        position: Klondike,
        core: frozenset[Card],
        pinned: frozenset[Card],
        out: frozenset[Card],
        *,
        timeless: bool,
    ) -> None:
        self.position, self.core, self.out, self.timeless = position, core, out, timeless
        self.home = frozenset(cards_home(position.foundations))
        self.seated: set[Card] = set()
        self.in_runs: set[Card] = set()
        self.bases: list[Card] = []
        self.cover: dict[Card, Card] = {}
        for column, down in zip(position.columns, position.face_down, strict=True):
            self.seated.update(core.intersection(column[: down + 1]))
            self.in_runs.update(core.intersection(column[down + 1 :]))
            if left := [card for card in column if card in core and card not in out]:
                self.bases.append(left[-1])
                self.cover |= dict.fromkeys(left[:-1], left[-1])
        self.unplayed = [card for card in position.waste + position.stock if card in pinned - out]
        self.stuck = self.bases + self.unplayed

    def named(self, card: Card) -> str:
        """The card with its first place, such as "6H (column 5)"."""
        for number, column in enumerate(self.position.columns, 1):
            if card in column:
                return f"{card} (column {number})"
        if card in self.position.stock:
            return f"{card} (stock card {self.position.stock.index(card) + 1})"
        return f"{card} ({'waste' if card in self.position.waste else 'foundation'})"

    def is_unmoved(self, card: Card) -> bool:
        return card in self.cover or card in self.bases or card in self.unplayed

    def is_out_before(self, other: Card, card: Card) -> bool:
        """Whether `other` is sure to be out when `card` moves."""
        if not self.timeless or other in self.in_runs or other in self.home:
            return other in self.out
        return other in self.out and any(card in pile and other in pile for pile in self.position.columns)

    def is_barred(self, card: Card) -> bool:
        """Whether it cannot be had as a parent."""
        stays_home = card in self.home and not self.position.rules.worry_back
        return stays_home or card in self.cover or card in self.unplayed

    def is_grounded(self, card: Card) -> bool:
        """Whether it may lie on the table with no parent of its own."""
        is_free = card not in self.core and card not in self.home
        return is_free or card in (self.seated if self.timeless else self.bases)
