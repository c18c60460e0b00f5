"""Cards and piles as a terminal shows them. Each game draws its board from these parts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.games.cards import SUITS, Card, card_of, is_red

EMPTY, HIDDEN = "--", "##"
RED, DIM, BOLD, RESET = "\x1b[31m", "\x1b[2m", "\x1b[1m", "\x1b[0m"
SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
CARD_NAME = re.compile(r"(?<![\w/.-])[A2-9TJQK][CDHS](?![\w/]|[.-]\w)")  # Not in a move or a file name.
_ROW = 12


class Ink(NamedTuple):
    """What a display can show. With neither, the text is plain ASCII."""

    colour: bool = False
    symbols: bool = False

    def face(self, card: Card) -> str:
        return card[0].replace("T", "10") + SYMBOLS[card[1]] if self.symbols and card[1:] in SYMBOLS else card

    def card(self, card: Card, width: int = 0, frame: str = "{}") -> str:
        """The card in its frame, at the right of so many characters."""
        text = frame.format(self.face(card))
        red = self.colour and card and is_red(card)
        return " " * (width - len(text)) + (f"{RED}{text}{RESET}" if red else text)

    def prose(self, text: str, bold: bool = False) -> str:
        """Text with its cards drawn. Moves such as 7H-3 stay as they would be typed."""
        if not (bold and self.colour):
            return CARD_NAME.sub(lambda found: self.card(found[0]), text)
        return BOLD + CARD_NAME.sub(lambda found: self.card(found[0]) + BOLD, text) + RESET


PLAIN = Ink()


def foundations_row(heights: Sequence[int], ink: Ink) -> str:
    tops = [card_of(height, suit) if height else EMPTY for suit, height in enumerate(heights)]
    return pile_rows("Foundations", tops, ink)[0]


def stock_rows(cards: Sequence[Card], reveal: bool, ink: Ink) -> list[str]:
    return pile_rows("Stock (next first)", cards, ink) if reveal else [f"{'Stock:':21}{len(cards)} face down"]


def pile_rows(label: str, cards: Sequence[Card], ink: Ink) -> list[str]:
    cells = [ink.card(card, 4) for card in cards or [EMPTY]]
    return [
        f"{'' if start else label + ':':19}{''.join(cells[start : start + _ROW])}"
        for start in range(0, len(cells), _ROW)
    ]
