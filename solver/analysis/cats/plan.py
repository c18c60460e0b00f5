"""No move of Cats can be undone, so hints cannot circle, and any line will do as a plan."""

from solver.engine.decide import Decider
from solver.engine.limits import Run
from solver.engine.result import Result
from solver.games.base import Move


def plan_to_win(win: Result, decider: Decider, run: Run) -> tuple[Move, ...]:
    return win.moves


def plan_to_score(score: Result, run: Run) -> tuple[Move, ...]:
    return score.moves
