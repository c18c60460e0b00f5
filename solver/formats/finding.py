"""Finds the one deal in a text, among its titles, rules and remarks, and hands it to its reader."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solver.errors import InputError
from solver.formats.batch.feed import Feed
from solver.formats.batch.table import Table
from solver.formats.deck import read_deck
from solver.formats.layout import Found
from solver.formats.numberings import numbered_deal
from solver.formats.orders import DIGITS, digits_note
from solver.formats.peers import PLAYED, digits, minimal_klondike, pysol
from solver.formats.peers.programs import BOARDS
from solver.formats.piles import POSITION, game_shown, labelled, read_piles
from solver.formats.printed import printed_rows
from solver.formats.shapes import (
    REPLAY,
    holds_deal,
    is_comment,
    is_pile,
    is_remark,
    numbered_line,
    parts_of,
    shape_of,
    split_id,
)
from solver.formats.stated.phrases import REMARK
from solver.formats.stated.statements import Statement, game_stated, is_rule_line, named_rules, statements
from solver.formats.text import MANY, Line, content, numbered, quoted, starts_comment
from solver.games import GAMES, RuleFlags, game_named
from solver.games.cards import listed
from solver.games.klondike import PARENTS
from solver.games.unseen import deduced

_MOST_LINES = 500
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
    every: list[Line],
    format: str | None,
    game: str | None,
    flags: RuleFlags | None,
    stated: tuple[Statement, ...],
) -> Found:
    if not every:
        raise InputError("the input is empty: expected a deal")
    if len(every) > _MOST_LINES * 40:
        raise InputError(f"found {len(every):,} lines, too many for one deal", MANY)
    notes: list[str] = []
    if row := _sole_row(every, notes):
        every, stated = row[0], stated + row[1]
    lines = content(every) or [line for line in every if not is_comment(line)]
    above, deal, below = parts_of(lines)
    stated += tuple(each for line in above if not is_remark(line) for each in statements(line))
    if not deal:
        deal = [line for line in above if not is_rule_line(line)]
        if not deal:
            raise InputError("the input is empty, or has no cards: expected a deal")
    if len(deal) == 1:
        name, rest = split_id(deal[0].text)
        if name is not None and (starts_comment(name) or "\t" in deal[0].text) and "\t" not in rest.strip():
            deal, stated = [Line(deal[0].number, rest)], stated + named_rules(name, deal[0].number)
    for number, text in deal:
        for remark in re.split(REMARK, text, maxsplit=1)[1:]:
            stated += named_rules(remark, number)
    _refuse_many(deal, below)
    titles = [line for line in above if line.number < deal[0].number and not is_rule_line(line)]
    try:
        found = _checked(_read(deal, format, game, flags, stated), deal)
    except InputError as error:
        taken = [
            f" (line {number}, {quoted(text.strip())}, was taken as a title)" for number, text in titles[-1:]
        ]
        raise InputError(error.message, *taken) from None
    notes += [
        f"line {line.number} is a comment, so its {'deal' if holds_deal(line.text) else 'rule'} is not used."
        for line in every
        if starts_comment(line.text) and line not in lines and (holds_deal(line.text) or is_rule_line(line))
    ][:3]
    notes += [
        f"line {line.number}, {quoted(line.text.strip())}, was taken as a title."
        for line in titles
        if not is_remark(line)
    ][:3]
    if not all(map(is_remark, below)):
        notes.append(f"the deal ends above line {below[0].number}; any moves below it are not played.")
    return found._replace(stated=stated + found.stated, notes=(*found.notes, *notes))


def _sole_row(lines: list[Line], notes: list[str]) -> tuple[list[Line], tuple[Statement, ...]] | None:
    """If the text is a table: its titles and its one deal, and that row's rules."""
    for index, (line, below) in enumerate(pairwise(lines[:10])):
        if holds_deal(line.text):
            break
        if table := Table.headed(line, below):
            feed = Feed(iter(lines[index + 2 :]))
            if (row := table.row(feed, below)) is None:
                break
            if row.error:
                raise InputError(row.error)
            if more := feed.take():
                raise InputError(f"line {more.number}: the table has more than one row", MANY)
            notes += table.notes
            return lines[:index] + numbered(row.text, row.line), row.stated
    return None


