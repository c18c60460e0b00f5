"""The graph of which card waits for which."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from solver.analysis.reason import Wait
from solver.games import Position, game_of
from solver.games.cards import RANK, SUIT, Card, card_of, cards_home

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[Card]"


class Heap(NamedTuple):
    """A named pile. A stock is listed next card first, and any other pile bottom card first."""

    name: str
    cards: Sequence[Card]
    face_down: int = 0
    is_column: bool = False

    @property
    def title(self) -> str:
        return f"{self.name}, {'next card first' if self.name == 'stock' else 'top card last'}"


def places(position: Position) -> list[Heap]:
    """The columns or piles, then the stock and the waste."""
    piles, noun = position.as_piles(), game_of(position).pile_noun
    numbered = [
        Heap(f"{noun} {name}", piles[name], piles.face_down.get(name, 0), is_column=name in piles.face_down)
        for name in game_of(position).numbered
    ]
    return [*numbered, Heap("stock", position.stock, len(position.stock)), Heap("waste", position.waste)]


def card_list(position: Position, cards: Collection[Card]) -> list[str]:
    """A line for each place that holds some of these cards."""
    kept = ((place.title, [card for card in place.cards if card in cards]) for place in places(position))
    return [f"- {title}: {' '.join(some)}" for title, some in kept if some]


def all_waits(position: Position, own: Iterable[Wait]) -> list[Wait]:
    """A game's `own` waits and those for the card that goes home first, less any for a card that is home."""
    home = cards_home(position.foundations)
    waits = (*_home_waits(position), *own)
    return [wait for wait in waits if wait.on not in home]


def _home_waits(position: Position) -> Iterator[Wait]:
    for place in places(position):
        for card in place.cards:
            if RANK[card] > 1:
                yield Wait(card, card_of(RANK[card] - 1, SUIT[card]), "home")


def covers(pile: Sequence[Card]) -> Iterator[Wait]:
    return (Wait(under, over, "cover") for under, over in pairwise(pile))
