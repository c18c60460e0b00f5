"""What the shared code asks of a game's searches, and the parts that those have in common."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, TypeVar

from solver._native.core.position import Position as NativePosition
from solver.engine.codec import decode_moves
from solver.engine.limits import Limits, Run, Technique
from solver.engine.result import Result, Stop, Verdict
from solver.games import Position
from solver.games.base import Move, P, Step
from solver.games.referee import certify

if TYPE_CHECKING:
    from solver._native.core.search import DecidingSearch, ProvingSearch
    from solver.engine.lines import Bracket

SEEDS = 1 << 64
P_in = TypeVar("P_in", bound=Position, contravariant=True)


class Decider(Generic[P]):
    """Decides a position, or any that play can reach from it, sharing what it learns between them.

    The caller has checked the root.
    """

    def __init__(self, root: P, search: "DecidingSearch", encode: Callable[[P], NativePosition]) -> None:
        self.search = search
        self._root = self._aimed_at = root
        self._encode = encode

    def verdict(self, run: Run, position: P | None = None, nodes: int | None = None) -> Verdict:
        """The search's own word, to steer by: no line is built, so a win is not yet one to report."""
        position = position or self._root
        if position is not self._aimed_at:
            self.search.aim(self._encode(position))
            self._aimed_at = position
        return run.drive(self.search, nodes)

    def decide(self, run: Run, position: P | None = None, nodes: int | None = None) -> Result:
        """The verdict, within `nodes` if given. The result's counts are the run's so far."""
        position = position or self._root
        verdict = self.verdict(run, position, nodes)
        won = verdict is Verdict.WINNABLE
        moves, steps = self._certified(position, decode_moves(self.search.line())) if won else ((), ())
        return Result(
            position=position,
            verdict=verdict,
            moves=moves,
            steps=steps,
            nodes=run.nodes,
            seconds=run.seconds,
            memory=run.memory,
            stopped=run.stopped,
        )

    def _certified(self, position: P, moves: tuple[Move, ...]) -> tuple[tuple[Move, ...], tuple[Step, ...]]:
        return moves, certify(position, moves)


class RatedMove(NamedTuple):
    """A legal move, and the estimated chance of winning by playing it and then following the advice."""

    move: Move
    chance: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """What to play in `position`, which is what the adviser saw. `options` has every legal move, best first.

    `plan` is the best move and those that follow it, up to one that cannot be undone. It is empty
    when the game is won or nothing useful is left. `chance` is that of a win, and is 0 only if there is
    none. `stopped` is set if a limit cut the thinking short.
    """

    position: Position
    plan: tuple[Move, ...]
    options: tuple[RatedMove, ...]
    chance: float
    stopped: Stop | None = None

    @property
    def best(self) -> Move | None:
        return self.plan[0] if self.plan else None


class Comparison(NamedTuple):
    """The chances of winning after each of two moves, and the standard error of their difference."""

    first: float
    second: float
    error: float


def compared(
    chances: list[float], ones: Sequence[float], others: Sequence[float], doubt: float
) -> Comparison:
    """Two chances, with the error that follows from the two moves' results on each common guess.

    A few guesses may all agree by luck, so one more is counted, on which they differ by `doubt`. The chances
    are calibrated and the results are not, so the error is scaled to match.
    """
    leads = [one - other for one, other in zip(ones, others, strict=True)]
    mean, (first, second) = sum(leads) / len(leads), chances
    error = (sum((lead - mean) ** 2 for lead in leads) + doubt**2) ** 0.5 / len(leads)
    return Comparison(
        first, second, error * (abs((first - second) / mean) if mean and first != second else 1)
    )


class Shortening(Protocol[P_in]):
    """Shorter wins. The `result` or `first` that is passed in has a line from a position of this game."""

    def tidy(self, run: Run, result: Result, nodes: int) -> Result:
        """The result with a better line, if about so many nodes find one."""

    def fewest_moves(self, position: P_in, free_recycles: bool = False) -> int:
        """A bound that takes no search: no win is shorter."""

    def close_in(self, run: Run, first: Result, best: "Bracket") -> None:
        """Narrow an open bracket, until it closes or the run is stopped."""


class FairPlay(Protocol[P_in]):
    """The adviser, who is only ever shown what a player can know."""

    def advise(self, shown: P_in, run: Run, seed: int, effort: float, every_move: bool) -> Advice: ...

    def compare(
        self, shown: P_in, moves: tuple[Move, Move], run: Run, seed: int, effort: float
    ) -> Comparison: ...

    def sure_move(self, shown: P_in) -> Move | None: ...


class SimplePlay(Protocol[P_in]):
    """Players who do not look ahead. Grades rest on them, so they never change."""

    def wins_game(self, deal: P_in, seed: int, tips: bool) -> bool: ...

    def careless_wins(self, deal: P_in, games: int, seed: int) -> int: ...


class Scouting(Protocol[P_in]):
    """Each position has unseen cards, and none of them is in view."""

    def suggestion(self, position: P_in, run: Run) -> tuple[Move, ...]:
        """Moves that are worth trying first, if any. They may run on past an unseen card."""

    def look(self, position: P_in, run: Run, nodes: int | None) -> tuple[Verdict, tuple[Move, ...]]:
        """Whether any line brings an unseen card into view, and such a line, up to that card."""

    def is_hopeless(self, position: P_in, run: Run, nodes: int) -> bool:
        """Whether so many nodes prove the position lost even if the unseen cards could be had at will."""


class ProofChecker(Protocol):
    """The compiled form of the `Checker` in a game's proof.py."""

    def check(self, lines: Iterable[str]) -> str | None: ...


class Engine(Protocol[P]):
    """A game's searches. The parts are loaded when they are asked for, as start-up is most of a command."""

    def encode(self, position: P) -> NativePosition: ...

    def open_decider(self, root: P, techniques: Technique) -> Decider[P]: ...

    def as_proved(self, position: P) -> P:
        """The position itself or, if proofs ignore one of its rules, the same without that rule."""

    def open_prover(self, root: P) -> "ProvingSearch": ...

    def open_checker(self, position: P, pulse: Callable[[int], None]) -> ProofChecker: ...

    def best_score(self, position: P, limits: Limits) -> Result: ...

    def shortening(self) -> Shortening[P]: ...

    def fair(self) -> FairPlay[P]: ...

    def simple(self) -> SimplePlay[P]: ...

    def scouting(self) -> Scouting[P]: ...
