"""Scouting advice for someone with a phone in one hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from solver.games import Position
from solver.games.base import Move
from solver.games.cards import RANK, SUIT, Card, count
from solver.games.layout import STOCK, WASTE, Place
from solver.games.unseen import whereabouts
from solver.games.words import Sentence

_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUITS = ("clubs", "diamonds", "hearts", "spades")


class Words(NamedTuple):
    """The parts of a reply, in the order in which they are said. A part that does not apply is empty."""

    outlook: str
    undo: str
    restart: str
    moves: tuple[Sentence, ...]
    ask: str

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


def win_text(length: int) -> str:
    return f"This deal can be won, in {count(length, 'more move')}." if length else "The game is won."


def loss_text(unseen: int) -> str:
    whatever = f", whatever the {unseen} unseen cards are" if unseen else ""
    return f"This deal cannot be won{whatever}. That is proved, so you can stop."


def open_text(unseen: int, chance: float | None) -> str:
    text = f"{unseen} cards are still unseen."
    if chance is None:
        return text
    tenths = round(10 * chance)
    odds = {0: "less than 1", 10: "more than 9"}.get(tenths, f"about {tenths}")
    return f"{text} At a guess, {odds} in 10 such deals can be won."


def undo_text(deal: Position, played: Sequence[Move], undo: int) -> str:
    if not undo:
        return ""
    kept = len(played) - undo
    back = f"where {_landmark(deal.play(*played[:kept]), played[kept])}" if kept else "the start"
    return f"Undo {count(undo, 'move')}, back to {back}."


def _landmark(table: Position, undone: Move) -> str:
    """What tells this table from the next: the card that has just come back, or else the waste."""
    for card in (undone[:2], *table.waste[-1:]):
        if card in RANK:
            return f"{_name(card)} was {whereabouts(table, card)}"
    return f"the stock had {count(len(table.stock), 'card')}"


def _name(card: Card) -> str:
    return f"the {_RANKS.get(RANK[card], RANK[card])} of {_SUITS[SUIT[card]]}"


def restart_text(again: Sequence[Move]) -> str:
    more = f", and play {' '.join(again)} again" if again else ""
    return f"Or, in fewer taps, restart the deal{more}."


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
