"""Why a position is lost, in a form that a player or a program can check."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self

from solver.engine.result import Result, Stop, stop_text
from solver.errors import Message, Option
from solver.games import Position
from solver.games.cards import DECK, Card, cards_home

SMALL_CORE = 16
"""The most cards that a player is asked to check on the board."""


class Wait(NamedTuple):
    """`card` waits for `on`, which is its cover, goes home first, could be its parent or fills a column."""

    card: Card
    on: Card
    why: Literal["cover", "home", "parent", "column"]


class Reach(NamedTuple):
    """Cards proved never to leave a column, to be turned up under those, or to come to the waste's top."""

    never_moved: tuple[Card, ...] = ()
    never_turned: tuple[Card, ...] = ()
    never_reached: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Reason:
    """A core of cards that is enough to lose, and the same in words.

    The claim: leave `cards` and the foundations where they are, deal the other cards into the other
    places in any legal way, and the position is still lost. Where no fewer are proved to be enough,
    `cards` is every card that is not home. `blocking` are the few that get stuck.

    `cause` is one or two sentences that a player can check on the table, and `details` are the lines that
    bear it out, with cards written as "6H". `core` is false if it only reports the loss. `waits` are the
    edges of the waiting graph that a core relies on. `reach` may be given where there is no small one.
    """

    cause: str
    details: tuple[str, ...] = ()
    cards: tuple[Card, ...]
    core: bool = True
    blocking: tuple[Card, ...] = ()
    waits: tuple[Wait, ...] = ()
    reach: Reach | None = None

    @classmethod
    def without_core(cls, position: Position, *details: str) -> Self:
        home = cards_home(position.foundations)
        return cls(
            cause="No small set of cards was found that is enough to lose.",
            details=details,
            cards=tuple(card for card in DECK if card not in home),
            core=False,
        )

    @property
    def text(self) -> str:
        return "\n".join((self.cause, *self.details))

    @property
    def is_small(self) -> bool:
        return len(self.cards) <= SMALL_CORE

    def followed_by(self, lines: Iterable[str]) -> Self:
        return replace(self, details=(*self.details, *lines))

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "cause": self.cause,
            "details": list(map(str, self.details)),
            "cards": list(self.cards),
            "blocking": list(self.blocking),
            "core": self.core,
        }


def score_line(score: Result) -> str:
    text = f"{score.home} of 52 cards home"
    if (vegas := score.to_json().get("vegas_score")) is not None:
        text += f" (Vegas score {vegas})"
    if score.optimal:
        return f"The best score is {text}."
    why = Message("raise ", Option("effort")) if score.stopped is Stop.NODES else stop_text(score.stopped)
    return Message(f"The best score found is {text}; it is not proved best (", why, ").")
