"""The graph of which card waits for which."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

from solver.analysis.reason import Reason, Wait
from solver.games import Position, own
from solver.games.cards import RANK, SUIT, Card, card_of, cards_home

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[Card]"


class Place(NamedTuple):
    """A named pile. A stock is listed next card first, and any other pile bottom card first."""

    name: str
    cards: Sequence[Card]
    face_down: int = 0
    is_column: bool = False

    @property
    def title(self) -> str:
        return f"{self.name}, {'next card first' if self.name == 'stock' else 'top card last'}"


class Waiting(Protocol):
    """A game's `graph` module."""

    def piles(self, position: Any) -> list[Place]: ...

    def waits(self, position: Any) -> Iterator[Wait]:
        """Every wait but those for the card that goes home first."""


def places(position: Position) -> list[Place]:
    """The columns or piles, then the stock and the waste."""
    talon = Place("stock", position.stock, len(position.stock)), Place("waste", position.waste)
    return [*_waiting(position).piles(position), *talon]


def card_list(position: Position, cards: Collection[Card]) -> list[str]:
    """A line for each place that holds some of these cards."""
    kept = ((place.title, [card for card in place.cards if card in cards]) for place in places(position))
    return [f"- {title}: {' '.join(some)}" for title, some in kept if some]


def all_waits(position: Position) -> list[Wait]:
    """Every wait of one card for another that is not home."""
    home = cards_home(position.foundations)
    waits = (*_home_waits(position), *_waiting(position).waits(position))
    return [wait for wait in waits if wait.on not in home]


def waiting_graph(position: Position, reason: Reason | None = None) -> Graph:
    """A node for each card that is not home, and an edge to each card that it waits for.

    Nodes have `place`, `index` (from 1) and `face_up`, and edges have `why`, as in `Wait`. Both have
    `core`: whether the reason has a core, and relies on them.
    """
    import networkx as nx

    core = reason.cards if reason and reason.has_core(position) else ()
    graph: Graph = nx.DiGraph()
    for name, cards, down, _ in places(position):
        for index, card in enumerate(cards):
            graph.add_node(card, place=name, index=index + 1, face_up=index >= down, core=card in core)
    for card, on, why in all_waits(position):  # Of two reasons, the later stands.
        graph.add_edge(card, on, why=why, core=False)
    for card, on, why in reason.waits if reason else ():
        if card in graph and on in graph:
            graph.add_edge(card, on, why=why, core=True)
    return graph


def _home_waits(position: Position) -> Iterator[Wait]:
    for place in places(position):
        for card in place.cards:
            if RANK[card] > 1:
                yield Wait(card, card_of(RANK[card] - 1, SUIT[card]), "home")


def covers(pile: Sequence[Card]) -> Iterator[Wait]:
    return (Wait(under, over, "cover") for under, over in pairwise(pile))


def _waiting(position: Position) -> Waiting:
    module: Waiting = own("solver.analysis", position.game, "graph")
    return module
