from typing import Self

from typing_extensions import disjoint_base

__pyx_capi__: dict[str, object]

@disjoint_base
class Network:
    def __new__(cls, packed: bytes) -> Self: ...
    @staticmethod
    def shape() -> tuple[int, int, int, int]: ...
