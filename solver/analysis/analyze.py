"""Why a deal is lost, or how hard it is."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from solver.analysis.analysts import analyst_of
from solver.analysis.base import Variant, WinNeeds
from solver.analysis.grade import GAMES, Grade, difficulty
from solver.analysis.graph import Graph, places
from solver.analysis.reason import Reason, score_line
from solver.engine.decide import decide, engine_of, open_decider
from solver.engine.goals import best_score
from solver.engine.limits import Limits, Run
from solver.engine.result import Result, Stop, Verdict, stop_json
from solver.engine.side import JudgedMove, judge_moves, side_result
from solver.games import Position
from solver.games.base import Move, Report, heading
from solver.games.unseen import deduced

_QUESTION_NODES = 400_000
_SCORE_NODES = 1_500_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis(Report):
    """The four fields from `difficulty` are for a win, and the three from `reason` for a loss.

    With unseen cards, the verdict is "unwinnable" or "undecided", and a loss has only its `reason`.
    `stopped` names a limit that left the verdict, or some of the other answers, undecided.
    """

    position: Position
    verdict: Verdict
    stopped: Stop | None = None
    difficulty: Grade | None = None
    simple_wins: int = 0
    options: tuple[JudgedMove, ...] = ()
    needs: WinNeeds | None = None
    reason: Reason | None = None
    best_score: Result | None = None
    easier_rules: tuple[Variant, ...] = ()

    @property
    def losing_moves(self) -> tuple[Move, ...]:
        return tuple(move for move, verdict in self.options if verdict is Verdict.UNWINNABLE)

    def to_json(self) -> dict[str, Any]:
        report = heading(self.position.rules) | {"verdict": self.verdict.value} | stop_json(self.stopped)
        report |= {"reason": None, "difficulty": None}
        if self.difficulty:
            report |= {
                "difficulty": self.difficulty.value,
                "simple_win_rate": self.simple_wins / GAMES,
                "options": [option.to_json() for option in self.options],
                "losing_moves": list(self.losing_moves),
            }
        if needs := self.needs:
            report |= {"needs_worry_back": needs.worry_back, "redeals_needed": needs.redeals._asdict()}
        if reason := self.reason:
            score = self.best_score
            report |= {
                "reason": reason.to_json(),
                "best_score": score
                and {"home": score.home, "optimal": score.optimal, "moves": list(score.moves)},
                "easier_rules": [
                    {"rules": rules.to_json(), "verdict": verdict.value}
                    for rules, verdict in self.easier_rules
                ],
            }
            if reach := reason.reach:
                report |= {
                    "never_turned": list(reach.never_turned),
                    "never_reached": list(reach.never_reached),
                }
        return report


def analyze(position: Position, limits: Limits, effort: float = 1.0) -> Analysis:
    """Analyse a checked position. `effort` scales the budgets of the side questions."""
    run, position = Run(limits), deduced(position)
    if position.unknown:
        return _with_unseen(position, run, effort)
    decider = open_decider(position)
    result = decider.decide(run)
    analysis = Analysis(position=position, verdict=result.verdict, stopped=result.stopped)
    if result.verdict is Verdict.UNDECIDED:
        return analysis
    ask = partial(side_result, decide, whole=run, nodes=_QUESTION_NODES * effort)
    if result.verdict is Verdict.WINNABLE:
        known = dict.fromkeys(result.moves[:1], Verdict.WINNABLE)
        nodes = _QUESTION_NODES * effort * len(position.legal_moves())
        options = () if position.is_won else judge_moves(position, decider, run, known, nodes)
        del decider  # Its tables would count against the memory of the searches to come.
        grade, wins = difficulty(position)
        needs = analyst_of(position).needs(position, result, ask)
        return replace(
            analysis, difficulty=grade, simple_wins=wins, options=options, needs=needs, stopped=run.spent
        )
    del decider
    reason = analyst_of(position).reason(position, run, effort)
    score = side_result(best_score, position, run, _SCORE_NODES * effort)
    if not reason.core:
        reason = reason.followed_by([score_line(score)])
    easier = analyst_of(position).easier_rules(position, ask)
    return replace(analysis, reason=reason, best_score=score, easier_rules=easier, stopped=run.spent)


def _with_unseen(position: Position, run: Run, effort: float) -> Analysis:
    """Only a loss can be proved: one that holds however the unseen cards lie."""
    from solver.analysis.scout.route import scout

    hopeless = engine_of(position).scouting().is_hopeless(position, run, int(_QUESTION_NODES * effort))
    if not hopeless and scout(position, (), run).verdict is not Verdict.UNWINNABLE:
        return Analysis(position=position, verdict=Verdict.UNDECIDED, stopped=run.spent)
    reason = analyst_of(position).reason(position, run, effort)
    return Analysis(position=position, verdict=Verdict.UNWINNABLE, reason=reason, stopped=run.spent)


def waiting_graph(position: Position, reason: Reason | None = None) -> Graph:
    """A node for each card that is not home, and an edge to each card that it waits for.

    Nodes have `place`, `index` (from 1) and `face_up`, and edges have `why`, as in `Wait`. Both have
    `core`: whether the reason has a core, and relies on them.
    """
    import networkx as nx

    core = reason.cards if reason and reason.core else ()
    graph: Graph = nx.DiGraph()
    for name, cards, down, _ in places(position):
        for index, card in enumerate(cards):
            graph.add_node(card, place=name, index=index + 1, face_up=index >= down, core=card in core)
    for card, on, why in analyst_of(position).waits(position):  # Of two reasons, the later stands.
        graph.add_edge(card, on, why=why, core=False)
    for card, on, why in reason.waits if reason else ():
        if card in graph and on in graph:
            graph.add_edge(card, on, why=why, core=True)
    return graph
