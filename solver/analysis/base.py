"""What hints and analyses ask of each game, beyond the verdict."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from solver.analysis.reason import Reason, Wait
from solver.engine.base import Decider
from solver.engine.limits import Run
from solver.engine.result import Result, Verdict
from solver.errors import Message, Option
from solver.games import Position, Rules
from solver.games.base import Move, P, Step

Ask: TypeAlias = Callable[[Position], Result]
"""Decides a position, within the budget of one side question."""

UNDECIDED = Message("undecided; raise ", Option("effort"))


class Variant(NamedTuple):
    """The position's verdict under other rules."""

    rules: Rules
    verdict: Verdict


class Redeals(NamedTuple):
    """Proved bounds on the fewest further redeals that win."""

    at_least: int
    at_most: int


class WinNeeds(NamedTuple):
    """What a win cannot do without. `worry_back` is "yes", "no" or "undecided"; `lines` has it in words."""

    worry_back: str
    redeals: Redeals
    lines: list[str]


class Analyst(Protocol[P]):
    """A game's hints and reasons."""

    least_wins: tuple[int, int, int]
    """The simple player's fewest wins for a deal to be easy, medium and hard."""

    def plan_to_win(self, win: Result, decider: Decider[P], run: Run) -> tuple[Move, ...]:
        """Hints that follow the plans of a game one move at a time must never circle."""

    def plan_to_score(self, score: Result, run: Run) -> tuple[Move, ...]: ...

    def plan_to_look(self, shown: P, line: tuple[Move, ...], run: Run) -> tuple[Move, ...]:
        """`line` brings an unseen card into view."""

    def point(self, position: P, plan: Sequence[Move]) -> str:
        """What the first move of a plan is for."""

    def drawback(self, position: P, move: Move, plan: Sequence[Move]) -> str:
        """A sentence on what a move spoils, where the plan is better."""

    def as_known(self, start: P, position: P) -> P:
        """As `as_seen`, but without the cards that a player who began at `start` has yet to look at."""

    def is_free(self, position: P, move: Move) -> bool:
        """Whether a move only turns the stock, and turning on would come back to this position."""

    def landing(self, position: P, step: Step) -> str:
        """Where a card is put, such as "on 7H"."""

    def needs(self, position: P, win: Result, ask: Ask) -> WinNeeds | None: ...

    def easier_rules(self, position: P, ask: Ask) -> tuple[Variant, ...]: ...

    def reason(self, position: P, run: Run, effort: float) -> Reason: ...

    def waits(self, position: P) -> list[Wait]:
        """Every wait of one card for another that is not home."""
