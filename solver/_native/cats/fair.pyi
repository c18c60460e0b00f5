from collections.abc import Sequence
from typing import final

from solver._native.core.position import Position
from solver._native.core.search import Search

@final
class CatsRace(Search):
    def __init__(
        self, position: Position, weights: Sequence[int], seed: int, fewest: int, most: int
    ) -> None: ...
    def standings(self) -> list[tuple[int, float]]: ...
    def trial(self, option: int, seed: int, laps: int) -> list[bool]: ...
