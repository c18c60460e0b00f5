from typing import final

from solver._native.core.game import Game
from solver._native.core.position import Position

@final
class CatsGame(Game):
    def __init__(self, position: Position) -> None: ...
