"""Cats: the best way to lay the piles, and what each of the 24 gatherings then brings home."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.engine.goals import best_score
from solver.engine.limits import Limits
from solver.engine.result import Result, Verdict
from solver.errors import Command, InputError
from solver.games import Cats, Position
from solver.games.base import Move, Report
from solver.games.cats import ORDERS
from solver.games.referee import certify


class Rating(NamedTuple):
    order: str
    home: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Redeal(Report):
    """`laid` is the table just before the gathering, and `laying` the moves that lead to it.

    `orders` are best first, ties ascending. `result` has the whole line through the best of them, and
    is `optimal` if no other way of laying the piles does better.
    """

    laid: Cats
    laying: tuple[Move, ...]
    orders: tuple[Rating, ...]
    result: Result

    @property
    def best(self) -> str:
        return self.orders[0].order

    def to_json(self) -> dict[str, Any]:
        return self.result.to_json() | {
            "laying": list(self.laying),
            "piles": [list(pile) for pile in self.laid.piles],
            "orders": [rating._asdict() for rating in self.orders],
            "best": self.best,
        }


def rate_gatherings(position: Position, limits: Limits) -> Redeal:
    """Rate the gatherings of a checked position. The limits bound the search for the best laying."""
    if not isinstance(position, Cats):
        raise InputError(f"only Cats in the Corner has piles to gather, and this is {position.game.title()}")
    if position.second_pass:
        raise InputError(
            "the piles have been gathered already; ", Command("solve"), " plays out the second pass"
        )
    search = best_score(position, limits if position.stock else Limits()).uninterrupted()
    laid, laying = _first_pass(position, search.moves)
    endings = {order: _second_pass(laid, order) for order in ORDERS}
    orders = sorted((Rating(order, home) for order, (home, _) in endings.items()), key=lambda r: -r.home)
    home, ending = endings[orders[0].order]
    result = Result(
        position=position,
        verdict=Verdict.WINNABLE if home == 52 else search.verdict,
        moves=laying + ending,
        steps=certify(position, laying + ending, home),
        nodes=search.nodes,
        seconds=search.seconds,
        memory=search.memory,
        stopped=None if home == 52 else search.stopped,
        optimal=search.optimal or home == 52,
        home=home,
    )
    return Redeal(laid=laid, laying=laying, orders=tuple(orders), result=result)


def _first_pass(position: Cats, line: tuple[Move, ...]) -> tuple[Cats, tuple[Move, ...]]:
    """Follow the line until it gathers. If it ends sooner, finish the pass in any way."""
    moves = []
    for move in line:
        if move.startswith("gather"):
            break
        moves.append(move)
    position = position.play(*moves)
    # Moves to the foundations are listed first, and gatherings last.
    while (legal := position.legal_moves()) and not legal[0].startswith("gather"):
        moves.append(legal[0])
        position = position.play(legal[0])
    return position, tuple(moves)


def _second_pass(laid: Cats, order: str) -> tuple[int, tuple[Move, ...]]:
    """The cards home after this gathering, and the moves. There is no choice left, so no search to limit."""
    if laid.is_won:
        return 52, ()
    gather = f"gather-{order}"
    result = best_score(laid.play(gather), Limits()).uninterrupted()
    return result.home or 0, (gather, *result.moves)
