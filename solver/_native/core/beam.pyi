from typing_extensions import disjoint_base

from solver._native.core.game import Problem
from solver._native.core.search import Search

@disjoint_base
class Beams(Search):
    enough: int
    def __init__(self, game: Problem, length: int, width: int) -> None: ...
    def line(self) -> list[int] | None: ...
    @property
    def length(self) -> int: ...
    @property
    def lower_bound(self) -> int: ...
