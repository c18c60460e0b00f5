"""Shorter wins at Cats: a better one by annealing, and the shortest."""

from typing import cast

from solver._native.cats.anneal import CatsAnnealer
from solver._native.cats.floor import CatsFloor
from solver.engine.cats.decide import encode
from solver.engine.codec import encode_moves
from solver.engine.limits import Run
from solver.engine.lines import Bracket, with_line
from solver.engine.result import Result, Verdict
from solver.games import Cats

_FIRST_TURN = 1 << 14


def fewest_moves(position: Cats, free_recycles: bool = False) -> int:
    return CatsFloor(encode(position)).floor


def close_in(run: Run, first: Result, best: Bracket) -> None:
    """Annealing lowers the length and the floor search raises the bound, in turns, until they meet."""
    start = encode(cast(Cats, first.position))
    annealer = CatsAnnealer(start, best.line)
    floor = CatsFloor(start)
    best.narrow(None, floor.floor)
    nodes = _FIRST_TURN
    while best.is_open and not run.is_spent:
        found = None
        try:
            annealer.floor = best.enough
            # Annealing seldom finds the very shortest line, so a proof gains little from it.
            run.drive(annealer, nodes // (8 if best.goal.shortest else 2))
            best.narrow(annealer.line())
            floor.length = best.to_beat
            if best.is_open and run.drive(floor, nodes) is Verdict.WINNABLE:
                found = floor.line()
        finally:
            best.narrow(found or annealer.line(), floor.floor)
        nodes += nodes // 2
    run.stopped = run.spent


def tidy(run: Run, result: Result, nodes: int) -> Result:
    if result.verdict is not Verdict.WINNABLE:
        return result
    position = cast(Cats, result.position)
    annealer = CatsAnnealer(encode(position), encode_moves(result.moves))
    annealer.floor = fewest_moves(position)
    run.drive(annealer, nodes)
    return with_line(result, annealer.line()) if annealer.length < len(result.moves) else result
