from typing import final

from solver._native.core.position import Position
from solver._native.core.search import ProvingSearch

@final
class KlondikeProver(ProvingSearch):
    def __init__(self, position: Position) -> None: ...
    def proof(self) -> str | None: ...
