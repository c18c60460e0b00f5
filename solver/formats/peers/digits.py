"""The 156-digit string of Klondike-Solver, MinimalKlondike and KSolve; and MinimalKlondike's picture."""

import re
from collections.abc import Sequence

from solver.errors import InputError
from solver.formats.orders import DIGITS
from solver.formats.piles import Board, hanging, heights_of, read_piles
from solver.formats.text import PADDING, Line, quoted
from solver.formats.tokens import CARD, card_named, cards_in
from solver.games import Klondike
from solver.games.cards import DECK, RANK, Card, cards_home
from solver.games.klondike.text import deck, from_piles

LENGTH = 3 * len(DECK)
SIGN = r"\W*(?i:deal):\W*(?=[0-9]{24})"
_HEADS = r"\s*F\s+G\s+H\s+I\s+J\s+K\s+L\s*$"
PART = rf"\s*A\s+B\s+C\s+D\s+E\s*$|{_HEADS}|(?:[\s+]*+(?:{CARD})){{1,7}}\s*$"
"""Matches any line of the picture."""
_PICTURE = Board("", {}, face_down=r"(?<!\+)", marks="+")


def _code(card: Card, format: str) -> str:
    return f"{RANK[card]:02}{DIGITS[format].index(card[1]) + 1}"


def read_digits(lines: Sequence[Line], format: str) -> Klondike:
    cards = {_code(card, format): card for card in DECK}
    for line in lines:
        if rounded := re.search(r"[0-9][.,][0-9]++[Ee]\+?15[45]", line.text):
            cause = f"found {quoted(rounded[0])}, a digit string that a spreadsheet has rounded"
            raise line.fault(rounded.start(), f"{cause}; enter it again in a cell formatted as text")
        if stray := re.search(f"[^0-9{PADDING}=]", line.text):
            raise line.expected(stray.start(), f"a digit (a digit string has {LENGTH})")
    text = re.sub("[^0-9]", "", "".join(line.text for line in lines))
    if len(text) != LENGTH:
        lost = len(text) == LENGTH - 1 and "0" + text[:2] in cards and text[2:5] in cards
        cause = f"found {len(text)} digits, expected {LENGTH}, three for each card"
        raise lines[0].fault(None, cause, "; a leading 0 seems to have been dropped" * lost)
    codes = re.findall("...", text)
    places = [(line, digit.start()) for line in lines for digit in re.finditer("[0-9]", line.text)]
    for code, (line, index) in zip(codes, places[::3], strict=True):
        if code not in cards:
            raise line.fault(index, f"found '{code}', expected a rank from 01 to 13, then a suit from 1 to 4")
    return Klondike.from_deck([cards[code] for code in codes])


def write_digits(position: Klondike, format: str) -> str:
    return "".join(_code(card, format) for card in deck(position))


def read_picture(lines: Sequence[Line]) -> Klondike:
    """MinimalKlondike prints the fresh deal's digits, and then a picture that may be mid-game."""
    first, *picture = lines
    deal = read_digits([first.blanked(first.text.find(":") + 1)], "digits")
    if [card_named(card) for _, text in picture for card in re.findall(CARD, text)] in ([], deck(deal)):
        return deal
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
    piles.cards["waste"] = tuple(card for card in deal.stock if card not in elsewhere)
    if piles["waste"][-1:] != cards_in(above, 0, under_a):
        raise InputError(f"line {picture[0].number}: the picture does not follow from the deal above it")
    return from_piles(piles)
