"""Hands the lines of one deal to the reader of their format."""

from collections.abc import Sequence
from itertools import pairwise

from solver.errors import InputError
from solver.formats import printed
from solver.formats.deck import read_deck
from solver.formats.numberings import numbered_deal
from solver.formats.orders import DIGITS, digits_note
from solver.formats.peers import digits, pysol
from solver.formats.peers.programs import BOARDS
from solver.formats.phrases import LAYOUT, Statement
from solver.formats.piles import POSITION, game_shown, labelled, read_piles
from solver.formats.shapes import numbered_line, shape_of
from solver.formats.stated import Entry, Found, assumed, game_stated
from solver.formats.text import Line
from solver.games import GAMES, Klondike, RuleFlags, game_named
from solver.games.klondike import PARENTS
from solver.games.unseen import deduced

_SHAPES = {
    "solvitaire": ("json",),
    "lonelybot": ("json",),
    "minimal-klondike": ("deck", "digits", "picture"),
    "klondike-solver": ("digits", "pysol", "numbered", "klondike-solver"),
    "ksolve": ("digits", "pysol", "numbered", "ksolve"),
    "digits": ("digits", "picture"),
    "position": ("position", "printed"),
    **dict.fromkeys(("deck", "columns", "stock-first"), ("deck",)),
}
"""The shapes that a format may have, if not its own name. Text of any other is read as the first."""
_MARKS = {
    "json": "a lower-case suit",
    "pysol": "angle brackets",
    "position": "parentheses, as in '2: (TC) QC'; for Cats, add 'game: cats'",
}


def find(
    entry: Entry, format: str | None = None, game: str | None = None, flags: RuleFlags | None = None
) -> Found:
    """The checked position in anything but our own JSON."""
    lines, stated = entry.checked_lines(), entry.stated
    format = format or {each.name: str(each.value) for each in stated if not each.doubt}.get("format")
    shape = shape_of(lines)
    if format and shape not in (shapes := _SHAPES.get(format, (format,))):
        shape = shapes[0]
    if format or shape not in ("deck", "digits"):
        stated = tuple(each for each in stated if each.name != LAYOUT)
    match shape:
        case "deck":
            found = read_deck(lines, game_stated(stated) or game, format)
        case "digits":
            position = digits.read_digits(lines, format if format in DIGITS else "digits")
            found = Found(position, notes=() if format else (digits_note(),))
        case "picture":
            found = Found(digits.read_picture(lines))
        case "numbered":
            found = _numbered(lines)
        case "pysol":
            found = pysol.read_board(lines)
        case "json":
            from solver.formats.peers.solvitaire import read_json

            found = Found(read_json(lines))
        case "kpatience":
            from solver.formats.peers.kpatience import read_save

            found = read_save(lines)
        case _:
            found = _piles(lines, shape, stated, game, flags or {})
    return _checked(found, shape)._replace(stated=(*found.stated, *stated))


def _piles(
    lines: Sequence[Line], shape: str, stated: Sequence[Statement], game: str | None, flags: RuleFlags
) -> Found:
    board = BOARDS.get(shape, POSITION)
    if shape == "printed":
        exact = {each.name: each.value for each in stated if not each.doubt}
        rows, implied = printed.printed_rows(lines, {**flags, **exact}.get("redeals"))
    else:
        rows, implied = labelled(lines, board), assumed(board.rules)
    marked = board is not POSITION or any("(" in row.line.text for row in rows)
    name = game_stated([each for each in stated if not each.weak]) or game_shown(rows)
    name = game_named(name or (Klondike.game if marked else game or game_stated(stated))).name
    piles = read_piles(rows, name, board)
    return Found(GAMES[name].from_piles(piles), implied, counted=bool(piles.counts) or shape == "printed")


def _numbered(lines: Sequence[Line]) -> Found:
    first, *rest = lines
    if rest:
        raise rest[0].expected(0, f"nothing after the game number on line {first.number}")
    numbering, number = numbered_line(first.text) or ("", "")
    try:
        return Found(numbered_deal(int(number[:80]), numbering))
    except InputError as error:
        raise first.fault(first.text.index(number), error.message) from None


def _checked(found: Found, shape: str) -> Found:
    position = deduced(found.position)
    try:
        position.check()
    except InputError as error:
        if isinstance(position, Klondike) and shape in _MARKS and not any(position.face_down):
            pairs = (pair for column in position.columns for pair in pairwise(column))
            if any(under not in PARENTS.get(card, ()) for under, card in pairs):
                hint = f". No card is marked face down, which takes {_MARKS[shape]}"
                raise InputError(error.message, hint) from None
        raise
    return found._replace(position=position)
