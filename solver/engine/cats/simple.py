"""The simple players of Cats."""

from random import Random

from solver._native.cats.player import simple_wins
from solver.engine.cats.decide import encode
from solver.games import Cats
from solver.games.base import Move
from solver.games.cards import RANK


def wins_game(deal: Cats, seed: int, tips: bool) -> bool:
    """Whether random play, or play by the usual tips, wins. The referee plays every move."""
    rng = Random(f"cats {seed}")  # Not the stream that shuffled the deal of the same number.
    while moves := deal.as_seen().legal_moves():
        deal = deal.play(_choice(moves, rng, tips))
    return deal.is_won


def _choice(moves: list[Move], rng: Random, tips: bool) -> Move:
    """Home if it can be. The tips keep 2-4, 5-7, 8-10 and J-K apart, and gather the low cards first."""
    if moves[0].endswith("-f") or len(moves) == 1:
        return moves[0]
    if not tips:
        return moves[int(rng.random() * len(moves))]
    return moves[0] if moves[0].startswith("gather") else moves[(RANK[moves[0][:2]] - 2) // 3]


def careless_wins(deal: Cats, games: int, seed: int) -> int:
    """How many games of this deal are won by rules of thumb, with some slips and no peeking.

    The player lays 2-4, 5-7, 8-10 and J-K on a pile each, prefers to lay a card on the next higher one of
    its suit, and makes no move that would lose even if every unseen card could be had at will.
    """
    return simple_wins(encode(deal), games, seed)
