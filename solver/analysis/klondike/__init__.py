"""Klondike's hints and reasons."""

from solver.analysis.klondike import plan, questions, words
from solver.analysis.reason import Reason, Wait
from solver.engine.limits import Run
from solver.games import Klondike


class KlondikeAnalyst:
    least_wins = (250, 100, 20)
    plan_to_win = staticmethod(plan.plan_to_win)
    plan_to_score = staticmethod(plan.plan_to_score)
    point = staticmethod(words.point)
    landing = staticmethod(words.landing)
    needs = staticmethod(questions.needs)
    easier_rules = staticmethod(questions.easier_rules)

    def reason(self, position: Klondike, run: Run, effort: float) -> Reason:
        from solver.analysis.klondike.reason import reason  # A hint starts sooner without it.

        return reason(position, run, effort)

    def waits(self, position: Klondike) -> list[Wait]:
        from solver.analysis.klondike.core import waits

        return waits(position)
