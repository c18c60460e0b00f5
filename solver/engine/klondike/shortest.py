"""Shorter lines at Klondike: a better one by beams, and the shortest by A*."""

from collections.abc import Collection
from dataclasses import replace
from typing import cast

from solver._native.core.astar import AStar
from solver._native.klondike.optimal.game import KlondikeGame
from solver.engine.codec import decode_moves, encode_moves, pack
from solver.engine.klondike.decide import encode
from solver.engine.limits import Run
from solver.engine.lines import NO_WORRY_BACK, Bracket, disputed, forbidding, relied_on, with_line
from solver.engine.result import Result, Stop, length_of
from solver.errors import Option
from solver.games import Klondike
from solver.games.cards import DECK, cards_home

_ANY_LENGTH = 1000
_KEPT_SHARES = (2, 3, 5, 10)
_TRIAL_NODES = 60_000  # Beams that better no line in this many nodes need help.


def native_game(position: Klondike, free_recycles: bool = False) -> KlondikeGame:
    return KlondikeGame(encode(position), pack(DECK), free_recycles=free_recycles)


def fewest_moves(position: Klondike, free_recycles: bool = False) -> int:
    return native_game(position, free_recycles).bound


def close_in(run: Run, first: Result, best: Bracket) -> None:
    def open_search() -> AStar:
        search = AStar(native_game(cast(Klondike, first.position), first.free_recycles), best.to_beat, True)
        search.enough = best.enough
        return search

    search = open_search()
    try:
        run.drive(search, _TRIAL_NODES)
        if run.stopped is not Stop.NODES or run.is_spent:
            return
        if search.length == first.length:  # The beams die in this deal, so a limit would find a poor line.
            best.narrow(encode_moves(tidy(run, first, _TRIAL_NODES // 2).moves), search.lower_bound)
            search = open_search()
        if best.is_open:
            run.drive(search)
    finally:
        best.narrow(search.line(), search.lower_bound)


def tidy(run: Run, result: Result, nodes: int) -> Result:
    """The result with a better line that gets the same cards home, if beams find one.

    A line that needs no disputed rule is preferred, even if it is longer; then one without worry-back.
    """
    position = cast(Klondike, result.position)
    goal = pack(cards_home(position.play(*result.moves).foundations))

    def redo(best: Result, kept: int, bans: Collection[Option], nodes: int, wary: bool = False) -> Result:
        """Try to better all but the first `kept` moves."""
        start = position.play(*best.moves[:kept])
        start = replace(start, rules=forbidding(start.rules, bans))
        any_will_do = any(ban in bans for ban in relied_on(position, best.moves))
        length = _ANY_LENGTH if any_will_do else length_of(best.moves[kept:], best.free_recycles)
        search = AStar(KlondikeGame(encode(start), goal, wary, best.free_recycles), length, False)
        run.drive(search, nodes)
        if (line := search.line()) is None:
            return best
        line = encode_moves(best.moves[:kept]) + line
        return with_line(best, line, max(position.play(*decode_moves(line)).home, len(goal)))

    def obeyed(best: Result) -> set[Option]:
        return set(disputed(position.rules)).difference(relied_on(position, best.moves))

    best = redo(result, 0, disputed(position.rules), nodes)
    bans = obeyed(result) | {NO_WORRY_BACK}
    if best is result and not bans.issuperset(disputed(position.rules)):
        best = redo(result, 0, bans, nodes)
    if best is result and run.stopped is Stop.NODES:
        # In a tight deal a beam may keep only lost states. Look harder for them, or start further on.
        best = redo(result, 0, bans, nodes // 2, wary=True)
    if best is result and run.stopped is Stop.NODES:
        for share in _KEPT_SHARES:
            best = redo(best, len(best.moves) // share, obeyed(best), nodes // 8)
    if best.uses_worry_back:
        best = redo(best, 0, obeyed(best), nodes // 2)
    return best
