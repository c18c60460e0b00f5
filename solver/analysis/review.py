"""Which move lost the game?"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf
from typing import Any

from solver.analysis.analysts import analyst_of
from solver.analysis.hint import OPTION_NODES
from solver.analysis.reason import Reason
from solver.analysis.words import explain
from solver.engine.base import Decider
from solver.engine.decide import open_decider
from solver.engine.goals import shortest
from solver.engine.limits import Limits, Run
from solver.engine.result import Result, Stop, Verdict, stop_json, stop_text
from solver.engine.side import FIRST_NODES, GROWTH, JudgedMove, judge_moves, side_result
from solver.errors import InputError, Message, Option
from solver.games import GAMES, Position
from solver.games.base import Move, Report, heading
from solver.games.cards import UNKNOWN, count
from solver.games.words import sentence

_SHORTEST_NODES, _REASON_EFFORT = 1_500_000, 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class Review(Report):
    """`positions` has the start and the position after each move.

    Those up to `last_winnable` are proved winnable, and those from `first_lost` on are proved lost; each
    is None if there is no such position. Any between are undecided, and `stopped` says why.
    Where one move is shown to have lost, `options` rates the moves there were and `plan` is the hint.
    `reason` is why the position after it, or else a start that could not be won, is lost. For a game that
    was won, `shortest` is the shortest win that was found from the start.
    """

    positions: tuple[Position, ...]
    moves: tuple[Move, ...]
    last_winnable: int | None
    first_lost: int | None
    options: tuple[JudgedMove, ...] = ()
    plan: tuple[Move, ...] = ()
    reason: Reason | None = None
    shortest: Result | None = None
    stopped: Stop | None = None
    nodes: int = 0
    seconds: float = 0.0

    @property
    def lost_at(self) -> int | None:
        """The number, from 1, of the move that was played in a winnable position and left a lost one."""
        return self.first_lost if self.first_lost and self.last_winnable == self.first_lost - 1 else None

    @property
    def move(self) -> Move | None:
        """The move that lost."""
        return self.moves[self.lost_at - 1] if self.lost_at else None

    @property
    def instead(self) -> tuple[Move, ...]:
        """The moves that would have kept the win, the hinted one first."""
        return tuple(move for move, verdict in self.options if verdict is Verdict.WINNABLE)

    @property
    def better(self) -> str | None:
        """The hint before the move that lost, in words."""
        return explain(self.positions[self.lost_at - 1], self.plan) if self.lost_at else None

    @property
    def text(self) -> str:
        played, low, high = len(self.moves), self.last_winnable, self.first_lost
        if self.lost_at:
            move = sentence(self.positions[self.lost_at - 1], self.moves[self.lost_at - 1])
            return f"Move {self.lost_at} of {played} lost the game: {move}"
        if high == 0:
            return "No move was to blame: the game was lost from the start."
        if self.positions[-1].is_won:
            return f"No move lost the game: it was won in {count(played, 'move')}.{self._against_shortest}"
        if low == played:
            return f"No move lost the game: after {count(played, 'move')} it can still be won."
        won = (
            "" if low is None else f" The game could be won {f'after move {low}' if low else 'at the start'}."
        )
        lost = "" if high is None else f" It was lost by move {high}."
        return Message("Undecided: ", stop_text(self.stopped), ".", won, lost)

    @property
    def _against_shortest(self) -> str:
        if not (win := self.shortest):
            return ""
        spare = len(self.moves) - win.length
        if spare <= 0:
            return f" No win is shorter{'' if win.optimal else f' than {win.lower_bound}'}."
        found = "" if win.optimal else " found"
        return f" The shortest win{found} takes {win.length}, which is {spare} fewer."

    @property
    def scores(self) -> list[dict[str, int]]:
        """The game's scores, by name, at the start and after each move."""
        return GAMES[self.positions[0].game].scores(self.positions[0], self.moves)

    def verdict_after(self, played: int) -> Verdict:
        if self.last_winnable is not None and played <= self.last_winnable:
            return Verdict.WINNABLE
        if self.first_lost is not None and played >= self.first_lost:
            return Verdict.UNWINNABLE
        return Verdict.UNDECIDED

    def to_json(self) -> dict[str, Any]:
        scores, win = self.scores, self.shortest
        short = win and {name: win.to_json()[name] for name in ("length", "optimal", "lower_bound", "moves")}
        return heading(self.positions[0].rules) | {
            "lost_at": self.lost_at,
            "move": self.move,
            "instead": list(self.instead),
            "plan": list(self.plan),
            "better": self.better,
            "options": [option.to_json() for option in self.options],
            "reason": self.reason and self.reason.to_json(),
            "shortest": short,
            "start_verdict": self.verdict_after(0).value,
            "verdict": self.verdict_after(len(self.moves)).value,
            "last_winnable": self.last_winnable,
            "first_lost": self.first_lost,
            "text": str(self.text),
            **({"score": scores[-1], "scores": scores} if scores[-1] else {}),
            **stop_json(self.stopped),
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
        }


