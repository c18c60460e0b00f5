from typing import Self, final

@final
class Tree:
    def __new__(cls, room: int) -> Self: ...
