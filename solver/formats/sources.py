"""An argument that is a path, `-` for standard input, or the text itself."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from io import BufferedReader
from typing import cast

from solver.errors import InputError, Message, Option
from solver.formats.text import MAX_SIZE, Line, plain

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


def is_deal(text: str) -> bool:
    """Whether one line of text is meant as a deal, even a faulty one."""
    from solver.formats.shapes import is_prose

    return not is_prose(Line(1, text)) or bool(
        re.match(r"(?i)(?:game|ran) *:|r [0-9]+$|\w{2,3}(?:[ ,;]+\w{2,3}){2,}$", text)
    )


def is_moves(text: str) -> bool:
    from solver.formats.moves.typed import resembles_moves

    return resembles_moves(text) or text.lower().split()[0] in ("draw", "recycle")


def refuse_path(argument: str, is_text: Callable[[str], bool]) -> None:
    """Raise InputError if this argument, which names no file, was meant to."""
    text = plain(argument).strip()
    if not text or "\n" in text or len(text) > 4096 or text.startswith(("{", "[")):
        return
    named = len(text.split()) < 12 and re.search(r"[/\\]|\.(?!draw|recycle)[A-Za-z][A-Za-z0-9]{0,7}$", text)
    if named or not is_text(text):
        hint = Message("; for a game number, use ", Option("seed"), f" {text}")
        raise InputError(f"no such file: {text}", hint if is_text is is_deal and text.isdecimal() else "")


def chunks(argument: str) -> Iterator[bytes]:
    """The bytes of a file or of standard input, as soon as they arrive."""
    if argument == "-" and sys.stdin is None:
        raise InputError("it is closed")
    try:
        with (
            nullcontext(cast(BufferedReader, sys.stdin.buffer))
            if argument == "-"
            else open(argument, "rb") as stream
        ):
            while chunk := stream.read1(_CHUNK):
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
