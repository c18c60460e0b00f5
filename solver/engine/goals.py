"""Pursues a goal: the first win found, a shorter one, the shortest, or the most cards home."""

import math
from dataclasses import replace

from solver.engine.codec import encode_moves, require_known
from solver.engine.decide import decide, engine_of, open_decider
from solver.engine.limits import Limits, Run, Technique
from solver.engine.lines import Bracket, Goal, with_line
from solver.engine.result import Result, Stop, Verdict
from solver.games import Position

NODES = 30_000
"""The budget for shortening. It is in nodes, so that the same input gives the same line."""
_FEWEST = Goal(shortest=True)


def shorten(result: Result, limits: Limits) -> Result:
    """A win with fewer moves, if a moment's search finds one. The limits count from the result's start."""
    if result.verdict is not Verdict.WINNABLE:
        return result
    run = Run(limits, after=result)
    return run.account(engine_of(result.position).shortening().tidy(run, result, NODES))


def best_score(position: Position, limits: Limits) -> Result:
    """The best line from a checked position. At a limit or Ctrl-C, the best so far, with `optimal` false."""
    require_known(position)
    engine = engine_of(position)
    result = engine.best_score(position, limits)
    # Tidying takes about 10 ms, and matters most when time has run out.
    run = Run(replace(limits, time=math.inf, progress=None), after=result)
    nodes = NODES if result.verdict is Verdict.WINNABLE else NODES // 2
    try:
        return run.account(engine.shortening().tidy(run, result, nodes)) if result.moves else result
    except KeyboardInterrupt:
        return replace(run.account(result), stopped=Stop.INTERRUPT)


def shortest(position: Position, limits: Limits, goal: Goal = _FEWEST) -> Result:
    """The shortest win from a checked position or, for `max_moves` alone, the first that is so short.

    At a limit or Ctrl-C it is the best so far, with `optimal` false and the proved `lower_bound`.
    A lost position has neither a line nor a bound.
    """
    run = Run(limits)
    engine = engine_of(position)
    result = Result(position=position, verdict=Verdict.UNDECIDED)
    best = Bracket(goal, [], 0)
    try:
        result = replace(open_decider(position).decide(run), free_recycles=goal.free_recycles)
        best.line = encode_moves(result.moves)
        if result.verdict is Verdict.WINNABLE and goal.shorten and not goal.shortest:
            tidied = engine.shortening().tidy(run, result, NODES)
            if tidied.length <= max(result.length, best.enough):
                best.line = encode_moves(tidied.moves)
        if result.verdict is Verdict.WINNABLE and best.is_open:
            engine.shortening().close_in(run, result, best)
    except KeyboardInterrupt:
        run.stopped = Stop.INTERRUPT

    result = replace(run.account(result), max_moves=goal.max_moves, free_recycles=goal.free_recycles)
    if result.verdict is Verdict.UNWINNABLE:
        return replace(result, optimal=False if goal.shortest else None)
    if best.line:
        result = with_line(result, best.line)
    bound = best.bound or engine.shortening().fewest_moves(position, goal.free_recycles)
    result = _held_to_budget(replace(result, lower_bound=bound))
    optimal = result.verdict is Verdict.WINNABLE and bound == result.length
    settled = optimal or result.verdict is Verdict.UNWINNABLE or (bool(result.moves) and not goal.shortest)
    return replace(
        result, stopped=None if settled else run.stopped, optimal=optimal if goal.shortest else None
    )


def _held_to_budget(result: Result) -> Result:
    if (most := result.max_moves) is None:
        return result
    if result.length > most:
        result = replace(result, verdict=Verdict.UNDECIDED, moves=(), steps=(), longer_win=result.length)
    return replace(result, verdict=Verdict.UNWINNABLE) if (result.lower_bound or 0) > most else result


def pursue(goal: Goal, position: Position, limits: Limits, techniques: Technique = Technique.ALL) -> Result:
    """The answer for a checked position. `techniques` applies to the search for a first win."""
    if goal.counts_moves:
        return shortest(position, limits, goal)
    if goal.best_score:
        return best_score(position, limits)
    result = decide(position, limits, techniques)
    return shorten(result, limits) if goal.shorten else result
