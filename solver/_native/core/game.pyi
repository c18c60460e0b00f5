from typing_extensions import disjoint_base

@disjoint_base
class Problem:
    @property
    def bound(self) -> int: ...
