"""ShootMe/MinimalKlondike. It prints the fresh deal's digits, and then a picture that may be mid-game."""

import re
from collections.abc import Sequence
from typing import cast

from solver.errors import InputError
from solver.formats.layout import Found, heights_of
from solver.formats.moves.piles import Notation
from solver.formats.peers.digits import read_digits
from solver.formats.peers.program import COLUMNS, Program
from solver.formats.piles import Board, hanging, read_piles
from solver.formats.text import Line
from solver.formats.tokens import CARD, card_named, cards_in
from solver.games import Klondike
from solver.games.cards import cards_home
from solver.games.klondike import text as layout

LETTERS = Notation(
    "minimal-klondike",
    "MinimalKlondike",
    "(?P<draw>@)|(?P<source>[A-L])(?P<target>[A-L])",
    {"A": "waste", **dict(zip("BCDEFGHIJKL", [*"CDSH", *COLUMNS], strict=True))},
    on_empty=("recycle", "draw"),
)
PROGRAM = Program("minimal-klondike", remarks=r"Deal Result:|Done \d\d:", notations=[LETTERS])
SIGN = r"\W*(?i:deal):\W*(?=[0-9]{24})"
_HEADS = r"\s*F\s+G\s+H\s+I\s+J\s+K\s+L\s*$"
PART = rf"\s*A\s+B\s+C\s+D\s+E\s*$|{_HEADS}|(?:[\s+]*+(?:{CARD})){{1,7}}\s*$"
"""Matches any line of the picture."""
_PICTURE = Board("", {}, face_down=r"(?<!\+)", marks="+")


def read_output(lines: Sequence[Line]) -> Found:
    first, *picture = lines
    found = read_digits([first.blanked(first.text.index(":") + 1)], "digits")
    deck = layout.deck(cast(Klondike, found.position))
    for line in picture:
        if not re.match(PART, line.text):
            raise line.expected(0, "a line of MinimalKlondike's picture")
    if [card_named(card) for _, text in picture for card in re.findall(CARD, text)] in ([], deck):
        return found
    heads = next((row for row, line in enumerate(picture) if re.match(_HEADS, line.text)), None)
    if heads is None:
        raise InputError(f"line {picture[0].number}: the picture lacks its line of F to L")
    # A column's last card is face up, so the stock starts after the last line with a plus.
    end = max(row + 1 for row, line in enumerate(picture) if "+" in line.text or row == heads)
    piles = read_piles(hanging(picture[heads], picture[heads + 1 : end]), "klondike", _PICTURE)
    piles.cards["stock"] = tuple(card for line in picture[end:] for card in cards_in(line))
    above = Line(picture[heads].number, "".join(text for _, text in picture[1:heads]).replace("+", " "))
    under_a = picture[heads].text.index("F") + 1
    piles.foundations = heights_of(cards_in(above, under_a), tops=True)
    # Only the waste's top card is drawn; those under it lie in the order of the fresh stock.
    elsewhere = set(cards_home(piles.foundations)).union(*piles.cards.values())
    piles.cards["waste"] = tuple(card for card in found.position.stock if card not in elsewhere)
    if piles["waste"][-1:] != cards_in(above, 0, under_a):
        raise InputError(f"line {picture[0].number}: the picture does not follow from the deal above it")
    return found._replace(position=layout.from_piles(piles))
