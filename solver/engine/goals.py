"""What a user can ask of a position, and the searches that answer. Each is imported when it is needed."""

from solver.engine.limits import Limits, Technique
from solver.engine.lines import Goal
from solver.engine.result import Result
from solver.games import Position


def pursue(goal: Goal, position: Position, limits: Limits, techniques: Technique = Technique.ALL) -> Result:
    """The answer for a checked position. `techniques` applies to the search for a first win."""
    if goal.counts_moves:
        from solver.engine.optimal import shortest

        return shortest(position, limits, goal)
    if goal.best_score:
        from solver.engine.optimal import best_score

        return best_score(position, limits)
    from solver.engine.decide import decide

    result = decide(position, limits, techniques)
    if not goal.shorten:
        return result
    from solver.engine.optimal import shorten

    return shorten(result, limits)
