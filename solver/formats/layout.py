"""What every reader of a position finds."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.errors import InputError
from solver.formats.stated.statements import Statement
from solver.formats.tokens import SUIT_NAMES
from solver.games import Position
from solver.games.base import Move
from solver.games.cards import RANK, SUIT, SUITS, UNKNOWN, Card, card_of


class Found(NamedTuple):
    """A position as it was read: unchecked, and with its rules still to be settled.

    `played` are the moves of a saved game. `preset` names the rules of the program that it came from.
    """

    position: Position
    stated: tuple[Statement, ...] = ()
    notes: tuple[str, ...] = ()
    played: tuple[Move, ...] = ()
    preset: str | None = None


def heights_of(cards: Sequence[Card], *, tops: bool = False) -> tuple[int, ...]:
    """The foundations that hold these cards. With `tops`, a suit may be given by its top card alone."""
    if UNKNOWN in cards:
        raise InputError(f"the foundations are face up, so they cannot hold {UNKNOWN}")
    heights = []
    for suit in range(len(SUITS)):
        ranks = sorted(RANK[card] for card in cards if SUIT[card] == suit)
        for wanted, rank in enumerate([] if tops and len(ranks) == 1 else ranks, 1):
            if rank != wanted:
                fault = "twice" if rank < wanted else f"but not {card_of(wanted, suit)}, which leaves a gap"
                raise InputError(f"the {SUIT_NAMES[suit]} foundation has {card_of(rank, suit)} {fault}")
        heights.append(max(ranks, default=0))
    return tuple(heights)
