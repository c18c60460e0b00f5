from collections.abc import Callable
from enum import IntEnum
from typing import type_check_only

from typing_extensions import disjoint_base

from solver._native.core.position import Position

__pyx_capi__: dict[str, object]

class Outcome(IntEnum):
    UNKNOWN = 0
    WON = 1
    LOST = 2

class Stop(IntEnum):
    RUNNING = 0
    TOLD_TO_STOP = 1
    OUT_OF_NODES = 2
    OUT_OF_MEMORY = 3
    REFUSED_MEMORY = 4
    FAULT = 5

@disjoint_base
class Search:
    def run(self, go_on: Callable[[], bool], nodes: int, byte_limit: int) -> int: ...
    @property
    def nodes(self) -> int: ...
    @property
    def peak_bytes(self) -> int: ...
    @property
    def stop(self) -> int: ...
    @property
    def fault(self) -> bool: ...

@type_check_only
class DecidingSearch(Search):
    """What the search that decides either game adds."""

    def aim(self, position: Position) -> None: ...
    def line(self) -> list[int]: ...

@type_check_only
class ProvingSearch(Search):
    """A search that can write a proof of the loss that it has found."""

    def proof(self) -> str | None: ...
