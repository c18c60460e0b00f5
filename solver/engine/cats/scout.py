"""Scouting in Cats in the Corner."""

from solver.engine.cats.fair import advise
from solver.engine.cats.score import is_lost_sparing
from solver.engine.limits import Run
from solver.engine.result import Verdict
from solver.games import Cats
from solver.games.base import Move
from solver.games.unseen import filled, missing, wanted


def suggestion(position: Cats, run: Run) -> tuple[Move, ...]:
    """The fair advice."""
    line: list[Move] = []
    while not wanted(position):
        line.append(advise(position.as_seen(), run, seed=0, effort=1.0, every_move=False).plan[0])
        position = position.play(line[-1])
    return tuple(line)


def look(position: Cats, run: Run, nodes: int | None) -> tuple[Verdict, tuple[Move, ...]]:
    """Any play goes through the whole stock."""
    return Verdict.WINNABLE, suggestion(position, run)


def is_hopeless(position: Cats, run: Run, nodes: int) -> bool:
    unseen = missing(position)
    return is_lost_sparing(filled(position, unseen), run, unseen, nodes)
