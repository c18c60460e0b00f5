"""The searches of Cats in the Corner."""

from solver.engine.base import FairPlay, Scouting, Shortening, SimplePlay
from solver.engine.cats import decide
from solver.engine.limits import Limits
from solver.engine.result import Result
from solver.games import Cats


class CatsEngine:
    encode = staticmethod(decide.encode)
    open_decider = staticmethod(decide.open_decider)

    def best_score(self, position: Cats, limits: Limits) -> Result:
        from solver.engine.cats import score

        return score.best_score(position, limits)

    def shortening(self) -> Shortening[Cats]:
        from solver.engine.cats import shortest

        return shortest

    def fair(self) -> FairPlay[Cats]:
        from solver.engine.cats import fair

        return fair

    def simple(self) -> SimplePlay[Cats]:
        from solver.engine.cats import simple

        return simple

    def scouting(self) -> Scouting[Cats]:
        from solver.engine.cats import scout

        return scout
