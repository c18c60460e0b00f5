"""Each game's analyst."""

from typing import cast

from solver.analysis.base import Analyst
from solver.analysis.cats import CatsAnalyst
from solver.analysis.klondike import KlondikeAnalyst
from solver.games import Cats, Klondike
from solver.games.base import P

_KLONDIKE: Analyst[Klondike] = KlondikeAnalyst()
_CATS: Analyst[Cats] = CatsAnalyst()


def analyst_of(position: P) -> Analyst[P]:
    return cast("Analyst[P]", {"klondike": _KLONDIKE, "cats": _CATS}[position.game])
