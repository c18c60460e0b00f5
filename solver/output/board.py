"""Boards and lines as text."""

import re
from collections.abc import Iterable
from textwrap import fill

from solver.games import Position, game_of
from solver.games.base import Move
from solver.games.ink import CARD_NAME, PLAIN, Ink
from solver.games.words import Sentence, sentences

_NARROWEST = 20


def board_text(position: Position, *, reveal: bool = True, ink: Ink = PLAIN) -> str:
    """Face-down cards are in parentheses. Without `reveal`, they and the stock are not shown."""
    return "\n".join(row.rstrip() for row in game_of(position).board(position, reveal, ink))


def line_text(position: Position, moves: Iterable[Move]) -> str:
    return numbered(sentences(position, moves))


def numbered(told: Iterable[Sentence]) -> str:
    """The numbers count moves, so merged draws take a range."""
    rows = [(f"{first}." if first == last else f"{first}-{last}.", text) for first, last, text in told]
    width = max((len(number) for number, _ in rows), default=0)
    return "\n".join(f"{number:>{width}} {text}" for number, text in rows)


def wrapped(text: str, width: int) -> str:
    """The text in lines of this width, even once its tens are drawn as "10". A list keeps its margin."""
    rows = []
    for row in text.split("\n"):
        room = max(width - sum(card[0] == "T" for card in CARD_NAME.findall(row)), _NARROWEST)
        margin = " " * len(found[0]) if (found := re.match(r" *([0-9-]+\. )?", row)) else ""
        if len(row) > room:
            row = fill(row, room, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False)
        rows.append(row)
    return "\n".join(rows)
