"""JSON: where each value in a text ends, and errors that give the place."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from solver.errors import InputError
from solver.formats.text import MAX_SIZE, MOST_LINES, Line, quoted, starts_comment

_START = re.compile(r'\s*+(?:\{\s*+(?:"|$)|\[\s*+(?:[\[{"]|$))')
_TOKEN = r'"(?:[^"\\]++|\\.?)*+"?|[][{}]|[^][{}",\s]++'
_NEXT_DEAL = r'\{|[\w?][^"]{60}'


def parse_json(lines: Sequence[Line]) -> object:
    try:
        return json.loads(
            "\n".join(text for _, text in lines),
            object_pairs_hook=_once,
            parse_int=_whole,
            parse_float=lambda digits: _whole(digits.removesuffix(".0")),
        )
    except RecursionError:
        raise lines[0].fault(0, "the JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        line, index = lines[error.lineno - 1], error.colno - 1
        raise line.fault(index, f"this is not valid JSON ({error.msg})") from None


def _whole(digits: str) -> float:
    """A whole number if it is one, but for thousands of digits, which `int` refuses."""
    return int(digits) if len(digits) <= 100 and digits.lstrip("-").isdecimal() else float(digits)


def _once(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the JSON has the key {quoted(key)} twice")
        found[key] = value
    return found


def fault_at(lines: Sequence[Line], value: object, message: str) -> InputError:
    """An error that points at the first place where this string is written, if it can be found."""
    if isinstance(value, str):
        for line in lines:
            if (index := line.text.find(f'"{value}"')) >= 0:
                return line.fault(index, message)
    return InputError(message)


def described(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    kinds = {list: "a list", dict: "an object", float: "a number", int: "a number"}
    return kinds.get(type(value)) or json.dumps(value)


def whole_values(lines: Iterator[Line | None]) -> Iterator[Line | None]:
    """The lines of a Feed, with each JSON value joined into one. Of any other long line, the first piece.

    Brackets are counted, not parsed, so a list of deals may have any length. Its items are the values.
    """
    value, first, last = "", 0, 0  # The text so far of a value that is open, and its first and last lines.
    depth, in_list, rest = 0, False, ""
    for line in lines:
        if not line or (depth and line.number > last and starts_comment(line.text)):
            yield line
            continue
        if depth and line.number > last and re.match(_NEXT_DEAL, line.text) and value.strip() != "[":
            yield Line(first, value)  # It was cut short.
            value, depth = "", 0
        breaks, last = min(line.number - last, MOST_LINES), line.number
        if not (depth or in_list or rest or _START.match(line.text)):
            yield from [line] if breaks else []
            continue
        text, start = rest + line.text, 0
        value, rest = value and value + "\n" * breaks, ""
        for token in re.finditer(_TOKEN, text):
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
