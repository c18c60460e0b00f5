"""Side questions: searches with small budgets of their own, within the limits of one whole call.

The budgets are in nodes, so that the answers come soon and are the same on every run.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from solver.engine.base import Decider
from solver.engine.limits import Limits, Run
from solver.engine.result import Result, Stop, Verdict
from solver.games import Position
from solver.games.base import Move

FIRST_NODES, GROWTH = 4_000, 4
"""Questions that take turns start with this budget, and it grows so many times in each round."""

_MOMENT = 0.01
_RANKING = [Verdict.WINNABLE, Verdict.UNDECIDED, Verdict.UNWINNABLE]


class JudgedMove(NamedTuple):
    """A legal move, and the verdict on the position after it."""

    move: Move
    verdict: Verdict

    def to_json(self) -> dict[str, str]:
        return {"move": self.move, "verdict": self.verdict.value}


@contextmanager
def side_run(whole: Run, nodes: float) -> Iterator[Run]:
    """A run of at most `nodes`, and of no more than is left of `whole`, which is charged for it."""
    limits = whole.limits
    left = min(nodes, limits.node_limit - whole.nodes)
    run = Run(replace(limits, time=max(limits.time - whole.seconds, _MOMENT), nodes=max(int(left), 1)))
    yield run
    whole.nodes += run.nodes


def side_result(
    search: Callable[[Position, Limits], Result], position: Position, whole: Run, nodes: float
) -> Result:
    with side_run(whole, nodes) as run:
        result = search(position, run.limits).uninterrupted()
        run.nodes = result.nodes
    return result


def judge_moves(
    position: Position, decider: Decider[Position], run: Run, known: Mapping[Move, Verdict], nodes: float
) -> tuple[JudgedMove, ...]:
    """Every legal move's verdict: wins first, beginning with those already `known`, and losses last.

    The moves share `nodes`. They take turns, so that a hard one does not starve the others.
    """
    verdicts = dict(known) | {move: Verdict.UNDECIDED for move in position.legal_moves() if move not in known}
    waiting = {move: position.play(move) for move in verdicts if move not in known}
    last_node = run.nodes + nodes
    budget = FIRST_NODES
    while waiting and not run.is_spent and run.nodes + len(waiting) <= last_node:
        budget = int(min(budget, (last_node - run.nodes) / len(waiting)))
        for move, after in list(waiting.items()):
            result = decider.decide(run, after, budget)
            verdicts[move] = result.verdict
            if result.stopped is not Stop.NODES:
                del waiting[move]
        budget *= GROWTH
    return tuple(sorted(map(JudgedMove._make, verdicts.items()), key=lambda m: _RANKING.index(m.verdict)))
