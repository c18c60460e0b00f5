"""The board that our commands print, read back."""

import re
from collections.abc import Sequence

from solver.formats.phrases import Statement, statements
from solver.formats.piles import PileLine, hanging
from solver.formats.text import Line

SIGN = (
    r"\s*(?:(?:Stock \(next first|Waste \(top last)\):|[1-4] (?:top|bottom) (?:left|right)\b[^:]*:"
    r"|Foundations: {7}(?:  \S\S| 10\S){4}\s*$)"
)
_LABEL = (
    r"(Foundations|Stock|Waste|Next card|Redeals left|[1-4](?= (?:top|bottom) (?:left|right)))"
    r"(?: \w+ \w+)?(?: \([\w ]+\))?:"
)
_HEADS = r"\s*1\s+2\s+3\s+4\s+5\s+6\s+7\s*$"
_CELLS = r"(?:\s*+\(?(?:--|\?\?|10\S|[2-9ATJQK][CDHS♣♦♥♠])\)?(?!\S))++\s*$"
PART = rf"\s*(?:{_LABEL}|{_HEADS}|(?:First|Second) pass|{_CELLS})"
"""Matches any line of the board."""
ANSWER = (
    r"Winnable(?:\.| in \d)|Unwinnable:|Undecided:|Already won:|Score: standard -?\d+, Vegas"
    r"|(?:This deal|It) can(?:not)? (?:still )?be won|\d+ cards are still unseen"
)
"""Starts what our commands print below a board."""
REPLAY = "-" * 40
"""Stands between the boards that other solvers print after each move."""
SENTENCE = r"\s*([0-9]{1,6})(?:-([0-9]{1,6}))?\. ([A-Z][a-z]+\b.*\.)\s*$"
"""A move, or a run of draws, in the words that we print."""


def printed_rows(lines: Sequence[Line], limit: object) -> tuple[list[PileLine], tuple[Statement, ...]]:
    """The piles, and the limit on redeals that the board implies if no `limit` is known."""
    rows: list[PileLine] = []
    texts: dict[str, Line] = {}
    places: list[tuple[int, str]] = []
    lines = list(lines)
    while lines:
        line = lines.pop(0)
        if re.match(_HEADS, line.text):
            depth = next((row for row, each in enumerate(lines) if ":" in each.text), len(lines))
            rows += hanging(line, lines[:depth])
            del lines[:depth]
        elif found := re.match(r"\s*(First|Second) pass", line.text):
            texts["pass"] = Line(line.number, "1" if found[1] == "First" else "2")
        else:
            # Piles may stand side by side, and go on in the lines below their labels.
            places = [(label.start(), label[1].lower()) for label in re.finditer(_LABEL, line.text)] or places
            if not places:
                raise line.expected(0, "a line of the board")
            bare = re.sub(f"{_LABEL}|--", lambda label: " " * len(label[0]), line.text)
            ends = [start for start, _ in places[1:]]
            for start, end, (_, key) in zip([0, *ends], [*ends, None], places, strict=True):
                number, text = texts.get(key := key.replace("next card", "stock"), (line.number, ""))
                texts[key] = Line(number, f"{text} {bare[start:end]}".rstrip())
    if "1" in texts:  # Only Cats labels its piles.
        texts.setdefault("pass", Line(texts["1"].number, "1"))
    implied = []
    if left := texts.pop("redeals left", None):
        if isinstance(limit, int) and re.fullmatch(r"\s*[0-9]{1,100}", left.text):
            texts["redeals used"] = Line(left.number, str(limit - int(left.text)))
        else:
            implied = statements(Line(left.number, f"redeals: {left.text.strip()}"))
    return rows + [PileLine(key, line) for key, line in texts.items()], tuple(implied)
