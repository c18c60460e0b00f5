"""A fresh deal as a list of cards."""

import re
from collections.abc import Sequence

from solver.errors import InputError
from solver.formats.layout import Found
from solver.formats.orders import ORDERS, order_note, other_orders
from solver.formats.peers import check_played
from solver.formats.text import Line, plain, uncommented
from solver.formats.tokens import MOST_CARDS, TOO_MANY, cards_in
from solver.games import GAMES, Position, game_named
from solver.games.cards import DECK, UNKNOWN, Card
from solver.games.game import Game
from solver.games.klondike import COLUMNS

_COLUMN_SIZES = list(range(1, COLUMNS + 1))


def read_deck(lines: Sequence[Line], game: str | None, format: str | None) -> Found:
    """`format` names the order of the cards. Without it they are taken as dealt, and a note says so."""
    rows = _rows(lines)
    cards = [card for row in rows for card in row]
    shown = _game_of(cards, game)
    if len(cards) != len(DECK):
        if format not in (None, "deck"):
            check_played(shown.name, f"the {format} format holds only")
        return Found(shown.position.from_deck(_completed(cards, shown.deck)))
    sizes = [len(row) for row in rows]
    if format is None and _COLUMN_SIZES in (sizes[:COLUMNS], sizes[-COLUMNS:]):
        raise InputError(
            "lines of 1 to 7 cards look like the seven columns, so name the order: ", other_orders()
        )
    dealt = ORDERS[format or "deck"].dealt(_completed(cards, shown.deck))
    return Found(shown.position.from_deck(dealt), notes=() if format else (order_note(),))


def _rows(lines: Sequence[Line]) -> list[tuple[Card, ...]]:
    lines = uncommented(lines)
    if lines[0].text.lstrip().startswith("["):
        lines = without_brackets(lines)
    rows, count = [], 0
    for line in lines:
        if row := cards_in(line):
            rows.append(row)
        if (count := count + len(row)) > MOST_CARDS:
            raise line.fault(0, TOO_MANY)
    if not rows:
        raise InputError("the input has no cards")
    return rows


def without_brackets(lines: Sequence[Line]) -> list[Line]:
    """The lines of a flat array, with its brackets blanked out."""
    first, *rest = lines
    *rest, last = Line(first.number, first.text.replace("[", " ", 1)), *rest
    if not last.text.endswith("]"):
        raise last.fault(len(last.text), "found the end of the input, expected ']'")
    return [Line(number, _unescaped(text)) for number, text in (*rest, (last.number, last.text[:-1]))]


def _unescaped(text: str) -> str:
    """JSON may spell a suit symbol as an escape."""
    return plain(re.sub(r"\\u([0-9A-Fa-f]{4})", lambda found: chr(int(found[1], 16)), text))


def _game_of(cards: Sequence[Card], asked: str | None) -> Game[Position]:
    """The game that the cards show. A faulty deck is judged as the game that it is nearest to."""
    for game in GAMES.values():
        if len(cards) == len(game.deck) and set(cards) <= {UNKNOWN, *game.deck}:
            return game
    if asked or len(cards) < 40:
        return game_named(asked)
    return min(
        GAMES.values(), key=lambda game: abs(len(game.deck) - len(cards)) + len(set(cards) - {*game.deck})
    )


def _completed(cards: list[Card], deck: Sequence[Card]) -> list[Card]:
    missing = set(deck).difference(cards)
    if cards.count(UNKNOWN) == len(missing) == 1:
        cards[cards.index(UNKNOWN)] = missing.pop()
    return cards
