"""Lines as they arrive from a file or a pipe, and the entries that a batch cuts from them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from solver.errors import InputError, Message
from solver.formats.phrases import Statement
from solver.formats.text import MANY, MAX_SIZE, MOST_LINES, Line, decoded, is_blank, plain, refuse_unfit
from solver.formats.tokens import plain_deck
from solver.games.cards import Card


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
        if self.error:
            raise InputError(self.error)
        first = self.lines[0]
        most = MOST_LINES if first.text.lstrip().startswith(("{", "<")) else 500
        if len(self.lines) > most:
            raise first.fault(None, f"found over {most:,} lines, too many for one deal", MANY)
        refuse_unfit("".join(line.text for line in self.lines))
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
            refuse_unfit(text.partition("\n")[0][:4096])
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
