"""The standard and the Vegas score. docs/reference/rules.md cites the source of each table of points."""

from collections.abc import Iterable

from solver.games.base import Move, Step
from solver.games.klondike.position import Klondike
from solver.games.layout import FOUNDATION, STOCK, WASTE

_FREE_PASSES = 4
"""When more than one card is drawn."""


def scores(position: Klondike, moves: Iterable[Move]) -> list[dict[str, int]]:
    """Both scores at the start and after each move of a legal line. The standard one starts at 0."""
    standard = 0
    running = [{"standard": 0, "vegas": _vegas(position)}]
    for move in moves:
        after, (step,) = position.replay([move])
        turned_up = sum(position.face_down) - sum(after.face_down)
        standard = max(standard + _points(step, after) + 5 * turned_up, 0)
        running.append({"standard": standard, "vegas": _vegas(after)})
        position = after
    return running


def _vegas(position: Klondike) -> int:
    return 5 * position.home - 52


def _points(step: Step, after: Klondike) -> int:
    if step.destination == STOCK:
        return -100 if after.rules.draw == 1 else -20 * (after.redeals_used >= _FREE_PASSES)
    if step.destination == FOUNDATION:
        return 10
    return {WASTE: 5, FOUNDATION: -15}.get(step.source, 0)
