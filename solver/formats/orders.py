"""The names of the formats, and what no text shows: the order of a deal's cards, and of its suits."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from solver.errors import InputError, Message, Option
from solver.games.arguments import refusal
from solver.games.cards import DECK, Card, listed
from solver.games.klondike import COLUMNS, Klondike

_DEALT_TO = [column for row in range(COLUMNS) for column in range(row, COLUMNS)]
_BY_COLUMN = sorted(range(len(_DEALT_TO)), key=_DEALT_TO.__getitem__)
_STOCK = range(len(_DEALT_TO), len(DECK))


class Order(NamedTuple):
    """`places` has, for each card listed, its place in the deck as dealt."""

    words: str
    places: Sequence[int]

    def dealt(self, listed: Sequence[Card]) -> list[Card]:
        return [card for _, card in sorted(zip(self.places, listed, strict=True))]

    def listed(self, dealt: Sequence[Card]) -> list[Card]:
        return [dealt[place] for place in self.places[: len(dealt)]]


ORDERS = {
    "deck": Order("row by row, then the stock", range(len(DECK))),
    "columns": Order("column by column, then the stock", [*_BY_COLUMN, *_STOCK]),
    "minimal-klondike": Order("column by column, then the stock backwards", [*_BY_COLUMN, *_STOCK[::-1]]),
    "stock-first": Order("the stock backwards, then column by column", [*_STOCK[::-1], *_BY_COLUMN]),
}
DIGITS = {"digits": "CDHS", "ksolve": "CDSH"}
"""The suits 1 to 4 of a digit string."""
WRITABLE = (*ORDERS, "position", "solvitaire", "lonelybot", *DIGITS, "pysol")
FORMATS = (*WRITABLE, "klondike-solver", "sigoden", "kpatience")
NOTATIONS = ("patience", "klondike-solver", "ksolve", "minimal-klondike", "sigoden", "lonelybot")


def format_named(name: str | None) -> str | None:
    if name is not None and str(name).lower() not in FORMATS:
        raise refusal("format", f"one of {', '.join(FORMATS)}", name)
    return name and name.lower()


def check_notation(notation: str | None) -> None:
    if notation not in (None, *NOTATIONS):
        raise refusal("notation", listed(NOTATIONS, "or"), notation)


def check_played(game: str, *claim: str) -> None:
    """Other programs play only Klondike."""
    if game != Klondike.game:
        raise InputError(*claim, f" Klondike, not {game.title()}")


def other_orders() -> Message:
    named = [Message(Option("format", name), f" ({order.words})") for name, order in ORDERS.items()][1:]
    return Message(*(Message(each, ", ") for each in named[:-1]), "or ", named[-1])


@cache
def order_note() -> Message:
    assumed = Message(f"the cards were taken {ORDERS['deck'].words} (", Option("format", "deck"), ").")
    others = [Message(" " if name == "columns" else " or ", Option("format", name)) for name in ORDERS][1:]
    return Message(assumed, " For another order, add", *others, ".", kind="order-assumed")


def digits_note() -> Message:
    assumed = Message("the suits 1 to 4 were taken as C, D, H, S (", Option("format", "digits"), ").")
    other = Message(" For KSolve's C, D, S, H, add ", Option("format", "ksolve"), ".")
    return Message(assumed, other, kind="suits-assumed")
