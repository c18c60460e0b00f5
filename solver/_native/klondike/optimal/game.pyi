from typing import final

from solver._native.core.game import Problem
from solver._native.core.position import Position

@final
class KlondikeGame(Problem):
    def __init__(
        self, position: Position, goal: bytes, free_recycles: bool, rough: bool, exact: bool = False
    ) -> None: ...
    def turns(self, start: int, end: int) -> int | None: ...
