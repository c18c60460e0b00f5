"""Replays lines: each that a search finds, before anyone sees it, and those that users bring."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from solver.errors import IllegalMoveError, InternalError
from solver.games import GAMES, Position
from solver.games.base import Move, Report, Step, check_line, heading


def certify(position: Position, moves: Sequence[Move], home: int = 52) -> tuple[Step, ...]:
    """The steps of a line that is legal and ends with `home` cards home. Anything else is our fault."""
    try:
        end, steps = position.replay(moves)
    except IllegalMoveError as error:
        raise InternalError(f"the referee rejected the solver's line: {error}") from error
    if end.home != home:
        raise InternalError(f"the solver's line brings {end.home} cards home, not {home}")
    return steps


@dataclass(frozen=True, slots=True, kw_only=True)
class Verification(Report):
    """A line replayed from `position` to `end`. It stopped before move `illegal_at`, if that is set."""

    position: Position
    moves: tuple[Move, ...]
    end: Position
    illegal_at: int | None = None
    reason: str | None = None

    @property
    def won(self) -> bool:
        return self.end.is_won and self.illegal_at is None

    @property
    def home(self) -> int:
        return self.end.home

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def scores(self) -> list[dict[str, int]]:
        """The game's scores by name, at the start and after each legal move."""
        legal = self.moves[: self.illegal_at - 1] if self.illegal_at else self.moves
        return GAMES[self.position.game].scores(self.position, legal)

    def to_json(self) -> dict[str, Any]:
        report = heading(self.position.rules) | {"won": self.won, "home": self.home, "length": self.length}
        if self.illegal_at:
            report |= {"illegal_at": self.illegal_at, "reason": str(self.reason)}
        scores = self.scores
        return report | ({"score": scores[-1], "scores": scores} if scores[-1] else {})


def judge(position: Position, moves: Iterable[Move]) -> Verification:
    check_line(moves)
    line = tuple(moves)
    try:
        return Verification(position=position, moves=line, end=position.play(*line))
    except IllegalMoveError as error:
        end = position.play(*line[: error.number - 1])
        return Verification(
            position=position, moves=line, end=end, illegal_at=error.number, reason=error.reason
        )
