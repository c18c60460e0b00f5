from collections.abc import Callable, Iterable
from typing import final

from solver.games import Cats

__all__ = ["Checker"]

@final
class Checker:
    def __init__(self, position: Cats, pulse: Callable[[int], None] = ...) -> None: ...
    def check(self, lines: Iterable[str]) -> str | None: ...
