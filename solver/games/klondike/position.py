"""The rules of Klondike, written plainly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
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
from solver.games.cards import (
    DECK,
    KING,
    RANK,
    SUIT,
    UNKNOWN,
    Card,
    card_of,
    cards_home,
    check_cards,
    count,
    is_red,
    listed,
    shuffled,
)
from solver.games.klondike.layout import NUMBERED, layout
from solver.games.klondike.rules import KlondikeRules
from solver.games.layout import FOUNDATION, STOCK, WASTE, Layout, Pile, Piles
from solver.games.rules import Rules

COLUMNS = 7
STOCK_SIZE = 24
DRAW, RECYCLE = "draw", "recycle"

PARENTS = {
    card: frozenset(
        other for other in DECK if RANK[other] == RANK[card] + 1 and is_red(other) != is_red(card)
    )
    for card in DECK
}
"""The cards that each card may lie on."""

_HOME = COLUMNS
_CARD_MOVES = {f"{card}-{to}": (card, index) for card in DECK for index, to in enumerate(NUMBERED + "f")}
_DEALT_TO = [column for row in range(COLUMNS) for column in range(row, COLUMNS)]


_STANDARD = KlondikeRules()


@final
@dataclass(frozen=True, slots=True)
class Klondike(Position):
    """A Klondike position.

    Columns and the waste are listed bottom card first, and the stock next card first.
    `face_down` counts the face-down cards of each column.
    """

    game: ClassVar[str] = "klondike"

    columns: tuple[Pile, ...]
    face_down: tuple[int, ...]
    stock: Pile = ()
    waste: Pile = ()
    foundations: tuple[int, ...] = (0, 0, 0, 0)
    redeals_used: int = 0
    rules: KlondikeRules = _STANDARD

    def __post_init__(self) -> None:
        check_rules(self.rules, KlondikeRules)

    @classmethod
    def from_seed(cls, seed: int, rules: Rules = _STANDARD) -> Self:
        return cls._deal(shuffled(DECK, seed), rules)

    @classmethod
    def from_deck(cls, deck: Sequence[Card], rules: Rules = _STANDARD) -> Self:
        """Deal 52 cards: 28 in rows, then the stock."""
        if len(deck) != len(DECK):
            try:
                check_cards((f"card {number}", [card]) for number, card in enumerate(deck, 1))
            except InputError as error:
                raise InputError(f"a Klondike deck has 52 cards, not {len(deck)}: {error}") from None
        position = cls._deal(deck, rules)
        if set(deck) != PARENTS.keys():  # Any order of the 52 cards is a legal deal.
            position.check()
        return position

    @classmethod
    def _deal(cls, deck: Sequence[Card], rules: Rules) -> Self:
        columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
        for column, card in zip(_DEALT_TO, deck, strict=False):
            columns[column].append(card)
        stock = tuple(deck[len(_DEALT_TO) :])
        return cls(
            tuple(map(tuple, columns)), tuple(range(COLUMNS)), stock, rules=check_rules(rules, KlondikeRules)
        )

    @property
    def may_recycle(self) -> bool:
        """Whether the rules leave a redeal."""
        return self.rules.redeals is None or self.redeals_used < self.rules.redeals

    def as_seen(self) -> Self:
        """The stock is known once it has been recycled, or from the start if looking through it is free."""
        columns = tuple(
            (UNKNOWN,) * down + column[down:]
            for column, down in zip(self.columns, self.face_down, strict=True)
        )
        seen = self.rules.redeals is None or self.redeals_used > 0
        return replace(self, columns=columns, stock=self.stock if seen else (UNKNOWN,) * len(self.stock))

    def legal_moves(self) -> list[Move]:
        tops = [*self.waste[-1:], *(column[-1] for column in self.columns if column)]
        moves = [f"{card}-f" for card in tops if goes_home(card, self.foundations)]
        movable = [
            pile[row]
            for pile, down in zip(self.columns, self.face_down, strict=True)
            for row in range(down, len(pile))
            if _may_cross(self.rules, len(pile) - row, row == down)
        ]
        movable += self.waste[-1:]
        if self.rules.worry_back:
            movable += [card_of(height, suit) for suit, height in enumerate(self.foundations) if height]
        for card in movable:
            if card != UNKNOWN:
                for name, column in zip(NUMBERED, self.columns, strict=True):
                    if _accepts(self.rules, column, card):
                        moves.append(f"{card}-{name}")
        if self.stock:
            moves.append(DRAW)
        elif self.waste and self.may_recycle:
            moves.append(RECYCLE)
        return moves

    def check(self) -> None:
        if len(self.columns) != COLUMNS or len(self.face_down) != COLUMNS:
            raise InputError(f"Klondike has {COLUMNS} columns, not {len(self.columns)}")
        check_foundations(self.foundations, 0)
        check_cards([*self._places(), ("the foundations", cards_home(self.foundations))])
        for number, (column, down) in enumerate(zip(self.columns, self.face_down, strict=True), 1):
            _check_column(number, column, down)
        _check_face_down(self.face_down)
        if (size := len(self.stock) + len(self.waste)) > STOCK_SIZE:
            raise InputError(
                f"the stock and waste hold {size} cards; together they have at most {STOCK_SIZE}"
            )
        if UNKNOWN in self.waste[-1:]:
            raise InputError(f"the waste's top card is face up, so it cannot be {UNKNOWN}")
        if self.redeals_used < 0:
            raise InputError(f"redeals used cannot be {self.redeals_used}")
        if self.rules.redeals is not None and self.redeals_used > self.rules.redeals:
            raise InputError(f"redeals used is {self.redeals_used}, but the rules allow {self.rules.redeals}")

    def as_piles(self) -> Piles:
        cards = dict(zip(NUMBERED, self.columns, strict=True)) | {STOCK: self.stock, WASTE: self.waste}
        face_down = dict(zip(NUMBERED, self.face_down, strict=True))
        return Piles(cards, face_down, self.foundations, {"redeals used": self.redeals_used})

    def layout(self) -> Layout:
        return layout(self.rules)

    def _places(self) -> list[tuple[str, Sequence[Card]]]:
        columns = [(f"column {name}", column) for name, column in zip(NUMBERED, self.columns, strict=True)]
        return [*columns, ("the stock", self.stock), ("the waste", self.waste)]

    def _table(self) -> "_KlondikeTable":
        return _KlondikeTable(self)


def _accepts(rules: KlondikeRules, column: Sequence[Card], card: Card) -> bool:
    return column[-1] in PARENTS[card] if column else RANK[card] == KING or rules.spaces == "any"


def _may_cross(rules: KlondikeRules, size: int, whole: bool) -> bool:
    """Whether so many cards, which may be all that are face up in their column, can go to another."""
    return whole or rules.runs == "any" or (rules.runs == "whole-or-top" and size == 1)


def _check_face_down(face_down: Sequence[int]) -> None:
    """A deal has columns with 0, 1, ... 6 cards face down. An app may lay them out in any order."""
    for most, down in enumerate(sorted(face_down)):
        if down > most:
            deep = [name for name, each in zip(NUMBERED, face_down, strict=True) if each > most]
            raise InputError(
                f"columns {listed(deep)} each have {most + 1} or more face down, "
                f"but a deal has only {count(COLUMNS - most - 1, 'such column')}",
                kind="face-down",
                columns=deep,
            )


def _check_column(number: int, column: Pile, down: int) -> None:
    if not 0 <= down < COLUMNS:
        raise InputError(f"column {number} has {down} face down; it can have at most {COLUMNS - 1}")
    if down and down >= len(column):
        raise InputError(f"column {number} has a face-down card on top; an uncovered card turns up")
    if UNKNOWN in column[down:]:
        raise InputError(f"column {number} has a face-up {UNKNOWN}; only unseen cards may be unknown")
    for under, card in pairwise(column[down:]):
        if under not in PARENTS[card]:
            raise InputError(
                f"column {number} has {card} face up on {under}; a run goes down by one in alternate colours"
            )


class _KlondikeTable:
    def __init__(self, start: Klondike) -> None:
        self.columns = [list(column) for column in start.columns]
        self.face_down = list(start.face_down)
        self.stock = start.stock
        self.waste = list(start.waste)
        self.foundations = list(start.foundations)
        self.redeals_used = start.redeals_used
        self.rules = start.rules
        self.column_of = {card: index for index, column in enumerate(start.columns) for card in column}

    def position(self) -> Klondike:
        return Klondike(
            tuple(map(tuple, self.columns)),
            tuple(self.face_down),
            self.stock,
            tuple(self.waste),
            tuple(self.foundations),
            self.redeals_used,
            self.rules,
        )

    def apply(self, move: Move) -> Step:
        if move == DRAW:
            return self._draw()
        if move == RECYCLE:
            return self._recycle()
        if move not in _CARD_MOVES:
            raise RuleError("a Klondike move looks like 7H-3 (columns 1 to 7), AS-f, draw or recycle")
        card, to = _CARD_MOVES[move]
        source, cards, whole = self._lift(card)
        if to == _HOME:
            if len(cards) > 1:
                raise RuleError(f"{card} cannot go home: {cards[1]} lies on it")
            if source == FOUNDATION:
                raise RuleError(f"{card} is already on its foundation")
            send_home(card, self.foundations)
            return Step(source, FOUNDATION, cards)
        if source == FOUNDATION and not self.rules.worry_back:
            raise RuleError(f"{card} is home, and without worry-back it may not come back")
        if source == NUMBERED[to]:
            raise RuleError(f"{card} is already in column {source}")
        if not _may_cross(self.rules, len(cards), whole):
            allowed = "whole runs" if self.rules.runs == "whole" else "whole runs and top cards"
            raise RuleError(f"{card} lies on a face-up card in column {source}, and only {allowed} may move")
        self._lay(cards, to)
        return Step(source, NUMBERED[to], cards)

    def _draw(self) -> Step:
        if not self.stock:
            raise RuleError("the stock is empty")
        cards, self.stock = self.stock[: self.rules.draw], self.stock[self.rules.draw :]
        self.waste += cards
        return Step(STOCK, WASTE, cards)

    def _recycle(self) -> Step:
        if self.stock:
            raise RuleError("the waste is turned over only when the stock is empty")
        if not self.waste:
            raise RuleError("the waste is empty")
        if self.rules.redeals is not None and self.redeals_used >= self.rules.redeals:
            raise RuleError(f"no redeal is left: the rules allow {self.rules.redeals}")
        self.stock, self.waste = tuple(self.waste), []
        self.redeals_used += 1
        return Step(WASTE, STOCK, self.stock)

    def _lift(self, card: Card) -> tuple[str, Pile, bool]:
        """Pick up a card with all that lies on it, and turn up what it uncovers. False if it splits a run."""
        index = self.column_of.pop(card, None)
        if index is not None:
            column = self.columns[index]
            row = column.index(card)
            if row < self.face_down[index]:
                raise RuleError(f"{card} is face down in column {NUMBERED[index]}")
            cards = tuple(column[row:])
            del column[row:]
            whole = row == self.face_down[index]
            if row and whole:
                self.face_down[index] -= 1
            return NUMBERED[index], cards, whole
        if self.waste and self.waste[-1] == card:
            return WASTE, (self.waste.pop(),), True
        height = self.foundations[SUIT[card]]
        if height == RANK[card]:
            self.foundations[SUIT[card]] -= 1
            return FOUNDATION, (card,), True
        if height > RANK[card]:
            raise RuleError(f"{card} is under {card_of(height, SUIT[card])} on its foundation")
        if card in self.waste:
            raise RuleError(f"{card} is in the waste, under {self.waste[-1]}")
        raise RuleError(
            f"{card} is still in the stock" if card in self.stock else f"{card} has not been seen"
        )

    def _lay(self, cards: Pile, to: int) -> None:
        column, card = self.columns[to], cards[0]
        if not _accepts(self.rules, column, card):
            if not column:
                raise RuleError(f"column {NUMBERED[to]} is empty, and takes only a king, not {card}")
            needs = " or ".join(sorted(PARENTS[card])) or "an empty column"
            raise RuleError(f"{card} cannot go on {column[-1]} in column {NUMBERED[to]}: it needs {needs}")
        column += cards
        for moved in cards:
            self.column_of[moved] = to
