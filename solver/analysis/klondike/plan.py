"""The way to Klondike's next step forward, chosen so that hints taken one at a time never circle.

A search's first move will not do as a hint: the search from the next position may undo it. So a hint
heads for a *step*, a move that lowers `work_left`. Other moves (draws, and shuffles that can be undone)
leave that number as it is, and the moves that would raise it are never hinted.

A plan is some such other moves and then a step, after which the game can still be won. Its cost is the sum
of its moves' costs, plus RETRY unless a short search finds that win: this puts off the hard questions.
Both parts depend only on the positions passed through, not on where the plan began, which is why the short
search must be a new one. So after the first move of a cheapest plan, the rest is still a plan, and a
cheaper one. Each hint therefore lowers (work left, cost of the cheapest plan), no position can recur, and
the game is won.

A winnable position always has a plan, since leaving out these moves never loses a win:
- Draws before a column or foundation move. The two touch different cards, so the draws can follow.
- Draws past the first time that a card shows. It shows again over the same cards, with no more redeals.
- Moving a whole column to an empty one, or anything to an empty column but the first.
- Where any part of a run may move: moving part of one onto a parent, unless the card uncovered can go
  home. As a parent, that card is no better than the twin that has just been covered, and it could have
  moved with the cards on it, so the move can wait until then.
- Taking back a card at most two ranks above the lowest foundation. Any card that it could hold is home or
  can go home, and so is any card that that one could hold. Without them a whole run is still whole.

In a lost game, a plan keeps the best score found in place of the win.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, cast

from solver.engine.base import Decider
from solver.engine.decide import open_decider
from solver.engine.klondike.score import can_reach
from solver.engine.limits import Run
from solver.engine.result import Result, Stop, Verdict
from solver.engine.side import GROWTH
from solver.games import Klondike
from solver.games.base import Move, Step, goes_home
from solver.games.cards import KING, RANK
from solver.games.klondike import DRAW, RECYCLE
from solver.games.layout import FOUNDATION, WASTE

# Costs. Those that lead up to a step must be above 0. Draws are cheap, as a player would rather turn the
# stock than rearrange the table; a step's own cost says which a player would look for first.
TURN, SHUFFLE, WORRY_BACK, RETRY = 1, 4, 8, 9
SETTLE, TURN_UP, GO_HOME, BUILD, CLEAR = 0, 1, 2, 3, 6

SHORT_SEARCH, FIRST_SCORE_BUDGET = 10_000, 2_500


class _Candidate(NamedTuple):
    """Table moves that lead to `table`; then either some turns of the stock, or a step to be proved."""

    table: Klondike
    moves: tuple[Move, ...]
    showing: int = 0
    attempt: int = 0  # For a step, from 1.


class _Showing(NamedTuple):
    """The turns of the stock that first bring a card to the top of the waste."""

    turns: tuple[Move, ...]
    position: Klondike


def work_left(position: Klondike) -> int:
    """Cards in the stock and waste, cards yet to leave where they were dealt, and cards not home for good.

    A column's bottom card does not count as dealt there if play could have put it there.
    """
    any_on_space = position.rules.spaces == "any"
    seated = sum(
        down + (down > 0 or not (any_on_space or RANK[column[0]] == KING))
        for column, down in zip(position.columns, position.face_down, strict=True)
        if column
    )
    settled = _settled(position) if position.rules.worry_back else position.home
    return len(position.stock) + len(position.waste) + seated + 52 - settled


def _settled(position: Klondike) -> int:
    ceiling = min(position.foundations) + 2
    return sum(min(height, ceiling) for height in position.foundations)


def _up_to_step(position: Klondike, line: Sequence[Move]) -> tuple[Move, ...]:
    """A line as far as its first step: the plan where a limit has left no better one."""
    work = work_left(position)
    for length, move in enumerate(line, 1):
        position = position.play(move)
        if work_left(position) < work:
            return tuple(line[:length])
    return tuple(line)


def plan_to_win(win: Result, decider: Decider[Klondike], run: Run) -> tuple[Move, ...]:
    position = cast(Klondike, win.position)
    return winning_plan(position, decider, run) or _up_to_step(position, win.moves)


def plan_to_score(score: Result, run: Run) -> tuple[Move, ...]:
    """The cheapest plan after which as many cards can still be got home."""
    position, home = cast(Klondike, score.position), score.home or 0

    def reaches(after: Klondike, attempt: int) -> bool | None:
        return can_reach(after, home, run, FIRST_SCORE_BUDGET * GROWTH ** (attempt - 1))

    return _cheapest_plan(position, home, reaches, run) or _up_to_step(position, score.moves)


def winning_plan(position: Klondike, decider: Decider[Klondike], run: Run) -> tuple[Move, ...]:
    """The cheapest plan from a winnable position, or nothing if a limit came first.

    `decider` may have seen other positions. That changes how soon it answers, but no plan's cost.
    """

    def wins(after: Klondike, attempt: int) -> bool | None:
        if attempt > 1:
            verdict = decider.decide(run, after).verdict
        elif (verdict := decider.verdict(run, after, SHORT_SEARCH)) is not Verdict.UNWINNABLE:
            verdict = open_decider(after).decide(run, nodes=SHORT_SEARCH).verdict
        return None if verdict is Verdict.UNDECIDED else verdict is Verdict.WINNABLE

    return _cheapest_plan(position, 52, wins, run)


def _cheapest_plan(
    position: Klondike,
    home: int,
    succeeds: Callable[[Klondike, int], bool | None],
    run: Run,
) -> tuple[Move, ...]:
    """Dijkstra's search. `succeeds` makes an attempt to judge a step, and gives None if it cannot."""
    showings = _showings(position)
    work = work_left(position)
    order = count()
    queue = [(0, next(order), _Candidate(position, ()))]
    seen = set()

    def push(cost: int, route: _Candidate) -> None:
        heappush(queue, (cost, next(order), route))

    while queue and not run.is_spent:
        cost, _, route = heappop(queue)
        table, moves, showing, attempt = route
        if attempt:
            if answer := succeeds(table, attempt):
                return moves
            if answer is None and run.stopped is Stop.NODES:
                push(cost + RETRY, route._replace(attempt=attempt + 1))
            continue
        if not showing:
            if table in seen:
                continue
            seen.add(table)
        turns, shown = showings[showing]
        before = replace(table, stock=shown.stock, waste=shown.waste, redeals_used=shown.redeals_used)
        for move, step, after in _worthwhile(before, waste_only=showing > 0):
            left = work_left(after)
            if left < work or after.home == home:
                step_route = _Candidate(after, (*moves, *turns, move), attempt=1)
                push(cost + (SETTLE if after.home == home else _step_cost(before, step, after)), step_route)
            elif left == work:
                shuffle_cost = WORRY_BACK if step.source == FOUNDATION else SHUFFLE
                push(cost + shuffle_cost, _Candidate(after, (*moves, move)))
        if showing + 1 < len(showings):
            more = len(showings[showing + 1].turns) - len(turns)
            push(cost + TURN * more, route._replace(showing=showing + 1))
    return ()


