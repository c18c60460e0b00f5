"""The searches of Cats in the Corner."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solver._native.cats.dfs import CatsSearch
from solver.engine.base import FairPlay, ProofChecker, Scouting, Shortening, SimplePlay
from solver.engine.cats import decide
from solver.engine.limits import Limits, Technique
from solver.engine.result import Result
from solver.games import Cats

if TYPE_CHECKING:
    from solver._native.core.search import ProvingSearch


class CatsEngine:
    encode = staticmethod(decide.encode)
    open_decider = staticmethod(decide.open_decider)

    def as_proved(self, position: Cats) -> Cats:
        return position

    def open_prover(self, root: Cats) -> "ProvingSearch":
        return CatsSearch(self.encode(root), Technique.ALL, proving=True)

    def open_checker(self, position: Cats, pulse: Callable[[int], None]) -> ProofChecker:
        from solver._native.check.cats_proof import Checker

        return Checker(position, pulse)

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
