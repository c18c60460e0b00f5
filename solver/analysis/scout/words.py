"""Scouting advice for someone with a phone in one hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solver.games import Position
from solver.games.base import Move
from solver.games.cards import RANK, SUIT, Card, count
from solver.games.layout import STOCK, WASTE, Place
from solver.games.unseen import is_fresh, whereabouts
from solver.games.words import Sentence, sentences

_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUITS = ("clubs", "diamonds", "hearts", "spades")


class Words(NamedTuple):
    """The parts of a reply, in the order in which they are said. A part that does not apply is empty.

    `landmark` is the part of `undo` that tells the table to go back to.
    """

    outlook: str
    undo: str
    restart: str
    moves: tuple[Sentence, ...]
    ask: str
    landmark: str

    @property
    def text(self) -> str:
        moves = (move.text for move in self.moves)
        return " ".join(
            filter(None, (self.outlook, self.undo, self.restart, self.undo and "Then:", *moves, self.ask))
        )

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "outlook": str(self.outlook),
            "moves": [move._asdict() for move in self.moves],
        }


def loss_text(deal: Position) -> str:
    whatever = f", whatever the {deal.unknown} unseen cards are" if deal.unknown else ""
    if is_fresh(deal):
        return f"This deal cannot be won{whatever}. That is proved, so you can stop."
    return f"It cannot be won from this table{whatever}. The deal may still be won: undo further, or restart."


def open_text(unseen: int, chance: float | None) -> str:
    text = f"{unseen} cards are still unseen."
    if chance is None:
        return text
    tenths = round(10 * chance)
    odds = {0: "less than 1", 10: "more than 9"}.get(tenths, f"about {tenths}")
    return f"{text} At a guess, {odds} in 10 such deals can be won."


def landmark_text(deal: Position, kept: Sequence[Move], undone: Move) -> str:
    """What tells a table from the next: the card that has just come back, or else the waste."""
    if not kept:
        return "the start" if is_fresh(deal) else "the table that you began with"
    table = deal.play(*kept)
    for card in (undone[:2], *table.waste[-1:]):
        if card in RANK:
            return f"where {_name(card)} was {whereabouts(table, card)}"
    return f"where the stock had {count(len(table.stock), 'card')}"


def _name(card: Card) -> str:
    return f"the {_RANKS.get(RANK[card], RANK[card])} of {_SUITS[SUIT[card]]}"


def restart_text(deal: Position, again: Sequence[Move]) -> str:
    more = " ".join(move.text for move in sentences(deal, again))
    return "Or, in fewer taps, restart the deal" + (f" and do this again: {more}" if again else ".")


def ask_text(places: Sequence[Place]) -> str:
    if not places:
        return ""
    pile = places[-1].pile
    if pile == STOCK:
        return "Tell me the next card."
    if pile != WASTE:
        return f"Tell me the card that turns up in column {pile}."
    if len(places) == 1:
        return "Tell me the card on top of the waste."
    return f"Tell me the {len(places)} new cards: the top one last, and ?? for any that you cannot see."
