"""The rules of Cats in the Corner, written plainly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import ClassVar, Self, final

from solver.errors import InputError
from solver.games.base import (
    Move,
    Position,
    RuleError,
    Step,
    check_foundations,
    check_rules,
    goes_home,
    send_home,
)
from solver.games.cards import ACE, DECK, RANK, SUIT, UNKNOWN, Card, cards_home, check_cards, shuffled
from solver.games.cats.layout import NUMBERED, layout
from solver.games.cats.rules import CatsRules
from solver.games.layout import FOUNDATION, PILES, STOCK, WASTE, Layout, Pile, Piles
from solver.games.rules import Rules

CATS_DECK = tuple(card for card in DECK if RANK[card] != ACE)
ORDERS = tuple("".join(order) for order in permutations(NUMBERED))
"""The 24 ways to gather the piles, ascending."""

_GATHERINGS = {f"gather-{order}": order for order in ORDERS}
_CARD_MOVES = {f"{card}-{to}": (card, to) for card in DECK for to in NUMBERED + "fw"}


_STANDARD = CatsRules()


@final
@dataclass(frozen=True, slots=True)
class Cats(Position):
    """A position of Cats in the Corner.

    Piles and the waste are listed bottom card first, and the stock next card first.
    The first pass has no waste; in the second, the four piles are empty.
    """

    game: ClassVar[str] = "cats"

    piles: tuple[Pile, ...] = ((), (), (), ())
    stock: Pile = ()
    waste: Pile = ()
    foundations: tuple[int, ...] = (1, 1, 1, 1)
    second_pass: bool = False
    rules: CatsRules = _STANDARD

    def __post_init__(self) -> None:
        check_rules(self.rules, CatsRules)

    @classmethod
    def from_seed(cls, seed: int, rules: Rules = _STANDARD) -> Self:
        return cls(stock=tuple(shuffled(CATS_DECK, seed)), rules=check_rules(rules, CatsRules))

    @classmethod
    def from_deck(cls, deck: Sequence[Card], rules: Rules = _STANDARD) -> Self:
        """Deal the 48 cards other than aces, first turned first."""
        try:
            check_cards(((f"card {number}", [card]) for number, card in enumerate(deck, 1)), CATS_DECK)
        except InputError as error:
            size = "" if len(deck) == 48 else f"a Cats deck has 48 cards and no aces, not {len(deck)}: "
            raise InputError(f"{size}{error}") from None
        return cls(stock=tuple(deck), rules=check_rules(rules, CatsRules))

    def as_seen(self) -> Self:
        """In the first pass only the stock's next card is known; by the second, all have been seen."""
        hidden = (UNKNOWN,) * (len(self.stock) - 1)
        return self if self.second_pass else replace(self, stock=self.stock[:1] + hidden)

    def legal_moves(self) -> list[Move]:
        tops = [pile[-1] for pile in (*self.piles, self.waste, self.stock[:1]) if pile]
        moves = [f"{card}-f" for card in tops if goes_home(card, self.foundations)]
        if self.stock and self.stock[0] != UNKNOWN:
            moves += [f"{self.stock[0]}-{to}" for to in ("w" if self.second_pass else NUMBERED)]
        if not self.stock and any(self.piles):
            moves += _GATHERINGS
        return moves

    def check(self) -> None:
        if len(self.piles) != len(NUMBERED):
            raise InputError(f"Cats has 4 piles, not {len(self.piles)}")
        check_foundations(self.foundations, 1)
        check_cards([*self._places(), ("the foundations", cards_home(self.foundations))])
        if self.waste and not self.second_pass:
            raise InputError("the waste is used only in pass 2; in pass 1 the cards lie on piles 1 to 4")
        for name, pile in zip(NUMBERED, self.piles, strict=True):
            if pile and self.second_pass:
                raise InputError(f"pile {name} has cards, but pass 2 has only the stock and the waste")
            if UNKNOWN in pile:
                raise InputError(f"pile {name} is face up, so it cannot hold {UNKNOWN}")
        if self.second_pass and self.unknown:
            raise InputError(f"every card has been seen by pass 2, so none can be {UNKNOWN}")

    def as_piles(self) -> Piles:
        cards = dict(zip(NUMBERED, self.piles, strict=True)) | {STOCK: self.stock, WASTE: self.waste}
        return Piles(cards, {}, self.foundations, {"pass": 1 + self.second_pass})

    def layout(self) -> Layout:
        return layout(self.rules)

    def _places(self) -> list[tuple[str, Sequence[Card]]]:
        piles = [(f"pile {name}", pile) for name, pile in zip(NUMBERED, self.piles, strict=True)]
        return [*piles, ("the stock", self.stock), ("the waste", self.waste)]

    def _table(self) -> "_CatsTable":
        return _CatsTable(self)


class _CatsTable:
    def __init__(self, start: Cats) -> None:
        self.piles = {name: list(pile) for name, pile in zip(NUMBERED, start.piles, strict=True)}
        self.piles[WASTE] = list(start.waste)
        self.stock = list(reversed(start.stock))  # The next card is last.
        self.foundations = list(start.foundations)
        self.second_pass = start.second_pass
        self.rules = start.rules

    def position(self) -> Cats:
        return Cats(
            tuple(tuple(self.piles[name]) for name in NUMBERED),
            tuple(reversed(self.stock)),
            tuple(self.piles[WASTE]),
            tuple(self.foundations),
            self.second_pass,
            self.rules,
        )

    def apply(self, move: Move) -> Step:
        if move not in _CARD_MOVES:
            return self._gather(move)
        card, to = _CARD_MOVES[move]
        source = self._lift(card)
        if to == "f":
            send_home(card, self.foundations)
            return Step(source, FOUNDATION, (card,))
        if source != STOCK:
            raise RuleError(f"{card} has been put down, so it can only go home")
        if self.second_pass != (to == "w"):
            raise RuleError(
                "pass 2 has one waste pile, w"
                if self.second_pass
                else "pass 1 has piles 1 to 4, and no waste"
            )
        destination = WASTE if self.second_pass else to
        self.piles[destination].append(card)
        return Step(STOCK, destination, (card,))

    def _lift(self, card: Card) -> str:
        if self.stock and self.stock[-1] == card:
            self.stock.pop()
            return STOCK
        for name, pile in self.piles.items():
            if pile and pile[-1] == card:
                pile.pop()
                return name
        for name, pile in self.piles.items():
            if card in pile:
                raise RuleError(f"{card} is under {pile[-1]} in {'the' if name == WASTE else 'pile'} {name}")
        if self.foundations[SUIT[card]] >= RANK[card]:
            raise RuleError(f"{card} is already on its foundation")
        raise RuleError(f"{card} is not the stock's next card, which is {self.stock[-1]}")

    def _gather(self, move: Move) -> Step:
        if move not in _GATHERINGS:
            raise RuleError("a Cats move looks like 7H-3 (piles 1 to 4), 2S-f, 9D-w or gather-3142")
        if self.second_pass:
            raise RuleError("the piles are gathered only once")
        if self.stock:
            raise RuleError("the piles are gathered only when the stock is empty")
        cards: list[Card] = []
        for name in _GATHERINGS[move]:
            pile, self.piles[name] = self.piles[name], []
            cards += reversed(pile) if self.rules.gather == "top-first" else pile
        if not cards:
            raise RuleError("the piles are empty")
        self.stock = cards[::-1]
        self.second_pass = True
        return Step(PILES, STOCK, tuple(cards))
