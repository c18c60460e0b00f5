"""Cuts a text into deals, and settles which of the lines around them is said of which.

A file of one deal and a batch are cut by the same code, so they cannot be read in two ways.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from solver.errors import InputError, Message
from solver.formats.finding import find
from solver.formats.jsontext import whole_values
from solver.formats.peers.digits import LENGTH
from solver.formats.peers.programs import BOARDS
from solver.formats.phrases import TITLE, Statement, doubted, is_exact, statements
from solver.formats.piles import label_of
from solver.formats.printed import REPLAY
from solver.formats.shapes import (
    DECK_LINE,
    Printout,
    continues,
    holds_deal,
    is_comment,
    is_prose,
    numbered_line,
    remark_of,
    said_below,
    shape_of,
    split_id,
)
from solver.formats.sources import Feed
from solver.formats.stated import Entry, Found, Standing, bad_entry
from solver.formats.table import Table
from solver.formats.text import MANY, MOST_LINES, PADDING, Line, content, numbered, quoted, starts_comment
from solver.games import RULES

_MOST_TITLES = 20
_PAUSE = 0.25
"""The seconds for which a deal that is whole waits for a line that might still belong to it."""


class Splitter:
    """An aside is a line that is no part of a deal. If the deal is `alone`, all the asides are its own."""

    def __init__(self, feed: Feed, note: Callable[[str], None], alone: bool = False) -> None:
        self._feed, self._note, self._alone = feed, note, alone
        self._rules = Standing(note)
        self._table: Table | None = None
        self._printout = Printout()
        self._titles: list[Line] = []  # Those above the first deal.
        self._deals_met = 0
        self._last = 0  # The number of the last line that was dealt with.

    def entries(self) -> Iterator[Entry]:
        while line := self._feed.take():
            if not self._table and _is_plain(line) and _is_plain(self._feed.peek(0)):
                yield self._plain_entry(line)
            elif not (self._printout.has(line) or self._heads_table(line) or self._takes_in(line)):
                yield self._entry(line)
            self._last = max(self._last, line.number)
        if self._titles and not self._deals_met:
            yield Entry("", self._titles[:1])  # Its reader will say what it expected.
        elif self._rules.fresh and self._deals_met:
            line = self._rules.fresh[0].line
            yield bad_entry(line.number, f"{line.shown} has no deal below it")

    def _plain_entry(self, line: Line) -> Entry:
        """A plain line above another has no asides, so a file of them is cut faster than it is solved."""
        self._deals_met += 1
        stated, name = self._rules.over_next(is_position=False, is_row=False), line.text.rpartition("\t")[0]
        if not name:
            return Entry("", [line], stated)
        return Entry(name.strip(), [line.blanked(len(name) + 1)], stated + _said_by_id(name, line))

    def _heads_table(self, line: Line) -> bool:
        table = Table.headed(line, partial(self._feed.peek, _PAUSE), self._note)
        self._table = table or self._table
        return table is not None

    def _is_aside(self, line: Line) -> bool:
        """A line that has a table's cells, or an ID and a tab, is a row, however faulty."""
        text, table = line.text, self._table
        if numbered_line(text) or not is_prose(line):
            return False
        if table and text.count(table.separator) == len(table.headings) - 1:
            return is_exact(line)
        return self._alone or is_comment(line) or is_exact(line) or "\t" not in text.strip(PADDING)

    def _takes_in(self, line: Line) -> bool:
        """Take in what an aside above a deal says. False for a deal, or a line that may be one gone wrong.

        So between the deals of a batch, a bare title has a blank line above it and none below.
        """
        if not self._is_aside(line):
            return False
        self._rules.add(stated := statements(line))
        if is_bare_title(line) and (self._deals_met or self._table) and not self._alone:
            below = self._feed.peek(_PAUSE)
            if not (self._last + 1 < line.number and below and below.number == line.number + 1):
                return any(each.name in RULES for each in stated)
        elif is_bare_title(line):
            self._titles.append(line)
        self._mention(line)
        return self._deals_met > 0 or len(self._titles) <= _MOST_TITLES

    def _mention(self, aside: Line) -> None:
        if starts_comment(aside.text) and is_exact(aside):
            self._note(f"line {aside.number} is a comment, but its rule is obeyed.")
        elif is_bare_title(aside) and not statements(aside):
            self._note(title_note(aside))

    def _entry(self, first: Line) -> Entry:
        """The deal that starts here, with all that is stated for it."""
        self._deals_met += 1
        row = self._table.row(self._feed, first) if self._table else None
        entry = row or _named(first)
        if row and row.lines[1:]:  # A cell of several lines may have asides of its own.
            entry = _joined([row._replace(lines=[]), *_pieces(row.lines, self._note)])
        lines = list(entry.lines or [first])
        shape = shape_of(lines)
        closed = bool(row or entry.id or entry.error or lines[1:] or shape == "json" or is_prose(first))
        shape, inner, below = self._gather(lines, shape, closed)
        self._last = lines[-1].number
        own, unclear = self._share(below, shape)
        standing = self._rules.over_next(shape in ("position", "printed"), is_row=bool(row))
        stated = [*standing, *entry.stated, *unclear]
        if unclear and self._feed.peek(0):
            self._rules.add(each for each in unclear if each.name != "moves")
        for aside in (*inner, *own):
            self._mention(aside)
            stated += said_below(aside)
        for at, line in enumerate(lines):
            lines[at], remark = remark_of(line, shape)
            stated += said_below(remark)
        return Entry(entry.id, lines, tuple(stated), entry.error)

    def _gather(self, lines: list[Line], shape: str, closed: bool) -> tuple[str, list[Line], list[Line]]:
        """Add the rest of the deal to its lines. Returns its shape, the asides within it, and those below."""
        inner: list[Line] = []
        below: list[Line] = []
        is_whole = partial(_reads, lines)

        def patience() -> float | None:
            """How long to wait for more from a pipe. We write `game:` first and a count last."""
            is_ours = label_of(lines[-1]) in ("redealsused", "pass") and len(self._rules.fresh) > 1
            is_line = not lines[1:] and shape in ("deck", "digits", "numbered")
            if closed or is_ours or (is_line and (is_whole() or holds_deal(lines[0].text))):
                return _PAUSE if below or not (closed or is_whole()) else 0
            return _PAUSE if is_whole() else None

        self._printout = Printout(shape, self._rules.fresh)
        while line := self._feed.take(patience):
            if self._printout.has(line):
                self._note("what the solver printed below its board is not read; its moves are not played.")
                closed = True
            elif not closed and len(lines) <= MOST_LINES and continues(lines, shape, line, is_whole):
                inner, below = inner + below, []
                lines.append(line)
                if shape == "position" and (sign := shape_of([line])) not in ("position", "deck"):
                    shape, self._printout = sign, Printout(sign, self._rules.fresh)
            elif self._is_aside(line) and len(below) < MOST_LINES:
                below.append(line)
            else:
                self._feed.put_back(line)
                break
        return shape, inner, below

    def _share(self, below: list[Line], shape: str) -> tuple[list[Line], Sequence[Statement]]:
        """The asides below a deal that are its own, and doubts. Those for the next deal are put back.

        A rule is for the deals below it, unless it touches a position, whose lines come in any order. So
        it is unclear if it touches only the list of cards above it, or both a position and the next deal.
        """
        following = self._feed.peek(0) if below else None
        is_last = self._feed.ended and not following
        if not below or self._alone or (is_last and self._deals_met == 1 and any(map(statements, below))):
            return below, ()
        labelled = shape == "position" or shape in BOARDS
        taken = set() if is_last else {"game", *(each.name for each in self._rules.fresh if labelled)}
        near: list[Line] = []
        for number, line in enumerate(below, self._last + 1):
            repeats = any(each.name in taken and not each.doubt for each in statements(line))
            if repeats or line.number != number:
                break
            near.append(line)
        stated = [each for line in near for each in said_below(line)]
        no_blank = following.number == below[-1].number + 1 if following else not is_last
        touches_next = near == below and no_blank
        if not stated or (touches_next and not labelled):
            self._feed.put_back(*below)
            return [], [each for each in stated if each.name == "moves"]
        self._feed.put_back(*below[len(near) :])
        if labelled and (shape in BOARDS or not touches_next):
            return near, ()
        cause = f"{stated[0].line.shown} may be for the deal above it, or those below"
        return [], doubted(stated, f"{cause}; a rule has a blank line above it, and its deals straight below")


