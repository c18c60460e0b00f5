from typing import final

from solver._native.core.position import Position

@final
class Learner:
    def __init__(self, start: bytes, seed: int) -> None: ...
    @property
    def notes(self) -> bytearray: ...
    def play(self, rules: list[Position], games: int, rate: float) -> float: ...
