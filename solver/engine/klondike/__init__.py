"""The searches of Klondike."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from solver.engine.base import FairPlay, ProofChecker, Scouting, Shortening, SimplePlay
from solver.engine.klondike import decide
from solver.engine.limits import Limits
from solver.engine.result import Result
from solver.games import Klondike

if TYPE_CHECKING:
    from solver._native.core.search import ProvingSearch


class KlondikeEngine:
    encode = staticmethod(decide.encode)
    open_decider = staticmethod(decide.open_decider)

    def as_proved(self, position: Klondike) -> Klondike:
        if position.rules.runs == "any":
            return position
        return position.under(replace(position.rules, runs="any"))

    def open_prover(self, root: Klondike) -> "ProvingSearch":
        from solver._native.klondike.prove.prover import KlondikeProver

        return KlondikeProver(self.encode(root))

    def open_checker(self, position: Klondike, pulse: Callable[[int], None]) -> ProofChecker:
        from solver._native.check.klondike_proof import Checker

        return Checker(position, pulse)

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
