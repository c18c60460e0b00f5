"""JSON with errors that give the place."""

import json
from collections.abc import Sequence

from solver.errors import InputError
from solver.formats.text import MANY, Line, quoted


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
        if error.msg == "Extra data" and line.text[index] == "{":
            raise line.fault(index, "the input holds more than one deal", MANY) from None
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