def _showings(position: Klondike) -> list[_Showing]:
    """The position itself, then each other card that turning can show, soonest first."""
    first = {len(position.waste): _Showing((), position)}
    passed = set()
    turns: tuple[Move, ...] = ()
    while len(position.waste) not in passed and (position.stock or (position.waste and position.may_recycle)):
        passed.add(len(position.waste))
        turns += (DRAW if position.stock else RECYCLE,)
        position = position.play(turns[-1])
        if position.waste:
            first.setdefault(len(position.waste), _Showing(turns, position))
    return list(first.values())


def _worthwhile(position: Klondike, waste_only: bool) -> Iterator[tuple[Move, Step, Klondike]]:
    """The card moves that a plan may use, each with what it does."""
    empty = [str(number) for number, column in enumerate(position.columns, 1) if not column]
    for move in position.legal_moves():
        if (
            move in (DRAW, RECYCLE)
            or move[-1] in empty[1:]
            or (waste_only and move[:2] != position.waste[-1])
        ):
            continue
        after, (step,) = position.replay([move])
        if step.source.isdigit() and step.destination != FOUNDATION:
            index = int(step.source) - 1
            left = after.columns[index]
            if not left and step.destination in empty:
                continue
            crosses = position.rules.runs == "any" and step.destination not in empty
            if (
                crosses
                and len(left) > position.face_down[index]
                and not goes_home(left[-1], after.foundations)
            ):
                continue
        yield move, step, after


def _step_cost(before: Klondike, step: Step, after: Klondike) -> int:
    if _settled(after) > _settled(before):
        return SETTLE
    if after.face_down != before.face_down:
        return TURN_UP
    if step.destination == FOUNDATION:
        return GO_HOME
    return BUILD if step.source == WASTE else CLEAR
