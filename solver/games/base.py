"""What all games share: moves, steps, and a position that can play them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from solver.errors import IllegalMoveError, InputError, Message
from solver.games.arguments import check_type, refusal
from solver.games.cards import KING, RANK, SUIT, UNKNOWN, Card, card_of
from solver.games.layout import Layout, Pile, Piles
from solver.games.rules import Rules, rules_text

Move: TypeAlias = str
"""A move in the notation of the manual: "7H-3", "AS-f", "draw", "recycle", "gather-3142" or "9D-w"."""


class Step(NamedTuple):
    """What a move did. A place is "stock", "waste", "foundation", "piles" or a number such as "3".

    `cards` are in the order in which they land: bottom card first, or next card first on the stock.
    """

    source: str
    destination: str
    cards: Pile


class RuleError(Exception):
    """Why a table refuses a move. Its arguments are those of a Message; `replay` adds the move."""


R = TypeVar("R", bound=Rules)
P_co = TypeVar("P_co", covariant=True)


class Playable(Protocol[P_co]):
    """A position laid out as lists, so that a long line is played without copying at every move."""

    def apply(self, move: Move) -> Step: ...

    def position(self) -> P_co: ...


class Position(ABC):
    """An immutable position, with the rules in force. `foundations` has the heights of C, D, H and S."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]
    game: ClassVar[str]
    foundations: tuple[int, ...]
    stock: Pile
    waste: Pile
    rules: Rules

    @classmethod
    @abstractmethod
    def from_seed(cls, seed: int, rules: Rules = ...) -> Self:
        """The deal with this number, the same for ever."""

    @classmethod
    @abstractmethod
    def from_deck(cls, deck: Sequence[Card], rules: Rules = ...) -> Self:
        """The deal of these cards, in the order in which they are dealt."""

    @abstractmethod
    def as_seen(self) -> Self:
        """The position with "??" for each card that a fair player has not seen."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow now."""

    @abstractmethod
    def check(self) -> None:
        """Raise InputError, naming the pile, unless this position could be on a table."""

    @abstractmethod
    def as_piles(self) -> Piles:
        """The piles by name, for code that is the same in every game."""

    @abstractmethod
    def layout(self) -> Layout:
        """Where the piles lie on a table."""

    @abstractmethod
    def _table(self) -> Playable[Self]: ...

    @abstractmethod
    def _places(self) -> list[tuple[str, Sequence[Card]]]:
        """Every pile but the foundations, with its name in messages."""

    def under(self, rules: Rules) -> Self:
        """The same cards under other rules of this game."""
        fields = {name: getattr(self, name) for name in self.__match_args__}
        return type(self)(**fields | {"rules": rules})

    @property
    def home(self) -> int:
        """The number of cards on the foundations."""
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.home == 52

    @property
    def unknown(self) -> int:
        """The number of cards given as "??"."""
        return sum(cards.count(UNKNOWN) for _, cards in self._places())

    def play(self, *moves: Move) -> Self:
        """The position after these moves. Raises IllegalMoveError."""
        return self.replay(moves)[0]

    def replay(self, moves: Iterable[Move]) -> tuple[Self, tuple[Step, ...]]:
        """The position after a line, and what each move did. Raises IllegalMoveError."""
        check_line(moves)
        table = self._table()
        apply = table.apply
        steps: list[Step] = []
        for move in moves:
            try:
                steps.append(apply(move))
            except (RuleError, TypeError) as error:
                check_type("moves", move, str, 'strings such as "7H-3"')
                if isinstance(error, TypeError):
                    raise
                raise IllegalMoveError(move, Message(*error.args), len(steps) + 1) from None
        return table.position(), tuple(steps)

    def to_json(self) -> dict[str, Any]:
        """The rules, the piles and the legal moves, as `show` reports them."""
        piles = {name: _listed(getattr(self, name)) for name in self.__match_args__ if name != "rules"}
        return heading(self.rules) | piles | {"legal_moves": self.legal_moves()}

    def _repr_html_(self) -> str:
        from solver.games.picture import table_html

        return table_html(self.layout(), self.as_piles(), rules_text(self.rules))


P = TypeVar("P", bound=Position)


class Report(ABC):
    """A result. Each field of its JSON is also an attribute, unless the class has one of that name."""

    __slots__ = ()

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    if not TYPE_CHECKING:  # A type checker would take any name for an attribute.

        def __getattr__(self, name: str) -> object:
            if not (name.startswith("_") or hasattr(type(self), name)) and name in (report := self.to_json()):
                return report[name]
            return object.__getattribute__(self, name)


def heading(rules: Rules, fair: bool = False) -> dict[str, Any]:
    """What every JSON report begins with: the game, the rules, and whether hidden cards were seen."""
    return {"game": rules.game, "rules": rules.to_json(), "play": "fair" if fair else "thoughtful"}


def _listed(value: object) -> object:
    return [_listed(part) for part in value] if isinstance(value, tuple) else value


def check_line(moves: Iterable[Move]) -> None:
    """A string is iterable too, but its letters are no moves."""
    if (isinstance(moves, str | bytes) and moves) or not isinstance(moves, Iterable):
        raise refusal("moves", "a list of moves, such as read_moves makes from text", moves)


def check_rules(rules: object, kind: type[R]) -> R:
    if not isinstance(rules, kind):
        raise refusal("rules", f"{kind.__name__} for a game of {kind.game.title()}", rules)
    return rules


def goes_home(card: Card, foundations: Sequence[int]) -> bool:
    return card != UNKNOWN and foundations[SUIT[card]] == RANK[card] - 1


def send_home(card: Card, foundations: list[int]) -> None:
    suit = SUIT[card]
    if foundations[suit] != RANK[card] - 1:
        if foundations[suit] >= RANK[card]:
            raise RuleError(f"{card} is already on its foundation")
        raise RuleError(f"{card} cannot go home: its foundation needs {card_of(foundations[suit] + 1, suit)}")
    foundations[suit] += 1


def check_foundations(foundations: Sequence[int], lowest: int) -> None:
    if len(foundations) != 4 or not all(lowest <= height <= KING for height in foundations):
        raise InputError(f"the foundations must be four heights from {lowest} to {KING}, not {foundations}")
