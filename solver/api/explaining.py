"""Why a deal is lost, and how hard it is."""

from solver.analysis import analyze as analyses
from solver.analysis.analyze import Analysis
from solver.analysis.grade import Grade, difficulty
from solver.engine.decide import decide
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Cancel, Limits, Progress
from solver.engine.result import Verdict
from solver.games import Position, checked
from solver.games.arguments import check_positive, refusal

_MOST_EFFORT = 1_000_000


def analyze(
    position: Position,
    *,
    effort: float = 1.0,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> Analysis:
    """For a lost position, the cards to blame, the best score and the easier rules that would win.

    For a winnable one, its grade, the first moves that lose, and what a win needs. `effort` scales how
    far each of these side questions is searched. A position with "??" gets a reason if it is lost
    however they are filled in, and is otherwise undecided.
    """
    check_positive("effort", effort)
    if effort > _MOST_EFFORT:
        raise refusal("effort", f"at most {_MOST_EFFORT:,}", effort)
    return analyses.analyze(checked(position), Limits(time, memory, nodes, cancel, progress), effort)


def grade(
    position: Position,
    *,
    time: float = DEFAULT_TIME,
    memory: float = DEFAULT_MEMORY,
    nodes: int | None = None,
    cancel: Cancel | None = None,
    progress: Progress | None = None,
) -> Grade | None:
    """The `difficulty` of `analyze`, alone: None unless the position is proved winnable."""
    result = decide(checked(position), Limits(time, memory, nodes, cancel, progress))
    return difficulty(position).grade if result.verdict is Verdict.WINNABLE else None
