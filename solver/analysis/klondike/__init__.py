"""Klondike's hints and reasons."""

from dataclasses import replace

from solver.analysis.klondike import plan, questions, words
from solver.analysis.reason import Reason, Wait
from solver.engine.limits import Run
from solver.games import Klondike
from solver.games.base import Move
from solver.games.cards import UNKNOWN
from solver.games.klondike.position import DRAW, RECYCLE, STOCK_SIZE


class KlondikeAnalyst:
    least_wins = (250, 100, 20)
    plan_to_win = staticmethod(plan.plan_to_win)
    plan_to_score = staticmethod(plan.plan_to_score)
    plan_to_look = staticmethod(plan.plan_to_look)
    point = staticmethod(words.point)
    drawback = staticmethod(words.drawback)
    landing = staticmethod(words.landing)
    needs = staticmethod(questions.needs)
    easier_rules = staticmethod(questions.easier_rules)

    def as_known(self, start: Klondike, position: Klondike) -> Klondike:
        """A stock that is given half-played has been looked at. A fresh one has not, until it is recycled."""
        seen, unread = position.as_seen(), len(start.stock) == STOCK_SIZE and not position.redeals_used
        return replace(seen, stock=(UNKNOWN,) * len(seen.stock)) if unread else seen

    def is_free(self, position: Klondike, move: Move) -> bool:
        whole_packets = len(position.waste) % position.rules.draw == 0
        return position.rules.redeals is None and (move == RECYCLE or (move == DRAW and whole_packets))

    def reason(self, position: Klondike, run: Run, effort: float) -> Reason:
        from solver.analysis.klondike.reason import reason  # A hint starts sooner without it.

        return reason(position, run, effort)

    def waits(self, position: Klondike) -> list[Wait]:
        from solver.analysis.klondike.core import waits

        return waits(position)
