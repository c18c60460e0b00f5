"""Each game's engine, and the first question for it: can this position be won?"""

from typing import cast

from solver._native.core.position import Position as NativePosition
from solver.engine.base import Decider, Engine
from solver.engine.codec import require_known
from solver.engine.limits import Limits, Run, Technique
from solver.engine.result import Result
from solver.games import Cats, Klondike, Position
from solver.games.base import P


def _klondike() -> Engine[Klondike]:
    from solver.engine.klondike import KlondikeEngine

    return KlondikeEngine()


def _cats() -> Engine[Cats]:
    from solver.engine.cats import CatsEngine

    return CatsEngine()


def engine_of(position: P) -> Engine[P]:
    return cast("Engine[P]", {"klondike": _klondike, "cats": _cats}[position.game]())


def encode(position: Position) -> NativePosition:
    return engine_of(position).encode(position)


def open_decider(root: P, techniques: Technique = Technique.ALL) -> Decider[P]:
    """A search of a checked position, and of any that play can reach from it."""
    require_known(root)
    return engine_of(root).open_decider(root, techniques)


def decide(position: Position, limits: Limits, techniques: Technique = Technique.ALL) -> Result:
    """The verdict on a checked position, with the first win found."""
    run = Run(limits)
    return open_decider(position, techniques).decide(run)
