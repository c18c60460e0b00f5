"""From an argument, which is a path, `-` for standard input or the text itself, to lines as they arrive."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from io import BufferedReader
from typing import cast

from solver.errors import InputError, Option
from solver.formats.text import MAX_SIZE, Line, decoded, is_blank, plain, refuse_unfit
from solver.formats.tokens import CARD, has_run

_CHUNK = 1 << 16


def loaded(argument: str) -> bytes:
    """The bytes of a file or of standard input. Endless input is not read to its end."""
    data = bytearray()
    try:
        for chunk in chunks(argument):
            data += chunk
            if len(data) > MAX_SIZE:
                break
    except InputError as error:
        raise error.within(name_of(argument)) from None
    return bytes(data)


def is_source(argument: str) -> bool:
    return argument == "-" or os.path.lexists(argument)


def name_of(argument: str) -> str:
    return "standard input" if argument == "-" else os.fsencode(argument).decode(errors="replace")


def refuse_path(argument: str, is_deal: bool = True) -> None:
    """Raise InputError if the argument names no file, but looks like a path, or has no card or move."""
    text = plain(argument).strip()
    if is_source(argument) or "\n" in text or len(text) > 4096 or text.startswith(("{", "[")):
        return
    if is_deal and text.isdecimal() and len(text) < 100:
        raise InputError(f"no such file: {text}; for a game number, use ", Option("seed"), f" {text}")
    named = len(text.split()) < 12 and re.search(r"[/\\]|\.(?!draw|recycle)[A-Za-z][A-Za-z0-9]{0,7}$", text)
    ours = has_run(text) or re.search(rf"(?i)\b(?:draw|recycle|gather|ran\b|(?:{CARD})\b)|[:@]", text)
    if named or (re.search("[a-z]{3}", text) and not ours):
        raise InputError(f"no such file: {text}")


def chunks(argument: str) -> Iterator[bytes]:
    """The bytes of a file or of standard input, as soon as they arrive."""
    if argument == "-" and sys.stdin is None:
        raise InputError("it is closed")
    try:
        with nullcontext(sys.stdin.buffer) if argument == "-" else open(argument, "rb") as stream:
            while chunk := cast(BufferedReader, stream).read1(_CHUNK):
                if not chunk[-1:].isascii() and 0 not in chunk:
                    chunk += stream.readline(_CHUNK)  # The rest of a letter.
                yield chunk
    except OSError as error:
        raise InputError(f"cannot be read: {(error.strerror or str(error)).lower()}") from None


def is_quiet(argument: str, seconds: float) -> bool:
    """Whether a pipe is silent so long. If it cannot be watched, as on Windows, only a wait of 0 ends."""
    from select import select

    if argument != "-":
        return not seconds and is_source(argument) and not os.path.isfile(argument)
    try:
        return not select([sys.stdin], [], [], seconds)[0]
    except (OSError, ValueError):
        return not seconds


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
