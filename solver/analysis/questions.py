"""What an analysis asks of each game, beyond the verdict."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

from solver.analysis.grade import Grade
from solver.analysis.reason import Reason
from solver.engine.limits import Run
from solver.engine.result import Result, Verdict
from solver.errors import Message, Option
from solver.games import Position, Rules, own

Ask: TypeAlias = Callable[[Position], Result]
"""Decides a position, within the budget of one side question."""

UNDECIDED = Message("undecided; raise ", Option("effort"))


class Variant(NamedTuple):
    """The position's verdict under other rules."""

    rules: Rules
    verdict: Verdict


class Needs(Protocol):
    """What a win cannot do without."""

    @property
    def lines(self) -> list[str]: ...

    def to_json(self) -> dict[str, Any]: ...


class Questions(Protocol):
    """A game's `questions` module. LEAST_WINS has the simple player's fewest wins for each grade."""

    LEAST_WINS: Mapping[Grade, int]

    def needs(self, position: Any, win: Result, ask: Ask) -> Needs | None: ...

    def easier_rules(self, position: Any, ask: Ask) -> tuple[Variant, ...]: ...


class Reasoning(Protocol):
    """A game's `reason` module."""

    def reason(self, position: Any, run: Run, effort: float) -> Reason: ...


def questions(position: Position) -> Questions:
    module: Questions = own("solver.analysis", position.game, "questions")
    return module


def reasoning(position: Position) -> Reasoning:
    module: Reasoning = own("solver.analysis", position.game, "reason")
    return module
