from typing import final

from solver._native.core.beam import Beams

@final
class AStar(Beams): ...
