"""Printing. Text is composed in plain ASCII, and its cards are redrawn for a terminal that can show them."""

import json
import os
import sys
from collections.abc import Mapping
from shutil import get_terminal_size

from solver.errors import Command, Message, Option
from solver.games import Position
from solver.games.ink import SYMBOLS, Ink
from solver.output.board import board_text, wrapped

_CONTROLS = (*range(9), *range(11, 32), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _CONTROLS}


def flag(mention: Option | Command) -> str:
    if isinstance(mention, Command):
        return f"`patience {mention.name}{f' {flag(mention.option)}' if mention.option else ''}`"
    name, value = mention.name.replace("_", "-"), mention.value
    if value is ... or isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name} {'unlimited' if value is None else value}"


def worded(text: str) -> str:
    """A message with its options as flags. It may hold a user's text, so control characters are escaped."""
    text = text.worded(flag) if isinstance(text, Message) else text
    return text.translate(_ESCAPES)


def say(text: str = "", *, bold: bool = False, wrap: bool = False) -> None:
    """Print text, drawing its cards. On a terminal, or with `wrap`, long lines break between words."""
    text = worded(text)
    if wrap or sys.stdout.isatty():
        text = wrapped(text, get_terminal_size().columns)
    print(_ink().prose(text, bold))


def note(text: str) -> None:
    print(worded(text), file=sys.stderr)


def remark(*messages: str) -> None:
    """Say on standard error what was assumed or left unused."""
    for message in messages:
        note(Message("Note: ", message))


def print_json(report: Mapping[str, object]) -> None:
    print(json.dumps(report))


def board(position: Position, *, reveal: bool = True) -> str:
    """The position, ready for `print`."""
    return board_text(position, reveal=reveal, ink=_ink())


def _ink() -> Ink:
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Ink(colour, colour and bool(SYMBOLS["S"].encode(sys.stdout.encoding or "ascii", "ignore")))
