from typing_extensions import disjoint_base

from solver._native.core.position import Position
from solver._native.klondike.fair.network import Network

@disjoint_base
class Plan:
    @property
    def chance(self) -> float: ...
    @property
    def unseen(self) -> int: ...
    def play_outs(
        self, network: Network, seed: int, batch: int, count: int, horizon: int
    ) -> list[list[float]]: ...

@disjoint_base
class Planner:
    def __init__(self, position: Position) -> None: ...
    def plans(self, network: Network, budget: int, room: int) -> list[Plan]: ...
    def steps(self, plan: Plan) -> list[int]: ...