def is_bare_title(aside: Line) -> bool:
    return not (starts_comment(aside.text) or re.match(TITLE, aside.text) or is_exact(aside))


def title_note(title: Line) -> Message:
    facts = {"kind": "title", "line": title.number, "text": title.text.strip()}
    return Message(f"line {title.number}, {title.shown}, was taken as a title.", **facts)


def _reads(lines: Sequence[Line], read: Callable[[Entry], Found] = find) -> bool:
    shape = shape_of(lines)
    try:
        read(Entry("", [remark_of(line, shape)[0] for line in lines]))
    except InputError:
        return False
    return True


def _is_plain(line: Line | None) -> bool:
    """Whether this is a deck line or digit string as we write it, with at most a simple ID before it."""
    name, tab, deal = line.text.rpartition("\t") if line else ("", "", "")
    if tab and not re.fullmatch(r'[^\t"{\[]{1,99}', name):
        return False
    return bool(DECK_LINE.fullmatch(deal)) or (len(deal) == LENGTH and deal.isdecimal())


def _named(line: Line) -> Entry:
    """A line, or a JSON value, with or without an ID before it."""
    name, rest = split_id(line.text)
    separator = "[\t,;]" if DECK_LINE.search(rest, 0, 400) else "\t"
    cells = [cell for cell in re.split(separator, rest.partition("#")[0]) if cell.strip(PADDING)]
    if len(cells) > 1 and any(map(holds_deal, cells)) and not re.match(r"\w*:|[{\[]", rest.strip()):
        cure = "for more columns, start the file with a row that names them, one of them 'deck'"
        return bad_entry(line.number, f"found other cells beside the deal and its ID; {cure}", name)
    return Entry(name, numbered(rest, line.number) or [line], _said_by_id(name, line))