def review(start: Position, moves: Sequence[Move], limits: Limits, *, thorough: bool = False) -> Review:
    """Review a game from a checked position. Raises IllegalMoveError."""
    if unknown := start.unknown:
        raise InputError(f"{unknown} of the cards are unknown ({UNKNOWN}), so add ", Option("fair", True))
    run = Run(limits)
    decider = open_decider(start)
    positions = positions_along(start, moves)
    win, low, high = bracket(positions, decider, run)
    stopped = None if low + 1 == high else run.spent or run.stopped
    plan: tuple[Move, ...] = ()
    options: tuple[JudgedMove, ...] = ()
    if win and not stopped and high < len(positions):
        plan = analyst_of(start).plan_to_win(win, decider, run)
        known = {plan[0]: Verdict.WINNABLE, moves[low]: Verdict.UNWINNABLE}
        options = judge_moves(positions[low], decider, run, known, inf if thorough else OPTION_NODES)
    del decider  # Its tables would count against the memory of the searches to come.
    lost = not stopped and high < len(positions)
    reason = analyst_of(start).reason(positions[high], run, _REASON_EFFORT) if lost else None
    nodes = inf if thorough else _SHORTEST_NODES
    short = side_result(shortest, start, run, nodes) if positions[-1].is_won else None
    return Review(
        positions=tuple(positions),
        moves=tuple(moves),
        last_winnable=low if win else None,
        first_lost=high if high < len(positions) else None,
        options=options,
        plan=plan,
        reason=reason,
        shortest=short if short and short.moves else None,
        stopped=stopped,
        nodes=run.nodes,
        seconds=run.seconds,
    )


def positions_along(start: Position, moves: Sequence[Move]) -> list[Position]:
    """The start, and the position after each move."""
    start.replay(moves)  # An illegal move is reported with its number in the whole line.
    return list(accumulate(moves, lambda position, move: position.play(move), initial=start))


def bracket(
    positions: Sequence[Position], decider: Decider[Position], run: Run
) -> tuple[Result | None, int, int]:
    """The last win found, its index, and the index of the first position proved lost.

    A win holds for every earlier position, and a loss for every later one, so the search is by halves.
    A hard position is put off until its neighbours have been tried: they may settle it.
    """
    win, low, high = None, -1, len(positions)
    budget = FIRST_NODES
    put_off: set[int] = set()
    while low + 1 < high:
        untried = [index for index in range(low + 1, high) if index not in put_off]
        if not untried:
            if run.stopped not in (None, Stop.NODES):  # A larger budget will not help.
                break
            put_off.clear()
            budget *= GROWTH
            continue
        index = untried[len(untried) // 2]
        result = decider.decide(run, positions[index], budget)
        if result.verdict is Verdict.WINNABLE:
            win, low = result, index
        elif result.verdict is Verdict.UNWINNABLE:
            high = index
        elif run.is_spent:
            break
        else:
            put_off.add(index)
    return win, low, high
