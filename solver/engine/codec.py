"""Positions and moves as the plain integers of the compiled core (see types.pxd)."""

from collections.abc import Iterable

from solver.errors import Command, InputError, Option
from solver.games import Position
from solver.games.base import Move
from solver.games.cards import DECK, RANK, UNKNOWN, Card, cards_home
from solver.games.cats import ORDERS

CODE = {card: 16 * "CDSH".index(card[1]) + RANK[card] - 1 for card in DECK} | {UNKNOWN: 255}
CARD = {code: card for card, code in CODE.items()}

_SPECIAL = 1024
_MOVE = {16 * CODE[card] + index: f"{card}-{to}" for card in DECK for index, to in enumerate("1234567fw")}
_MOVE |= dict(enumerate(["draw", "recycle", *(f"gather-{order}" for order in ORDERS)], _SPECIAL))
_MOVE_CODE = {move: code for code, move in _MOVE.items()}


def pack(cards: Iterable[Card]) -> bytes:
    return bytes(map(CODE.__getitem__, cards))


def pack_shared(position: Position) -> tuple[bytes, bytes, bytes]:
    """The stock, the waste and the cards that are home."""
    return pack(position.stock), pack(position.waste), pack(cards_home(position.foundations))


def require_known(position: Position) -> None:
    if position.unknown:
        raise InputError(
            f"{position.unknown} of the cards are unknown (??), so there is no one deal to solve; ",
            Command("scout"),
            " finds them out for a player who can undo, and ",
            Command("hint", Option("fair", True)),
            " advises without them",
        )


def decode_moves(codes: Iterable[int]) -> tuple[Move, ...]:
    return tuple(map(_MOVE.__getitem__, codes))


def encode_moves(moves: Iterable[Move]) -> list[int]:
    return [_MOVE_CODE[move] for move in moves]
