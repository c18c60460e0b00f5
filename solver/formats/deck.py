"""A fresh deal as a list of cards."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from solver.errors import Message
from solver.formats.orders import ORDERS, check_played, order_note, other_orders
from solver.formats.stated import Found
from solver.formats.text import PADDING, Line, plain
from solver.formats.tokens import CARD, MOST_CARDS, TOO_MANY, cards_in
from solver.games import GAMES, Klondike, Position, game_named
from solver.games.cards import DECK, UNKNOWN, Card
from solver.games.game import Game
from solver.games.klondike import COLUMNS, STOCK_SIZE

_SIZES = list(range(1, COLUMNS + 1))
_ROWS = _SIZES[::-1]


def read_deck(lines: Sequence[Line], game: str | None, format: str | None) -> Found:
    """`format` names the order of the cards. Without it they are taken as dealt, and a note says so."""
    lines = [without_brackets(line) for line in lines]
    cards: list[Card] = []
    for line in lines:
        cards += cards_in(line)
        if len(cards) > MOST_CARDS:
            raise line.fault(0, TOO_MANY)
    shown = _game_of(cards, game)
    missing = set(shown.deck).difference(cards)
    if cards.count(UNKNOWN) == len(missing) == 1:
        cards[cards.index(UNKNOWN)] = missing.pop()
    if format == "deck" or len(cards) != len(DECK):
        if format not in (None, "deck"):
            check_played(shown.name, f"the {format} format holds only")
        return Found(shown.position.from_deck(cards))
    groupings = list(_groupings(lines))
    if format is None and groupings[0][:6] == _ROWS[:6]:
        groupings = []  # Lines of 7, 6, 5... cards are the rows as they are dealt.
    start = STOCK_SIZE if format == "stock-first" else 0
    sizes = next(filter(None, (_columns_at(start, each) for each in groupings)), None)
    margins = {len(line.text) - len(line.text.lstrip(PADDING)) for line in lines}
    hangs = len(margins) >= COLUMNS  # Its lines are rows, each set further in.
    if hangs or not (format and sizes):
        _refuse_columns(lines[0], groupings, readable=not hangs)
    if format is None:
        if [STOCK_SIZE, len(DECK) - STOCK_SIZE] in groupings:
            cause = "groups of 24 and 28 cards look as if the stock came first, so name the order: "
            raise lines[0].fault(None, Message(cause, other_orders(), kind="by-columns"))
        return Found(Klondike.from_deck(cards), notes=(order_note(),))
    columns = [tuple(cards[a:b]) for a, b in pairwise(accumulate(sizes or _SIZES, initial=start))]
    cards[start : start + sum(_SIZES)] = [card for column in sorted(columns, key=len) for card in column]
    deal = Klondike.from_deck(ORDERS[format].dealt(cards))
    return Found(replace(deal, columns=tuple(columns), face_down=tuple(len(each) - 1 for each in columns)))


def without_brackets(line: Line) -> Line:
    """A line of a JSON array, in which a suit's symbol may be spelled as an escape."""
    text = re.sub(r"\\u([0-9A-Fa-f]{4})", lambda found: chr(int(found[1], 16)), line.text)
    return Line(line.number, plain(text).replace("[", " ").replace("]", " "))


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


def _groupings(lines: Sequence[Line]) -> Iterator[list[int]]:
    """The sizes of the groups of cards: by lines, as each kind of gap parts or joins them, and by case."""
    breaks = ["\n" * min(below.number - line.number, 2) for line, below in pairwise(lines)]
    text = "".join(line.text + end for line, end in zip(lines, [*breaks, ""], strict=True))
    parts = re.split(rf"({CARD}|\?\??)", text)
    gaps = ["\n" * gap.count("\n") or gap for gap in parts[2:-1:2]]
    for kind in dict.fromkeys(["\n", *gaps]):
        yield _sizes(gap == kind or "\n" in gap for gap in gaps)
        yield _sizes(gap == kind for gap in gaps)
        yield _sizes(gap != kind for gap in gaps)
    # Capitals may mark the face-up cards, which end the columns. As dealt, they start the rows.
    if (by_case := _sizes(card.isupper() for card in parts[1:-2:2]))[1:7] != _ROWS[:6]:
        yield by_case


def _sizes(ends: Iterable[bool]) -> list[int]:
    places = [0, *(place for place, end in enumerate(ends, 1) if end), len(DECK)]
    return [after - before for before, after in pairwise(places)]


def _columns_at(start: int, sizes: list[int]) -> list[int] | None:
    """The sizes of the seven groups from this card on, if they are 1 to 7 in any order."""
    starts = list(accumulate(sizes, initial=0))
    seven = sizes[starts.index(start) :][:COLUMNS] if start in starts else []
    return seven if sorted(seven) == _SIZES else None


def _refuse_columns(first: Line, groupings: list[list[int]], readable: bool) -> None:
    """Columns show as groups whose sizes go by ones, be it one to a group or hanging down a sheet."""
    windows = (sorted(each[at : at + n]) for each in groupings for at in range(len(each) - 5) for n in (6, 7))
    if readable and any(_columns_at(start, sizes) for sizes in groupings for start in (0, STOCK_SIZE)):
        cause = "groups of 1 to 7 cards look like the seven columns, so name the order: "
        raise first.fault(None, Message(cause, other_orders(), kind="by-columns"))
    if any(window == list(range(window[0], window[0] + len(window))) for window in windows):
        cure = "give them as a position, with a line such as '2: (TC) QC' for each, and 'stock:' for the rest"
        raise first.fault(
            None, "the cards seem to be laid out in columns; ", Message(cure, kind="by-columns")
        )
