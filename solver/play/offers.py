"""Advice that a player can accept all at once: everything up to the next unseen card."""

from functools import partial
from typing import NamedTuple

from solver.analysis.fair import fair_hint
from solver.engine.limits import Limits
from solver.games import Position
from solver.games.base import Move
from solver.games.unseen import to_unseen


class Offer(NamedTuple):
    """Take back `undo` moves, and then play `moves`."""

    undo: int
    moves: tuple[Move, ...]


def fair_offer(shown: Position, limits: Limits, seed: int, effort: float) -> tuple[Offer, float]:
    """The fair hints, for as long as no new card could change them, and the chance of winning by them."""
    hint = partial(fair_hint, limits=limits, seed=seed, effort=effort, every_move=False)
    first = found = hint(shown)
    moves: list[Move] = []
    while found.plan:
        line = to_unseen(shown, found.plan)
        moves += line or found.plan
        if line or found.stopped:
            break
        shown = shown.play(*found.plan)
        found = hint(shown)
    return Offer(0, tuple(moves)), first.chance
