"""The most cards that can be got home from a Cats position."""

from collections.abc import Iterable

from solver._native.cats.dfs import CatsSearch
from solver.engine.cats.decide import encode
from solver.engine.codec import decode_moves, pack, require_known
from solver.engine.limits import Limits, Run, Technique
from solver.engine.result import Result, Stop, Verdict
from solver.games import Cats
from solver.games.base import Move
from solver.games.cards import Card
from solver.games.referee import certify


def best_score(position: Cats, limits: Limits) -> Result:
    """The best line for a checked position. At a limit or Ctrl-C, the best so far, with `optimal` false."""
    require_known(position)
    run = Run(limits)
    search = CatsSearch(encode(position), Technique.ALL)
    verdict, optimal = Verdict.UNDECIDED, False
    best: tuple[int, tuple[Move, ...]] = (position.home, ())

    def reach(target: int) -> Verdict:
        nonlocal best
        search.settle_for(target)
        found = run.drive(search)
        if found is Verdict.WINNABLE:
            best = (search.home, decode_moves(search.line()))
        return found

    try:
        # Any line at all comes first, so that a limit finds something. Then most positions are won,
        # or soon proved lost; a lost one is improved until one card more is proved out of reach.
        if reach(0) is Verdict.WINNABLE:
            verdict = found = reach(52)
            while verdict is Verdict.UNWINNABLE and best[0] < 51:
                if (found := reach(best[0] + 1)) is not Verdict.WINNABLE:
                    break
            optimal = found is not Verdict.UNDECIDED
    except KeyboardInterrupt:
        run.stopped = Stop.INTERRUPT
    home, moves = best
    return Result(
        position=position,
        verdict=Verdict.WINNABLE if home == 52 else verdict,
        moves=moves,
        steps=certify(position, moves, home),
        nodes=run.nodes,
        seconds=run.seconds,
        memory=run.memory,
        stopped=None if home == 52 else run.stopped,
        optimal=optimal or home == 52,
        home=home,
    )


def best_try(position: Cats, run: Run, spared: Iterable[Card] = ()) -> tuple[int, tuple[Move, ...]]:
    """The most cards that the run finds a way to get home, and that game's moves to its very end.

    The `spared` cards go home as soon as their turn comes, wherever they lie, and have no moves.
    """
    search = _sparing(position, spared)
    home, line = 0, []
    while home < 52:
        search.settle_for(home + 1)
        if run.drive(search) is not Verdict.WINNABLE:
            break
        home, line = search.home, search.line(whole=True)
    return home, decode_moves(line)


def is_lost_sparing(position: Cats, run: Run, spared: Iterable[Card], nodes: int) -> bool:
    """Whether so many nodes prove the position lost even if the `spared` cards can be had at any time."""
    return run.drive(_sparing(position, spared), nodes) is Verdict.UNWINNABLE


def _sparing(position: Cats, spared: Iterable[Card]) -> CatsSearch:
    native = encode(position)
    search = CatsSearch(native, Technique.ALL)
    search.aim(native, pack(spared))
    return search
