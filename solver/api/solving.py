"""Solving one position, and checking an answer without a search."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from solver.engine.goals import pursue
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Cancel, Limits, Progress, Run
from solver.engine.lines import Goal
from solver.engine.result import Result
from solver.errors import InputError, Option
from solver.games import Position, checked
from solver.games.arguments import check_switches, check_type
from solver.games.referee import Verification, judge

if TYPE_CHECKING:
    from solver.engine.proofs import ProofCheck


def solve(
    position: Position,
    *,
    shortest: bool = False,
    best_score: bool = False,
    shorten: bool = True,
    max_moves: int | None = None,
    free_recycles: bool = False,
    check: bool = False,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> Result:
    """Decide whether a position can be won, with every card known, and find a line that wins it.

    `shortest` asks for the fewest moves, and `best_score` for the most cards home. Otherwise
    `shorten` spends a moment on the first win found. With `max_moves`, only a win of at most so many
    moves counts. `free_recycles` leaves recycles out of that count, and out of the shortest win's.

    With `check`, a loss gets a `proof`, which the checker has accepted.

    After `time` seconds, at `memory` MiB, after `nodes` nodes or once `cancel` is set, the result is the
    best so far, and its `stopped` says why.

    Raises InputError for an impossible position, or one with unknown cards.
    """
    goal = Goal(
        shorten=shorten,
        shortest=shortest,
        best_score=best_score,
        max_moves=max_moves,
        free_recycles=free_recycles,
    )
    check_switches(check=check)
    limits = Limits(time, memory, nodes, cancel, progress)
    result = pursue(goal, checked(position), limits)
    if not check:
        return result
    from solver.engine.proofs import with_proof

    return with_proof(result, limits)


@overload
def verify(position: Position, moves: Iterable[str]) -> Verification: ...
@overload
def verify(
    position: Position,
    *,
    proof: Iterable[str],
    time: float = ...,
    memory: float = ...,
    cancel: Cancel | None = ...,
) -> "ProofCheck": ...
def verify(
    position: Position,
    moves: Iterable[str] | None = None,
    *,
    proof: Iterable[str] | None = None,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    cancel: Cancel | None = None,
) -> "Verification | ProofCheck":
    """Replay a line, and say whether it wins. An illegal move is part of the answer, not an error.

    Or check a `proof` that the position is lost, within the limits. It is the text, or an open text
    file. Raises InputError if that is not in the format of a proof.
    """
    limits = Limits(time, memory, cancel=cancel)
    if proof is None and moves is not None:
        return judge(checked(position), moves)
    if proof is None or moves is not None:
        raise InputError("verify needs ", Option("moves"), " or ", Option("proof"), ", and not both")
    from solver.engine.proofs import check_proof

    check_type("proof", proof, Iterable, "the text of a proof")
    return check_proof(checked(position), proof, Run(limits))
