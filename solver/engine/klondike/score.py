"""The most cards that can be got home from a Klondike position."""

from dataclasses import replace

from solver._native.klondike.optimal.score import ScoreSearch
from solver.engine.klondike.decide import encode, open_decider
from solver.engine.limits import Limits, Run
from solver.engine.lines import with_line
from solver.engine.result import Result, Stop, Verdict
from solver.games import Klondike

_FIRST_LOOK = 4000


def best_score(position: Klondike, limits: Limits) -> Result:
    run = Run(limits)
    search = ScoreSearch(encode(position))
    result = Result(position=position, verdict=Verdict.UNDECIDED)
    try:
        # A first look gives a limit something to report. The win search is far quicker at its own
        # question, but it may use only half of the limits, as it finds no line in a lost deal.
        if run.drive(search, _FIRST_LOOK) is Verdict.UNDECIDED:
            run.limits = replace(limits, time=limits.time / 2)
            result = open_decider(position).decide(run, nodes=limits.nodes and limits.nodes // 2)
            run.limits = limits
            if result.verdict is Verdict.UNWINNABLE:
                search.most = min(search.most, 51)
            if result.verdict is not Verdict.WINNABLE:
                run.drive(search)
    except KeyboardInterrupt:
        run.stopped = Stop.INTERRUPT
    if result.verdict is not Verdict.WINNABLE:
        result = with_line(result, search.line(), search.home)
    home, stopped = position.play(*result.moves).home, run.stopped
    if home >= search.most and stopped is not Stop.INTERRUPT:
        stopped = None
    verdict = Verdict.WINNABLE if home == 52 else Verdict.UNWINNABLE if search.most < 52 else result.verdict
    return replace(
        run.account(result), verdict=verdict, stopped=stopped, optimal=home >= search.most, home=home
    )


def can_reach(position: Klondike, home: int, run: Run, nodes: int) -> bool | None:
    """Whether a new search gets `home` cards home, or None if it is stopped first."""
    search = ScoreSearch(encode(position))
    if search.most < home:
        return False
    search.most = home
    run.drive(search, nodes)
    return True if search.home >= home else None if run.stopped else False
