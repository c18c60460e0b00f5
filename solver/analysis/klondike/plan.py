"""Klondike's next move, chosen so that hints taken one at a time never circle.

A search's first move will not do as a hint, as the search from the next position may undo it. So a hint is
the first move of the cheapest *plan*: some draws and shuffles, and then a *step*, a move that lowers
`work_left`, after which the goal can still be reached. docs/internals/advice.md proves that this ends.

The proof rests on one invariant, which any change here must keep: whether a plan counts, and what it costs,
depend only on the positions that it passes through. So a search with a budget must be a new one to accept a
step. One that has seen other positions may only reject it, by proving it lost.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, cast

from solver.engine.base import Decider
from solver.engine.decide import engine_of, open_decider
from solver.engine.klondike.score import can_reach
from solver.engine.limits import Run
from solver.engine.result import Result, Stop, Verdict
from solver.engine.side import GROWTH
from solver.games import Klondike, KlondikeRules
from solver.games.base import Move, Step, goes_home
from solver.games.cards import KING, RANK
from solver.games.klondike import DRAW, RECYCLE
from solver.games.layout import FOUNDATION, WASTE
from solver.games.unseen import wanted

# Costs. Those that lead up to a step must be above 0. Draws are cheap, as a player would rather turn the
# stock than rearrange the table; a step's own cost says which a player would look for first.
TURN, SHUFFLE, WORRY_BACK, RETRY = 1, 4, 8, 9
SETTLE, TURN_UP, GO_HOME, BUILD, CLEAR = 0, 1, 2, 3, 6

SHORT_SEARCH, FIRST_SCORE_BUDGET = 10_000, 2_500
STRICT_SEARCH, STRICT_PROOF = 50_000, 500_000
"""Under stricter rules: the budgets for a win after each step, and for proving that there is none at all."""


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

    plan = _cheapest_plan(position, position.rules, lambda after: after.home == home, reaches, run)
    return plan or _up_to_step(position, score.moves)


def plan_to_look(shown: Klondike, line: tuple[Move, ...], run: Run) -> tuple[Move, ...]:
    """The cheapest plan after which an unseen card can still be brought into view, as `line` does."""
    look = engine_of(shown).scouting().look

    def looks(after: Klondike, attempt: int) -> bool:
        return bool(wanted(after)) or look(after, run, None)[0] is Verdict.WINNABLE

    return _cheapest_plan(shown, shown.rules, lambda after: bool(wanted(after)), looks, run) or line


def winning_plan(position: Klondike, decider: Decider[Klondike], run: Run) -> tuple[Move, ...]:
    """The plan from a winnable position, or nothing if a limit came first.

    It heads for a win with no worry-back and no split run if it can, or else for one with only one of them.
    """
    rules = position.rules
    no_way_back = replace(rules, worry_back=False)
    for strict in dict.fromkeys(
        [replace(no_way_back, runs="whole"), no_way_back, replace(rules, runs="whole")]
    ):
        if strict != rules and (plan := _strict_plan(position, strict, run)):
            return plan

    def wins(after: Klondike, attempt: int) -> bool | None:
        verdict = (
            decider.decide(run, after).verdict if attempt > 1 else _anew(after, decider, run, SHORT_SEARCH)
        )
        return None if verdict is Verdict.UNDECIDED else verdict is Verdict.WINNABLE

    return _cheapest_plan(position, rules, lambda after: after.is_won, wins, run)


def _strict_plan(position: Klondike, rules: KlondikeRules, run: Run) -> tuple[Move, ...]:
    decider = open_decider(position.under(rules))
    if decider.verdict(run, nodes=STRICT_PROOF) is Verdict.UNWINNABLE:
        return ()

    def wins(after: Klondike, attempt: int) -> bool:
        return _anew(after.under(rules), decider, run, STRICT_SEARCH) is Verdict.WINNABLE

    return _cheapest_plan(position, rules, lambda after: after.is_won, wins, run)


def _anew(position: Klondike, decider: Decider[Klondike], run: Run, nodes: int) -> Verdict:
    """The verdict of a new search, unless `decider`, which knows the positions near by, soon finds a loss."""
    if decider.verdict(run, position, SHORT_SEARCH) is Verdict.UNWINNABLE:
        return Verdict.UNWINNABLE
    return open_decider(position).decide(run, nodes=nodes).verdict


def _cheapest_plan(
    position: Klondike,
    rules: KlondikeRules,
    arrived: Callable[[Klondike], bool],
    succeeds: Callable[[Klondike, int], bool | None],
    run: Run,
) -> tuple[Move, ...]:
    """Dijkstra's search over the moves that `rules` allow. Work is measured by the position's own rules.

    `succeeds` makes its nth attempt to judge where a step leads, and gives None if that needs another.
    """
    showings = showings_of(position)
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
        for move, step, after in _worthwhile(before, rules, waste_only=showing > 0):
            if arrived(after) or (left := work_left(after)) < work:
                step_route = _Candidate(after, (*moves, *turns, move), attempt=1)
                push(cost + (SETTLE if arrived(after) else _step_cost(before, step, after)), step_route)
            elif left == work:
                shuffle_cost = WORRY_BACK if step.source == FOUNDATION else SHUFFLE
                push(cost + shuffle_cost, _Candidate(after, (*moves, move)))
        if showing + 1 < len(showings):
            more = len(showings[showing + 1].turns) - len(turns)
            push(cost + TURN * more, route._replace(showing=showing + 1))
    return ()


def showings_of(position: Klondike) -> list[_Showing]:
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


def _worthwhile(
    position: Klondike, rules: KlondikeRules, waste_only: bool
) -> Iterator[tuple[Move, Step, Klondike]]:
    """The card moves that a plan may use, each with what it does. The others are dominated."""
    empty = [str(number) for number, column in enumerate(position.columns, 1) if not column]
    for move in position.under(rules).legal_moves():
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
            crosses = rules.runs == "any" and step.destination not in empty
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
