"""The move to play, and what every legal move leads to, with all cards known."""

from dataclasses import dataclass, replace
from math import inf
from typing import Any

from solver.analysis.analysts import analyst_of
from solver.analysis.words import WON, explain
from solver.engine.decide import open_decider
from solver.engine.goals import best_score
from solver.engine.limits import Limits, Run
from solver.engine.result import Result, Stop, Verdict, stop_json, stop_text
from solver.engine.side import JudgedMove, judge_moves, side_result, side_run
from solver.errors import Message
from solver.games import Position
from solver.games.base import Move, Report, heading

OPTION_NODES = 3_000_000
"""What the options may cost together, unless the hint is thorough. The rest are left undecided."""
SCORE_NODES = 50_000
"""The budget for the best score of a lost position, and again for a plan that keeps it."""

_VERDICT_SHARE = 0.9


@dataclass(frozen=True, slots=True, kw_only=True)
class Hint(Report):
    """`plan` is the hinted move and those that it leads up to. It is empty if no move is worth playing.

    For a lost position, `score` is the best score found, and the plan follows its line.
    For an undecided one, the plan is only a move that is not known to lose.
    """

    position: Position
    verdict: Verdict
    plan: tuple[Move, ...]
    options: tuple[JudgedMove, ...]
    score: Result | None = None
    stopped: Stop | None = None
    nodes: int = 0
    seconds: float = 0.0

    @property
    def best(self) -> Move | None:
        return self.plan[0] if self.plan else None

    @property
    def text(self) -> str:
        """The move and its point, or why there is none."""
        return explain(self.position, self.plan) if self.plan else self.standing

    @property
    def standing(self) -> str:
        """Whether the game can be won, and so what kind of move is on offer."""
        if self.verdict is Verdict.WINNABLE:
            return WON if self.position.is_won else "You can still win."
        if self.score is None:
            return Message("Undecided: ", stop_text(self.stopped), ". This move is only a guess.")
        lost, home, proved = "This game cannot be won.", self.score.home, self.score.optimal
        if not self.options:
            return f"{lost} There is no move left."
        if not self.plan:
            return (
                f"{lost} {'No more cards can go' if proved else 'No way was found to get more cards'} home."
            )
        return f"{lost} {'The best you can do is' if proved else 'You can get at least'} {home} cards home."

    def to_json(self) -> dict[str, Any]:
        return heading(self.position.rules) | {
            "verdict": self.verdict.value,
            "best": self.best,
            "plan": list(self.plan),
            "text": str(self.text),
            "standing": str(self.standing),
            "options": [option.to_json() for option in self.options],
            **({"home": self.score.home, "optimal": self.score.optimal} if self.score else {}),
            **stop_json(self.stopped),
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
        }


def hint(position: Position, limits: Limits, *, thorough: bool = False) -> Hint:
    """The hint for a checked position. If `thorough`, hard options get all the time that is left."""
    # Some time is kept back: where the position is too hard, one of its options may still be an easy win.
    run = Run(replace(limits, time=limits.time * _VERDICT_SHARE))
    decider = open_decider(position)
    result = decider.decide(run)
    run.limits = limits
    if result.verdict is Verdict.UNWINNABLE:
        return _lost(position, run)
    plan = analyst_of(position).plan_to_win(result, decider, run) if result.moves else ()
    known = dict.fromkeys(plan[:1], Verdict.WINNABLE)
    options = judge_moves(position, decider, run, known, inf if thorough else OPTION_NODES)
    verdict: Verdict = result.verdict
    if verdict is Verdict.UNDECIDED:
        if all(option.verdict is Verdict.UNWINNABLE for option in options):
            return _lost(position, run)
        plan, verdict = (options[0].move,), options[0].verdict
    undecided = any(option.verdict is Verdict.UNDECIDED for option in options)
    return Hint(
        position=position,
        verdict=verdict,
        plan=plan,
        options=options,
        stopped=(result.stopped or run.spent or run.stopped or Stop.NODES) if undecided else None,
        nodes=run.nodes,
        seconds=run.seconds,
    )


def scoring_plan(position: Position, run: Run) -> tuple[tuple[Move, ...], Result]:
    """The plan that keeps the best score that a short search finds, and that score."""
    score = side_result(best_score, position, run, SCORE_NODES)
    if not score.moves:  # A limit may have come before the search saw even this much.
        homeward = [move for move in position.legal_moves() if position.play(move).home > position.home]
        return tuple(homeward[:1]), score
    with side_run(run, SCORE_NODES) as side:
        return analyst_of(position).plan_to_score(score, side), score


def _lost(position: Position, run: Run) -> Hint:
    plan, score = scoring_plan(position, run)
    return Hint(
        position=position,
        verdict=Verdict.UNWINNABLE,
        plan=plan,
        options=tuple(JudgedMove(move, Verdict.UNWINNABLE) for move in position.legal_moves()),
        score=score,
        nodes=run.nodes,
        seconds=run.seconds,
    )
