"""Cards as people type them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from solver.errors import Message
from solver.formats.text import MANY, PADDING, Line, content, numbered, plain_text, quoted
from solver.games import GAMES
from solver.games.cards import RANK, SUITS, UNKNOWN, Card, card_of

SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = tuple("ace two three four five six seven eight nine ten jack queen king".split())  # noqa: SIM905
_SYMBOLS = "♣♦♥♠♧♢♡♤❤"
_SPELLING = str.maketrans(_SYMBOLS, SUITS * 2 + "H", " ")
_RANK = "(?:10|[2-9ATJQKatjqk])"
_RANK_FIRST = f"(?:{_RANK}|0)(?:[CDHScdhs]| ?[{_SYMBOLS}])"
_WORDS = f"(?ai:(?:{'|'.join(SUIT_NAMES)})[ ,;\t](?:{'|'.join(RANK_NAMES)}))"
_SUIT_FIRST = f"(?:{_WORDS}|(?:[CDHScdhs]|[{_SYMBOLS}] ?){_RANK})"
CARD = f"{_RANK_FIRST}|{_SUIT_FIRST}"
"""The pattern of a card. No letter is both a rank and a suit, so joined cards split in only one way."""
A_CARD = "a card such as 7H, TS or 10♠"
MOST_CARDS = 78
"""Up to this many, a message names each extra card."""
TOO_MANY = Message(f"found over {MOST_CARDS} cards, too many for one deal", MANY)

DECK_GAMES = {len(game.deck): game for game in GAMES.values()}
_DECKS = {size: set(game.deck) for size, game in DECK_GAMES.items()}
_GAP = f"[{PADDING}]"
_CLOSERS = {"(": ")", "<": ">"}


class Token(NamedTuple):
    """A card, where it starts in its line, and whether it is in brackets."""

    card: Card
    column: int
    face_down: bool


def card_named(spelling: str) -> Card:
    """The card for text that matches CARD, or is "??" or "?"."""
    if spelling in RANK:
        return spelling
    if spelling.startswith("?"):
        return UNKNOWN
    if len(spelling) > 5:
        suit, rank = re.split(_GAP, spelling.lower())
        return card_of(RANK_NAMES.index(rank) + 1, SUIT_NAMES.index(suit))
    name = spelling.upper().translate(_SPELLING).replace("10", "T").replace("0", "T")
    return name[::-1] if name[0] in SUITS else name


def scan(line: Line, start: int = 0, end: int | None = None, *, brackets: bool = False) -> Iterator[Token]:
    """The cards in a line. With `brackets`, those within ( ) or < > are face down."""
    text = line.text[:end]
    closer, word, count = "", start, 0
    for found in re.compile(rf"({CARD}|\?\??)|({_GAP}+)|.").finditer(text, start):
        if found[1]:
            if (count := count + 1) > MOST_CARDS:
                raise line.fault(found.start(), TOO_MANY)
            yield Token(card_named(found[1]), found.start(), bool(closer))
            continue
        if brackets and not closer and found[0] in _CLOSERS:
            closer = _CLOSERS[found[0]]
        elif found[0] == closer:
            closer = ""
        elif found[0] == "(" and not closer:
            raise line.expected(found.start(), f"{A_CARD}; only a position's columns mark face-down cards")
        elif not found[2]:
            # Quote a short word whole, but point into a long run of joined cards.
            raise line.expected(word if found.start() - word < 4 else found.start(), A_CARD)
        word = found.end()
    if closer:
        raise line.fault(len(text), f"found the end of the line, expected {quoted(closer)}")


def cards_in(line: Line, start: int = 0, end: int | None = None) -> tuple[Card, ...]:
    return tuple(token.card for token in scan(line, start, end))


def plain_deck(text: str) -> list[Card] | None:
    """The short cut for a faultless deck line as we write it."""
    cards = text.strip(" \r\n").split(" ") if len(text) <= 400 else []
    return cards if len(cards) in DECK_GAMES and set(cards) == _DECKS[len(cards)] else None


def read_cards(text: str) -> list[Card]:
    """The cards in some text, however they are spelled and separated."""
    return [card for line in content(numbered(plain_text(text))) for card in cards_in(line)]


def only_cards(text: str) -> bool:
    """Whether the text is one or more cards and nothing else. The word "cats" is not CA and TS."""
    word = rf"(?:{_RANK_FIRST}|\?)++|(?:{_SUIT_FIRST}|\?)++"
    return bool(re.fullmatch(rf"{_GAP}*+(?:(?:{word})(?:{_GAP}++|$))++", text))


def has_run(text: str) -> bool:
    """Whether the text has cards side by side, or a stretch of a digit string."""
    edge = r"[^\W_]"
    card = rf"(?:{CARD}|\?\?)"
    apart = rf"(?<!{edge}){card}[{PADDING}()<>]++{card}(?!{edge})"
    joined = rf"(?:{_RANK_FIRST}){{4}}|(?:{_SUIT_FIRST}){{4}}|(?:[01][0-9][1-4]){{8}}"
    return bool(re.search(f"{apart}|{joined}", text))