def _said_by_id(name: str, line: Line) -> tuple[Statement, ...]:
    said = statements(Line(line.number, name)) if name else ()
    return doubted(said, f"the ID {quoted(name)} may be a rule") if said else ()


def _pieces(lines: Sequence[Line], note: Callable[[str], None]) -> list[Entry]:
    """What is meant to be one deal, cut as a batch would be. Over 500 pieces are too many for any."""
    return list(islice(Splitter(Feed(whole_values(iter(lines))), note, alone=True).entries(), 501))


def _joined(pieces: Sequence[Entry]) -> Entry:
    lines = [line for piece in pieces for line in piece.lines]
    stated = tuple(each for piece in pieces for each in piece.stated)
    return Entry(pieces[0].id, lines, stated, next((piece.error for piece in pieces if piece.error), None))


def only_deal(lines: list[Line], read: Callable[[Entry], Found] = find) -> Found:
    """What `read` makes of the one deal in a text, with notes."""
    if len(lines) > MOST_LINES:
        raise InputError(f"found over {MOST_LINES:,} lines, the limit for one deal", MANY)
    # Boards after a row of dashes replay the moves.
    lines = lines[: next((at for at, line in enumerate(lines) if at > 7 and line.text == REPLAY), None)]
    notes: list[str] = []
    if cards := [line for line in content(lines) if not is_prose(line)]:
        unused = [line for line in lines if starts_comment(line.text) and holds_deal(line.text)]
        notes += [f"line {line.number} is a comment, so its deal is not used." for line in unused]
        if shape_of(cards) not in ("digits", "pysol"):  # Beside any other deal, "Game: 12" is a title.
            unused += (numbers := [line for line in lines if numbered_line(line.text)])
            notes += map(title_note, numbers)
        lines = sorted({*lines} - {*unused})
    if not (pieces := _pieces(lines, notes.append)):
        raise InputError("the input is empty, or has no cards: expected a deal", kind="empty")
    if pieces[1:] and all(_reads(piece.lines, read) for piece in pieces[:2]):
        raise pieces[1].lines[0].fault(None, "the input holds more than one deal", MANY)
    try:  # Pieces that are no deals are joined, so the error names the true fault.
        found = read(_joined(pieces))
    except InputError as error:
        at_fault = (None, error.message.facts.get("line"))
        titles = [f" ({note[:-1]})" for note in notes if Message(note).facts.get("line") not in at_fault]
        raise InputError(error.message, *titles[-1:]) from None
    return found._replace(notes=(*found.notes, *list(dict.fromkeys(notes))[:6]))