def _refuse_many(deal: Sequence[Line], below: Sequence[Line]) -> None:
    starts = [
        number
        for number, text in deal
        if numbered_line(text) or re.match(r"(?i)\W*(?:[0-9]{156}|talon:|n[ao]l[ao]t:)", text)
    ]
    if not any(re.match(REPLAY, line.text) for line in below):
        later = [line.number for line in below if is_pile(line) or _starts_deal(line)]
        starts = [deal[0].number, later[0]] if later else starts
    if len(starts) > 1:
        raise InputError(f"the input holds more than one deal (the second is on line {starts[1]})", MANY)


def _starts_deal(line: Line) -> bool:
    return bool(holds_deal(line.text) or numbered_line(line.text) or re.match(pysol.SIGN, line.text))


def _read(
    lines: list[Line],
    format: str | None,
    game: str | None,
    flags: RuleFlags | None,
    stated: Sequence[Statement],
) -> Found:
    shape = shape_of(lines)
    if format and shape not in (shapes := _SHAPES.get(format, (format,))):
        shape = shapes[0]
    if len(lines) > _MOST_LINES and shape not in ("json", "kpatience"):
        raise InputError(f"found {len(lines):,} lines, too many for one deal", MANY)
    match shape:
        case "deck":
            return read_deck(lines, game_stated(stated) or game, format)
        case "digits":
            found = digits.read_digits(lines, format if format in DIGITS else "digits")
            return found if format else found._replace(notes=(digits_note(),))
        case "numbered":
            return _numbered(lines)
        case "pysol":
            return pysol.read_board(lines)
        case "picture":
            return minimal_klondike.read_output(lines)
        case "json":
            return _json(lines)
        case "kpatience":
            from solver.formats.peers.kpatience import read_save

            return read_save(lines)
    return _piles(lines, shape, game, flags, stated)


def _piles(
    lines: list[Line], shape: str, game: str | None, flags: RuleFlags | None, stated: Sequence[Statement]
) -> Found:
    board = BOARDS.get(shape, POSITION)
    if shape == "printed":
        rows, rules = printed_rows(
            lines, {**(flags or {}), **{each.name: each.value for each in stated if each.sure}}
        )
        implied = [each for line in rules for each in statements(line)]
    else:
        rows = labelled(lines, board)
        usual = statements(Line(lines[0].number, board.rules)) if board.rules else []
        implied = [each for each in usual if each.name not in {other.name for other in stated if other.sure}]
    own = [each for each in stated if not each.weak]
    games = [each for each in own if each.name == "game"]
    if games and not any(each.sure for each in games):  # Above piles, "game: spider" is no title.
        wanted = listed(list(GAMES), "or")
        raise games[0].line.fault(0, f"found {quoted(str(games[0].value))} after 'game:', expected {wanted}")
    marked = board is not POSITION or any("(" in row.line.text for row in rows)
    name = game_stated(own) or game_shown(rows) or (PLAYED[0] if marked else game or game_stated(stated))
    name = game_named(name).name
    return Found(GAMES[name].from_piles(read_piles(rows, name, board)), tuple(implied))


def _numbered(lines: Sequence[Line]) -> Found:
    first, *rest = lines
    if rest:
        raise rest[0].expected(0, f"nothing after the game number on line {first.number}")
    numbering, number = numbered_line(first.text) or ("", "")
    try:
        return Found(numbered_deal(int(number[:80]), numbering))
    except InputError as error:
        raise first.fault(first.text.index(number), error.message) from None


def _json(lines: Sequence[Line]) -> Found:
    from solver.formats.jsontext import parse_json
    from solver.formats.peers.solvitaire import read_json
    from solver.formats.records import is_ours, read_record

    record = parse_json(lines)
    if isinstance(record, dict) and is_ours(record):
        return read_record(record, lines[0])
    return Found(read_json(lines, record))


def _checked(found: Found, lines: Sequence[Line]) -> Found:
    position = deduced(found.position)
    try:
        position.check()
    except InputError as error:
        pairs = [pair for column in getattr(position, "columns", ()) for pair in pairwise(column)]
        unmarked = pairs and not any(getattr(position, "face_down", ()))
        if (
            unmarked
            and shape_of(lines) in _MARKS
            and any(under not in PARENTS.get(card, ()) for under, card in pairs)
        ):
            how = _MARKS[shape_of(lines)]
            raise InputError(error.message, f". No card is marked face down, which takes {how}") from None
        raise
    return found._replace(position=position)
