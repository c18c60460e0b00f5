"""The hints and reasons of Cats in the Corner."""

from dataclasses import replace

from solver.analysis.base import Ask, Variant
from solver.analysis.cats import words
from solver.analysis.graph import all_waits, covers
from solver.analysis.reason import Reason, Wait
from solver.engine.base import Decider
from solver.engine.limits import Run
from solver.engine.result import Result
from solver.games import Cats, CatsRules
from solver.games.base import Move


class CatsAnalyst:
    least_wins = (250, 150, 80)
    point = staticmethod(words.point)
    drawback = staticmethod(words.drawback)
    landing = staticmethod(words.landing)

    def plan_to_win(self, win: Result, decider: Decider[Cats], run: Run) -> tuple[Move, ...]:
        """No move can be undone, so hints cannot circle, and any line will do as a plan."""
        return win.moves

    def plan_to_score(self, score: Result, run: Run) -> tuple[Move, ...]:
        return score.moves

    def plan_to_look(self, shown: Cats, line: tuple[Move, ...], run: Run) -> tuple[Move, ...]:
        return line

    def as_known(self, start: Cats, position: Cats) -> Cats:
        return position.as_seen()

    def is_free(self, position: Cats, move: Move) -> bool:
        return False

    def needs(self, position: Cats, win: Result, ask: Ask) -> None:
        """Cats has no rule that a win could do without."""

    def easier_rules(self, position: Cats, ask: Ask) -> tuple[Variant, ...]:
        """Neither gathering is the easier, so the other is tried."""
        other = CatsRules("top-first" if position.rules.gather == "bottom-first" else "bottom-first")
        return () if position.second_pass else (Variant(other, ask(replace(position, rules=other)).verdict),)

    def reason(self, position: Cats, run: Run, effort: float) -> Reason:
        from solver.analysis.cats.reason import reason  # A hint starts sooner without it.

        return reason(position, run, effort)

    def waits(self, position: Cats) -> list[Wait]:
        piles = (*position.piles, position.waste, position.stock[::-1])
        return all_waits(position, (wait for pile in piles for wait in covers(pile)))
