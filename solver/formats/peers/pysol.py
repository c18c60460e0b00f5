"""PySol board text, fresh and mid-game, with KSolve's reversed form."""

import re
from collections.abc import Sequence

from solver.formats.piles import Board, PileLine, label_of, read_piles
from solver.formats.stated import Found
from solver.formats.text import PADDING, Line
from solver.games import Klondike
from solver.games.cards import RANKS, SUITS
from solver.games.klondike import COLUMNS
from solver.games.klondike.layout import NUMBERED
from solver.games.klondike.text import from_piles, marked_columns, why_not_fresh, with_usual_hidden

SIGN = rf"(?i)[{PADDING}]*+(?:(?:talon|n[ao]l[ao]t) *+:|foundations *+:[{PADDING}]*+[CDHS]-)"
"""Matches the lines above the columns."""
_HEIGHTS = "0" + RANKS
_FORWARDS = Board(SIGN, {}, backwards=["waste"], marks=":-")
_BOARDS = {"talon": _FORWARDS} | dict.fromkeys(
    ("nalot", "nolat"), _FORWARDS._replace(backwards=["waste", *NUMBERED])
)


def read_board(lines: Sequence[Line]) -> Found:
    heads = [line for line in lines[:2] if label_of(line) in (*_BOARDS, "foundations")]
    talons = [line for line in heads if label_of(line) in _BOARDS]
    if len(talons) != 1 or heads != lines[: len(heads)]:
        raise lines[min(len(heads), len(lines) - 1)].expected(0, "'Talon:' and the cards of the stock, once")
    if len(columns := lines[len(heads) :]) != COLUMNS:
        cause = f"found {len(columns)} lines of columns, expected {COLUMNS} (an empty column is a bare ':')"
        raise lines[-1].fault(None, cause)
    board = _BOARDS[label_of(talons[0]) or ""]
    rows = [*_talon(talons[0]), *map(PileLine, NUMBERED, columns)]
    for number, text in set(heads) - set(talons):  # "H-5" is 5H, and "H-0" no card.
        tops = re.sub(r"(?i)([CDHS])-(10|[A2-9TJQK])\b", r"\1\2 ", re.sub(r"(?i)[CDHS]-0\b", "   ", text))
        rows.append(PileLine("foundations", Line(number, tops), text.index(":") + 1))
    piles = read_piles(rows, "klondike", board)
    marked = any(re.search("[<(]", line.text) for line in columns)
    laid = from_piles(piles) if marked else with_usual_hidden(from_piles(piles))
    return Found(laid, preset="pysolfc" if board is _FORWARDS else None)


def _talon(line: Line) -> list[PileLine]:
    start = line.text.index(":") + 1
    head, _, tail = line.text.partition("<==")
    if rest := tail.lstrip(PADDING):
        raise line.expected(len(line.text) - len(rest), "nothing after '<=='")
    if (arrow := head.find("==>")) >= 0:
        return [PileLine("waste", line, start, arrow), PileLine("stock", line, arrow + 3, len(head))]
    if head != line.text:
        raise line.fault(len(head), "found '<==' with no '==>' before it, to show where the stock starts")
    return [PileLine("stock", line, start)]


def write_board(position: Klondike) -> str:
    columns = marked_columns(position, "<{}>")
    if why_not_fresh(position) is None:
        rows = [["Talon:", *position.stock], *columns]
    else:
        tops = [f"{suit}-{_HEIGHTS[position.foundations[SUITS.index(suit)]]}" for suit in "HCDS"]
        rows = [["Foundations:", *tops], ["Talon:", *reversed(position.waste), "==>", *position.stock, "<=="]]
        rows += [[":", *column] for column in columns]
    return "\n".join(map(" ".join, rows))
