from typing import final

from solver._native.core.game import Problem
from solver._native.core.position import Position

@final
class CatsGame(Problem):
    def __init__(self, position: Position) -> None: ...
