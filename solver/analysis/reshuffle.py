"""Deals that share a reason's core, for putting its claim to the test."""

from collections.abc import Collection
from random import Random

from solver.analysis.graph import places
from solver.errors import InputError
from solver.games import Position
from solver.games.cards import Card
from solver.games.unseen import renamed


def reshuffled(position: Position, kept: Collection[Card], rng: Random) -> Position | None:
    """The cards outside `kept` dealt anew into each other's places, or None if that broke a run."""
    others = [card for place in places(position) for card in place.cards if card not in kept]
    swap = dict(zip(others, rng.sample(others, len(others)), strict=True))
    other = renamed(position, lambda card: swap.get(card, card))
    try:
        other.check()
    except InputError:
        return None
    return other
