"""Shorter lines at Klondike: a better one by beams, and the shortest by A*."""

from collections.abc import Iterable
from typing import cast

from solver._native.core.astar import AStar
from solver._native.core.beam import Beams
from solver._native.klondike.optimal.game import KlondikeGame
from solver.engine.codec import decode_moves, encode_moves, pack
from solver.engine.klondike.decide import encode
from solver.engine.limits import Run
from solver.engine.lines import Bracket, disputed, forbidding, relied_on, with_line
from solver.engine.result import Result, Verdict
from solver.errors import Option
from solver.games import Klondike
from solver.games.cards import DECK, cards_home

_ANY_LENGTH = 1000
_KEPT_SHARES = (2, 3, 5, 10)
_WIDTH = 40  # Of the first beam. Half as wide makes lines about 1% longer.


def native_game(position: Klondike, free_recycles: bool = False) -> KlondikeGame:
    return KlondikeGame(encode(position), pack(DECK), free_recycles, rough=False)


def fewest_moves(position: Klondike, free_recycles: bool = False) -> int:
    return native_game(position, free_recycles).bound


def close_in(run: Run, first: Result, best: Bracket) -> None:
    search = AStar(native_game(cast(Klondike, first.position), first.free_recycles), best.to_beat, _WIDTH)
    search.enough = best.enough
    try:
        run.drive(search)
    finally:
        best.narrow(search.line(), search.lower_bound)


def tidy(run: Run, result: Result, nodes: int) -> Result:
    """The result with a better line that gets the same cards home, if beams find one.

    A line that needs no disputed rule is preferred, even if it is longer; then one without worry-back.
    """
    position = cast(Klondike, result.position)
    wins = result.verdict is Verdict.WINNABLE
    goal = pack(DECK if wins else cards_home(position.play(*result.moves).foundations))

    def redo(best: Result, kept: int, bans: Iterable[Option], nodes: int) -> Result | None:
        """The best line that beams find after the first `kept` moves, if any."""
        start = position.play(*best.moves[:kept]).under(forbidding(position.rules, bans))
        search = Beams(KlondikeGame(encode(start), goal, best.free_recycles, rough=wins), _ANY_LENGTH, _WIDTH)
        search.enough = _ANY_LENGTH if wins else 0  # The bound for a lesser goal needs wider beams.
        run.drive(search, nodes)
        if (line := search.line()) is None:
            return None
        line = encode_moves(best.moves[:kept]) + line
        return with_line(best, line, 52 if wins else max(position.play(*decode_moves(line)).home, len(goal)))

    bans = disputed(position.rules)
    found = redo(result, 0, bans, nodes)
    if found and found.length < result.length:
        return found
    needed = relied_on(position, result.moves)
    while needed and not found:
        bans.remove(needed.pop(0))
        found = redo(result, 0, bans, nodes // 2 if needed else nodes)
    if found:
        return found if needed or found.length < result.length else result
    for share in _KEPT_SHARES:  # In a tight deal a beam may keep only lost states, so start further on.
        found = redo(result, len(result.moves) // share, bans, nodes // 2)
        result = found if found and found.length < result.length else result
    return result
