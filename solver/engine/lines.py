"""What the searches for better lines share: the goal, the best so far, and the rules that are disputed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from solver.engine.codec import decode_moves
from solver.engine.result import Result, length_of
from solver.errors import IllegalMoveError, InputError, Option
from solver.games import Position, Rules
from solver.games.arguments import check_switches, check_whole
from solver.games.base import Move, R
from solver.games.referee import certify

NO_WORRY_BACK = Option("worry_back", False)
WHOLE_RUNS = Option("runs", "whole")
_MOST_MOVES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Goal:
    """The keywords of `solve` that choose a search. With none, it is the verdict and the first win found."""

    shortest: bool = False
    best_score: bool = False
    shorten: bool = False
    max_moves: int | None = None
    free_recycles: bool = False

    def __post_init__(self) -> None:
        check_switches(
            shortest=self.shortest,
            best_score=self.best_score,
            shorten=self.shorten,
            free_recycles=self.free_recycles,
        )
        if self.max_moves is not None:
            check_whole("max_moves", self.max_moves, 0, _MOST_MOVES)
        if self.counts_moves and self.best_score:
            other = Option("shortest" if self.shortest else "max_moves")
            raise InputError("ask for ", other, " or ", Option("best_score"), ", not both")
        if self.free_recycles and not self.counts_moves:
            raise InputError(
                Option("free_recycles"), " needs ", Option("max_moves"), " or ", Option("shortest")
            )

    @property
    def counts_moves(self) -> bool:
        return self.shortest or self.max_moves is not None

    @property
    def optimises(self) -> bool:
        """Whether results say if they are `optimal`."""
        return self.shortest or self.best_score


@dataclass(slots=True)
class Bracket:
    """The best line so far and the best lower bound, kept where Ctrl-C cannot lose them."""

    goal: Goal
    line: list[int]
    bound: int

    def count(self, line: list[int]) -> int:
        return length_of(decode_moves(line), self.goal.free_recycles)

    @property
    def to_beat(self) -> int:
        """Only a line of fewer moves than this is of use."""
        length, most = self.count(self.line), self.goal.max_moves
        return length if most is None else min(length, most + 1)

    @property
    def enough(self) -> int:
        """A line of so many moves ends the search."""
        most = self.goal.max_moves
        return self.bound if self.goal.shortest or most is None else most

    @property
    def is_open(self) -> bool:
        return self.bound < self.to_beat and self.count(self.line) > self.enough

    def narrow(self, line: list[int] | None, bound: int = 0) -> None:
        if line is not None and self.count(line) < self.count(self.line):
            self.line = line
        self.bound = max(self.bound, bound)


def with_line(result: Result, line: list[int], home: int = 52) -> Result:
    """The result with another line, which the referee must accept."""
    moves = decode_moves(line)
    return replace(result, moves=moves, steps=certify(result.position, moves, home))


def disputed(rules: Rules) -> list[Option]:
    """The options that would forbid moves which the default rules allow, but many books and apps do not."""
    chosen, default = rules.to_json(), type(rules)().to_json()
    return [
        ban
        for ban in (WHOLE_RUNS, NO_WORRY_BACK)
        if ban.name in chosen and chosen[ban.name] == default[ban.name]
    ]


def forbidding(rules: R, bans: Iterable[Option]) -> R:
    return rules.from_json(rules.to_json() | dict(bans))


def relied_on(position: Position, moves: Sequence[Move]) -> list[Option]:
    """Those of the `disputed` options under which this line would be illegal."""
    return [ban for ban in disputed(position.rules) if not _is_legal(position, moves, ban)]


def _is_legal(position: Position, moves: Sequence[Move], ban: Option) -> bool:
    try:
        position.under(forbidding(position.rules, [ban])).play(*moves)
    except IllegalMoveError:
        return False
    return True
