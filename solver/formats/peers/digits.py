"""The 156-digit string of Klondike-Solver, MinimalKlondike and KSolve."""

import re
from collections.abc import Sequence

from solver.errors import InputError
from solver.formats.layout import Found
from solver.formats.orders import DIGITS
from solver.formats.stated.statements import Statement, statements
from solver.formats.text import PADDING, Line, quoted, uncommented
from solver.formats.tokens import has_run
from solver.games import Klondike
from solver.games.cards import DECK, RANK, Card
from solver.games.klondike.text import deck

LENGTH = 3 * len(DECK)


def _code(card: Card, format: str) -> str:
    return f"{RANK[card]:02}{DIGITS[format].index(card[1]) + 1}"


def read_digits(lines: Sequence[Line], format: str) -> Found:
    cards = {_code(card, format): card for card in DECK}
    remarks: list[Statement] = []
    digits: list[tuple[str, Line, int]] = []
    for line in uncommented(lines):
        if rounded := re.search(r"[0-9][.,][0-9]++[Ee]\+?15[45]", line.text):
            raise line.fault(
                rounded.start(),
                f"found {quoted(rounded[0])}, a digit string that a spreadsheet has rounded; "
                "enter it again in a cell formatted as text",
            )
        for on_line, found in enumerate(re.finditer(f"[^{PADDING}=]", line.text)):
            ended = len(digits) == LENGTH and on_line and not has_run(line.text[found.start() :])
            if ended and (digits[-1][2] + 1 < found.start() or not found[0].isdigit()):
                remarks += statements(line.blanked(found.start()))  # Klondike-Solver's files allow a remark.
                break
            if found[0] not in "0123456789":
                raise line.expected(found.start(), f"a digit (a digit string has {LENGTH})")
            digits.append((found[0], line, found.start()))
            if len(digits) > 2 * LENGTH:
                raise line.fault(found.start(), f"a digit string has {LENGTH} digits, and this has far more")
    text = "".join(digit for digit, _, _ in digits)
    if len(text) != LENGTH:
        lost = len(text) == LENGTH - 1 and "0" + text[:2] in cards and text[2:5] in cards
        raise InputError(
            f"line {lines[0].number}: found {len(text)} digits, expected {LENGTH}, three for each card"
            + ("; a leading 0 seems to have been dropped" if lost else "")
        )
    for start in range(0, LENGTH, 3):
        if (code := text[start : start + 3]) not in cards:
            _, line, index = digits[start]
            raise line.fault(index, f"found '{code}', expected a rank from 01 to 13, then a suit from 1 to 4")
    return Found(Klondike.from_deck([cards[code] for code in re.findall("...", text)]), tuple(remarks))


def write_digits(position: Klondike, format: str) -> str:
    return "".join(_code(card, format) for card in deck(position))
