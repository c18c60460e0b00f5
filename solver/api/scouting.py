"""Winning a deal whose cards are not all known."""

from collections.abc import Iterable

from solver.analysis.scout import route
from solver.analysis.scout.result import Scouted
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Cancel, Limits, Progress, Run
from solver.games import Position, checked
from solver.games.base import Move, check_line


def scout(
    position: Position,
    moves: Iterable[Move] = (),
    *,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> Scouted:
    """Say what a player who can undo should do next, to win this very deal or to learn that it is lost.

    `position` is the earliest that they can go back to, with every card that they have seen and "??" for
    the rest. `moves` are those that stand on their table. While the verdict is "open", follow the advice,
    fill in the card that comes into view, and ask again.

    Raises InputError for an impossible position or an illegal move.
    """
    check_line(moves)
    return route.scout(checked(position), tuple(moves), Run(Limits(time, memory, nodes, cancel, progress)))
