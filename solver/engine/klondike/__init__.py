"""The searches of Klondike."""

from solver.engine.base import FairPlay, Scouting, Shortening, SimplePlay
from solver.engine.klondike import decide
from solver.engine.limits import Limits
from solver.engine.result import Result
from solver.games import Klondike


class KlondikeEngine:
    encode = staticmethod(decide.encode)
    open_decider = staticmethod(decide.open_decider)

    def best_score(self, position: Klondike, limits: Limits) -> Result:
        from solver.engine.klondike import score

        return score.best_score(position, limits)

    def shortening(self) -> Shortening[Klondike]:
        from solver.engine.klondike import shortest

        return shortest

    def fair(self) -> FairPlay[Klondike]:
        from solver.engine.klondike import fair

        return fair

    def simple(self) -> SimplePlay[Klondike]:
        from solver.engine.klondike import simple

        return simple

    def scouting(self) -> Scouting[Klondike]:
        from solver.engine.klondike import scout

        return scout
