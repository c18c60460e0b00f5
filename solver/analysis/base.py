"""What hints and analyses ask of each game, beyond the verdict."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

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


class WinNeeds(Protocol):
    """What a win cannot do without."""

    @property
    def lines(self) -> list[str]: ...

    def to_json(self) -> dict[str, Any]: ...


class Analyst(Protocol[P]):
    """A game's hints and reasons."""

    least_wins: tuple[int, int, int]
    """The simple player's fewest wins for a deal to be easy, medium and hard."""

    def plan_to_win(self, win: Result, decider: Decider[P], run: Run) -> tuple[Move, ...]:
        """Hints that follow the plans of a game one move at a time must never circle."""

    def plan_to_score(self, score: Result, run: Run) -> tuple[Move, ...]: ...

    def point(self, position: P, plan: Sequence[Move]) -> str:
        """What the first move of a plan is for."""

    def landing(self, position: P, step: Step) -> str:
        """Where a card is put, such as "on 7H"."""

    def needs(self, position: P, win: Result, ask: Ask) -> WinNeeds | None: ...

    def easier_rules(self, position: P, ask: Ask) -> tuple[Variant, ...]: ...

    def reason(self, position: P, run: Run, effort: float) -> Reason: ...

    def waits(self, position: P) -> list[Wait]:
        """Every wait of one card for another that is not home."""
