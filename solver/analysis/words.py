"""A hinted move in a sentence, with its point. Nothing is said of a card that is given as "??"."""

from collections.abc import Sequence
from typing import Any, Protocol

from solver.games import Position, own
from solver.games.base import FOUNDATION, STOCK, WASTE, Move, Step
from solver.games.words import sentence

WON = "The game is won: every card is home."


class Wording(Protocol):
    """A game's `words` module."""

    def point(self, position: Any, plan: Sequence[Move]) -> str: ...

    def landing(self, position: Any, step: Step) -> str:
        """Where a card is put, such as "on 7H"."""


def explain(position: Position, plan: Sequence[Move]) -> str:
    """The first move of a legal plan, and what it is for. The later moves are what it leads up to."""
    return f"{sentence(position, plan[0]).removesuffix('.')}: {_wording(position).point(position, plan)}."


def label(position: Position, move: Move) -> str:
    """A few words on a legal move, for a list. They never name a hidden card."""
    (step,) = position.replay([move])[1]
    card = step.cards[0]
    if not move.startswith(card):
        return "turn the waste over" if (step.source, step.destination) == (WASTE, STOCK) else ""
    if step.destination == FOUNDATION:
        return f"{card} home"
    back = " back from home," if step.source == FOUNDATION else ""
    return f"{card}{back} {_wording(position).landing(position, step)}"


def _wording(position: Position) -> Wording:
    module: Wording = own("solver.analysis", position.game, "words")
    return module
