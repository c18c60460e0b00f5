"""From bytes as any editor saves them to plain numbered lines, within the limits on input."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from solver.errors import Command, InputError, Message

MAX_SIZE = 1 << 20
"""The most bytes in one deal or one list of moves."""
MOST_LINES = 20_000
"""The most lines in one deal, which only JSON and XML come near."""
_TOO_LARGE = f"the input is larger than {MAX_SIZE >> 20} MiB, the limit for one deal or list of moves"
MANY = Message("; ", Command("batch"), " takes many deals", kind="many-deals")
PADDING = " \t,;|\"'`"
"""What may stand between cards, or around a line that a spreadsheet has saved."""

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"], ["utf_32", "utf_16", "utf_16_le"]
"""Without zero bytes, and with them. Cards are ASCII, so Latin-1 serves for a title in any old code page."""
_NOT_TEXT = (
    "the input is binary or formatted, as a spreadsheet, a picture or RTF is, or in an unknown encoding; "
    "save it as UTF-8 plain text or CSV"
)


class Line(NamedTuple):
    """A line of the input, numbered from 1."""

    number: int
    text: str

    @property
    def shown(self) -> str:
        return quoted(self.text.strip())

    def fault(self, index: int | None, *message: str) -> InputError:
        """The error at a place in the line or, with no index, in all of it."""
        place = {"line": self.number} | ({} if index is None else {"column": index + 1})
        return InputError(*message).within(Message(", ".join(f"{k} {n}" for k, n in place.items()), **place))

    def blanked(self, end: int) -> "Line":
        """The line without its start, and with the rest in its place."""
        return Line(self.number, " " * end + self.text[end:])

    def expected(self, index: int, what: str) -> InputError:
        """The error for the word that starts at `index`."""
        word = re.match(r"[^\s,;|\"']+|.", self.text[index:])
        found = quoted(word[0]) if word else "the end of the line"
        return self.fault(
            index, Message(f"found {found}, expected {what}", kind="unexpected", found=word and word[0])
        )


def quoted(text: str) -> str:
    """The user's text, fit for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """The text of each chunk. The first that is not ASCII settles the encoding, so it must end whole."""
    chunks = iter(chunks)
    for chunk in chunks:
        if chunk.isascii() and 0 not in chunk:
            yield chunk.decode()
            continue
        from charset_normalizer import from_bytes  # It takes longer to import than most deals do to solve.

        # A sample of one byte keeps the library from judging cards by their likeness to prose.
        found = from_bytes(
            chunk, cp_isolation=_ENCODINGS[0 in chunk], threshold=100, steps=1, chunk_size=1
        ).best()
        yield from codecs.iterdecode(chain([chunk], chunks), found.encoding if found else "utf_8", "replace")


def refuse_unfit(text: str) -> None:
    if len(text) > MAX_SIZE:
        raise InputError(_TOO_LARGE, kind="too-large")
    if re.search(r"[\x00-\x08\x0e-\x19\x1c-\x1f]|^(?:\{\\rtf|%PDF-|.PNG\s)", text):
        raise InputError(_NOT_TEXT, kind="not-text")


@cache
def _plain_forms() -> dict[int, str]:
    forms = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width letters.
    for plain, fancy in {
        "": "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\xad\x1a",
        " ": "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
        "\n": "\x0b\x0c\x85\u2028\u2029",
        "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
        '"': "\u201c\u201d\u201e",
        "'": "\u2018\u2019",
        ",": "\u3001",
    }.items():
        forms.update(dict.fromkeys(map(ord, fancy), plain))
    return forms


def plain(text: str) -> str:
    """The text with one kind of line end, space, dash and quote, and no invisible marks."""
    text = re.sub(r"\x1b\[[0-9;]*+[mK]", "", text)  # A terminal's colours.
    if not text.isascii() or "\x1a" in text or "\x0c" in text or "\x0b" in text:
        text = text.translate(_plain_forms())
    text = text.replace("(##)", "(??)")  # An unseen card on our printed board, and no comment.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_text(data: str | bytes) -> str:
    """One whole input, decoded and made plain."""
    if not isinstance(data, str | bytes):
        raise InputError(f"expected text or bytes, not {type(data).__name__}")
    if len(data) > MAX_SIZE:
        raise InputError(_TOO_LARGE, kind="too-large")
    text = data if isinstance(data, str) else "".join(decoded([data]))
    refuse_unfit(text)
    return plain(text)


def is_blank(text: str) -> bool:
    """Whether a line has nothing but padding, or is a Markdown fence or Excel's `sep=;`."""
    return not text.strip(PADDING) or (
        text.startswith(("```", "sep=")) and bool(re.fullmatch(r"```[a-z]*+\s*+|sep=.\s*+", text))
    )


def starts_comment(text: str) -> bool:
    return text.lstrip(PADDING).startswith("#") and not text.lstrip().startswith('"##"')


def numbered(text: str, first: int = 1) -> list[Line]:
    """The lines that are not blank."""
    return [Line(number, line) for number, line in enumerate(text.split("\n"), first) if not is_blank(line)]


def content(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if not starts_comment(line.text)]
