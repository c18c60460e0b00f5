"""Klondike's simple players."""

from solver._native.klondike.fair.simple import Manner, SimplePlayer
from solver._native.klondike.line.hops import expand
from solver.engine.base import SEEDS
from solver.engine.codec import decode_moves
from solver.engine.klondike.decide import encode
from solver.errors import InternalError
from solver.games import Klondike
from solver.games.base import Move


def wins_game(deal: Klondike, seed: int, tips: bool) -> bool:
    """Whether random play, or play by the usual tips, wins. The referee plays every move."""
    return moves_for(deal, _player(deal, seed).game(Manner.TIPS if tips else Manner.RANDOM))[1].is_won


def careless_wins(deal: Klondike, games: int, seed: int) -> int:
    """How many games a player wins who follows the tips, but overlooks each move one time in four."""
    return _player(deal, seed).wins(Manner.CARELESS, games)


def _player(deal: Klondike, seed: int) -> SimplePlayer:
    return SimplePlayer(encode(deal.as_seen()), encode(deal), seed % SEEDS)


def moves_for(position: Klondike, steps: list[int]) -> tuple[tuple[Move, ...], Klondike]:
    """The moves that take these steps, and the position in which the referee then is."""
    line = expand(encode(position), steps)
    if line is None:
        raise InternalError("a player's steps cannot be played on real piles")
    moves = decode_moves(line)
    return moves, position.play(*moves)
