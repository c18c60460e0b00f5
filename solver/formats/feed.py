"""Lines as they arrive from a file or a pipe, and the entries that a batch cuts from them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from solver.errors import InputError, Message
from solver.formats.phrases import Statement
from solver.formats.text import (
    MANY,
    MAX_SIZE,
    MOST_LINES,
    TOO_LARGE,
    Line,
    decoded,
    is_blank,
    plain,
    refuse_binary,
)
from solver.formats.tokens import plain_deck
from solver.games.cards import Card

_JSON = r"\s*+(?:\{\s*+(?:\"|$)|\[\s*+(?:[\[{\"]|$))"
_JSON_TOKEN = r'"(?:[^"\\]++|\\.?)*+"?|[][{}]|[^][{}",\s]++'


class Entry(NamedTuple):
    """One deal of a batch, not yet parsed, or why it cannot be.

    `stated` is what its row of a table and the lines above it say.
    """

    id: str
    lines: Sequence[Line]
    stated: tuple[Statement, ...] = ()
    error: str | None = None

    @property
    def deck(self) -> list[Card] | None:
        """The cards, if the entry is a faultless deck line as we write it, with no rules over it."""
        return None if self.stated or self.error or len(self.lines) != 1 else plain_deck(self.lines[0].text)

    def checked_lines(self) -> Sequence[Line]:
        first, text = self.lines[0], "".join(line.text for line in self.lines)
        if self.error:
            raise InputError(self.error)
        if len(text) > MAX_SIZE:
            raise first.fault(None, TOO_LARGE)
        most = MOST_LINES if first.text.lstrip().startswith(("{", "<")) else 500
        if len(self.lines) > most:
            raise first.fault(None, f"found over {most:,} lines, too many for one deal", MANY)
        refuse_binary(text)
        return self.lines


def bad_entry(line: int, fault: str, name: str = "") -> Entry:
    return Entry(name, [Line(line, "")], (), Message(f"line {line}: ", fault, line=line))


class Feed:
    """Lines that are not blank, with a way to put some back.

    None among the lines marks the end of what has arrived; `quiet(seconds)` then waits, and says whether
    nothing more came.
    """

    def __init__(
        self, lines: Iterator[Line | None], quiet: Callable[[float], bool] = lambda _: False
    ) -> None:
        self.ended = False
        self._lines = lines
        self._quiet = quiet
        self._back: list[Line] = []
        self._drained = False

    def take(self, patience: Callable[[], float | None] = lambda: None) -> Line | None:
        """The next line, or None at the end, or when none comes for as many seconds as `patience` gives."""
        while not self._back:
            if self._drained and self._quiet(0) and (wait := patience()) is not None and self._quiet(wait):
                return None
            try:
                line = next(self._lines)
            except StopIteration:
                self.ended, self._drained = True, False
                return None
            self._drained = line is None
            if line:
                return line
        return self._back.pop()

    def peek(self, seconds: float) -> Line | None:
        self.put_back(line := self.take(lambda: seconds))
        return line

    def put_back(self, *lines: Line | None) -> None:
        self._back += filter(None, reversed(lines))


def arriving(chunks: Iterable[bytes]) -> Iterator[Line | None]:
    """A line over the size limit comes in pieces, each but the last over that limit."""
    number, pending, after_return = 1, "", False
    for text in decoded(chunks):
        if number == 1:
            refuse_binary(text.partition("\n")[0])
        text, after_return = text.removeprefix("\n" * after_return), text.endswith("\r")
        *whole, pending = (pending + plain(text)).split("\n")
        yield from (Line(*pair) for pair in enumerate(whole, number) if not is_blank(pair[1]))
        number += len(whole)
        if len(pending) > MAX_SIZE:
            yield Line(number, pending)
            pending = ""
        elif not pending:
            yield None
    if not is_blank(pending):
        yield Line(number, pending)


def whole_values(lines: Iterator[Line | None]) -> Iterator[Line | None]:
    """The lines, with each JSON value made one line that keeps its breaks, and each long line cut short.

    Brackets are counted, not parsed, so a list of deals may have any length. Its items are the values.
    """
    value, first, last = "", 0, 0  # The text so far of a value that is open, and its lines.
    depth, in_list, rest = 0, False, ""
    for line in lines:
        if (
            line
            and depth
            and value.strip() != "["
            and line.number > last
            and re.match(r'\{|[\w?][^"]{60}', line.text)
        ):
            yield Line(first, value)  # It was cut short, and this line starts the next deal.
            value, depth = "", 0
        if not line or not (depth or in_list or rest or re.match(_JSON, line.text)):
            if not line or line.number != last:
                yield line
            last = line.number if line else last
            continue
        text, start = rest + line.text, 0
        value, last, rest = value and value + "\n" * min(line.number - last, MOST_LINES), line.number, ""
        for token in re.finditer(_JSON_TOKEN, text):
            word, end = token[0], token.end()
            if end == len(text) > MAX_SIZE > len(word):  # The word may go on in the next piece.
                text, rest = text[: token.start()], word
                break
            opens_list = depth == 1 and not in_list and (value + text[start : token.start()]).strip() == "["
            if opens_list and (word in "[{" or len(word) > 40):
                value, depth, in_list = "", 0, True
            if not depth and word == "]":
                in_list = False
                continue
            start, first = (start, first) if depth else (token.start(), line.number)
            depth = max(depth + (word in "[{") - (word in "]}"), 0)
            if not depth:
                goes_on = in_list or re.match(r"[\s,]*+[{\[]", text[end : end + 80])
                yield from _deals_in(Line(first, value + text[start : end if goes_on else None]))
                value = ""
                if not goes_on:
                    break
        if depth and len(value) <= MAX_SIZE:
            value += text[start:]
    if depth:
        yield Line(first, value)


def _deals_in(value: Line) -> list[Line]:
    """What `deal --json` prints lists several deals, under fields that they share."""
    with suppress(ValueError, RecursionError):
        match '"deals"' in value.text and json.loads(value.text):
            case {"deals": [*deals], **shared} if deals and all(isinstance(deal, dict) for deal in deals):
                return [Line(value.number, json.dumps({**shared, **deal})) for deal in deals]
    return [value]
