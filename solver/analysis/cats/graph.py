"""Which card of Cats waits for which."""

from collections.abc import Iterator

from solver.analysis.graph import Place, covers
from solver.analysis.reason import Wait
from solver.games import Cats


def piles(position: Cats) -> list[Place]:
    return [Place(f"pile {number}", pile) for number, pile in enumerate(position.piles, 1)]


def waits(position: Cats) -> Iterator[Wait]:
    for pile in (*position.piles, position.waste, position.stock[::-1]):
        yield from covers(pile)
