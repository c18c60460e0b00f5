"""Solving one position."""

from solver.engine.goals import pursue
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Cancel, Limits, Progress
from solver.engine.lines import Goal
from solver.engine.result import Result
from solver.games import Position, checked


def solve(
    position: Position,
    *,
    shortest: bool = False,
    best_score: bool = False,
    shorten: bool = True,
    max_moves: int | None = None,
    free_recycles: bool = False,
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
    return pursue(goal, checked(position), Limits(time, memory, nodes, cancel, progress))
