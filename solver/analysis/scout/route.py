"""Chooses how far to go back, and what to play from there.

Only three things prove a deal lost: `is_hopeless`, the loss of every filling, and a complete search that
brings no unseen card into view. All else here is steering, which can cost moves but never a verdict.
Every open route ends at an unseen card, so a deal takes at most one reply for each card, and one more.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from solver.analysis.scout.guesses import NODES, Guess, MoveLine, guesses, is_exhaustive
from solver.analysis.scout.result import Pending, Scouted
from solver.engine.decide import engine_of
from solver.engine.limits import Run
from solver.engine.result import Verdict
from solver.games import Position
from solver.games.referee import certify
from solver.games.unseen import deduced, to_unseen, wanted

_ROUND, _MOVE = 8, 0.1
"""What a route and each of its moves cost, where undoing a move costs 1."""
_FOLLOWED, _STOPS, _IDEAS = 12, 3, 2
"""The most guesses that judge a route, places to go back to, and guesses whose wins are tried from each."""
_DOUBTFUL = 0.15
"""With less hope than this, the deal is played as one that is lost: by the cheapest way to any card."""
_GUESS_TIDYING, _LAST_TIDYING = 20_000, 30_000
_PROOF_NODES, _STEERING_NODES = 20_000, 100_000


class _Route(NamedTuple):
    """Go back until only the first `stop` moves stand on the table, and play `line`."""

    verdict: Verdict | Pending
    stop: int
    line: MoveLine = ()


def scout(deal: Position, played: MoveLine, run: Run) -> Scouted:
    """The advice for a checked deal. Raises IllegalMoveError."""
    deal = deduced(deal)
    deal.replay(played)
    search = _Scout(deal, played, run)
    verdict, stop, line = search.route()
    if verdict is Verdict.WINNABLE:
        certify(deal, played[:stop] + line)
    elif verdict is Pending.OPEN and run.limits.is_cancelled:
        verdict, stop, line = _Route(Verdict.UNDECIDED, len(played))
    return Scouted(
        deal=deal,
        played=played,
        verdict=verdict,
        undo=len(played) - stop,
        moves=line,
        chance=search.chance(verdict),
        stopped={Verdict.UNDECIDED: run.spent or run.stopped, Pending.OPEN: run.spent}.get(verdict),
        nodes=run.nodes,
        seconds=run.seconds,
    )


class _Scout:
    def __init__(self, deal: Position, played: MoveLine, run: Run) -> None:
        self._deal = deal
        self._played = played
        self._now = len(played)
        self._run = run
        self._game = engine_of(deal).scouting()
        self._guesses = guesses(deal, played, run)
        # The points to go back to, as numbers of moves. A table that shows an unnamed card is none.
        tables = accumulate(played, lambda table, move: table.play(move), initial=deal)
        self._stops = [size for size, table in enumerate(tables) if not wanted(table)]
        # A win is found sooner from the table, and is a win from the start too.
        last = max(self._stops, default=0)
        self._winners = [guess for guess in self._guesses if guess.wins(last) or guess.wins(0)]

    @property
    def _hope(self) -> float:
        """The share of guesses that can be won from the start, kept away from the 0 and 1 of a proof."""
        others = (guess for guess in self._guesses if guess not in self._winners)
        undecided = sum(guess.verdict(0) is Verdict.UNDECIDED for guess in others)
        return (len(self._winners) + (undecided + 1) / 2) / (len(self._guesses) + 1)

    def route(self) -> _Route:
        if not self._deal.unknown:
            return self._win(self._guesses[0])
        if self._now not in self._stops:
            return _Route(Pending.OPEN, self._now)
        if not self._winners and self._is_lost():
            return _Route(Verdict.UNWINNABLE, self._now)
        if (hopeful := self._hopeful()) is None:
            return self._look()
        if self._hope < _DOUBTFUL and (look := self._look()).line:
            return min(hopeful, look, key=lambda route: len(route.line) - route.stop)
        return hopeful

    def chance(self, verdict: Verdict | Pending) -> float | None:
        if verdict is Pending.OPEN and not self._run.is_spent:
            return self._hope
        return {Verdict.WINNABLE.value: 1.0, Verdict.UNWINNABLE.value: 0.0}.get(verdict)

    def _win(self, deal: Guess) -> _Route:
        stop = _latest(self._stops, lambda stop: deal.verdict(stop, (), _STEERING_NODES) is Verdict.WINNABLE)
        verdict, line = deal.win(stop, _LAST_TIDYING)
        return _Route(verdict, stop if verdict is Verdict.WINNABLE else self._now, line)

    def _hopeful(self) -> _Route | None:
        """The route that keeps the most guesses winnable for what it costs, if any keeps one."""
        # A guess that is merely too hard to decide is no reason to go back.
        judges = [guess for guess in self._winners if guess.verdict(self._now) is not Verdict.UNDECIDED]
        reach = {guess: _latest(self._stops, guess.wins) for guess in (judges or self._winners)[:_FOLLOWED]}

        def alive(stop: int) -> list[Guess]:
            return [guess for guess, last in reach.items() if last >= stop]

        def worth(stop: int, guesses: Sequence[Guess], line: MoveLine = ()) -> float:
            return len(guesses) / (_ROUND + self._now - stop + _MOVE * len(line))

        best, most = None, 0.0
        stops = sorted(set(reach.values()), key=lambda stop: (-worth(stop, alive(stop)), stop))
        for stop in stops[:_STOPS]:
            if worth(stop, alive(stop)) > most:
                for line, kept in self._ideas(stop, alive(stop)):
                    if worth(stop, kept, line) > most:
                        best, most = _Route(Pending.OPEN, stop, line), worth(stop, kept, line)
        return best

    def _ideas(self, stop: int, alive: list[Guess]) -> Iterator[tuple[MoveLine, list[Guess]]]:
        """Lines to an unseen card, each with the guesses that it keeps winnable.

        The game's suggestion comes first, and each move that shows a card at once. Then a guess that every
        line so far would lose gives its own.
        """
        table, losers = self._deal.play(*self._played[:stop]), list(alive)
        wins = (losers.pop(0).win(stop, _GUESS_TIDYING, 4 * NODES)[1] for _ in range(_IDEAS) if losers)
        at_once = ((move,) for move in table.legal_moves())
        for moves in chain([self._game.suggestion(table, self._run)], at_once, wins):
            if losers and (line := to_unseen(table, moves)):
                yield line, [guess for guess in alive if guess.wins(stop, line)]
                losers[:] = [guess for guess in losers if not guess.wins(stop, line)]

    def _is_lost(self) -> bool:
        if is_exhaustive(self._deal) and all(g.verdict(0) is Verdict.UNWINNABLE for g in self._guesses):
            return True
        return self._game.is_hopeless(self._deal, self._run, _PROOF_NODES)

    def _look(self) -> _Route:
        """The way to any unseen card that undoes least."""

        def look(stop: int, nodes: int | None = _STEERING_NODES) -> tuple[Verdict, MoveLine]:
            return self._game.look(self._deal.play(*self._played[:stop]), self._run, nodes)

        stop = _latest(self._stops, lambda stop: look(stop)[0] is Verdict.WINNABLE)
        verdict, moves = look(stop, None)
        if verdict is Verdict.WINNABLE:
            return _Route(Pending.OPEN, stop, moves)
        return _Route(verdict, self._now)


def _latest(stops: Sequence[int], holds: Callable[[int], bool]) -> int:
    """The last stop for which something holds that, once false, stays false; or else the first."""
    if holds(stops[-1]):
        return stops[-1]
    return stops[bisect_left(stops, True, 1, len(stops) - 1, key=lambda stop: not holds(stop)) - 1]
