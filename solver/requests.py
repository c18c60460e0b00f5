"""The one door for other programs: a request is a dictionary, and so is its reply."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from inspect import signature
from math import isfinite
from typing import Any

import solver
from solver.api.reading import convert, given_text, read_game, won_at_draw_one
from solver.engine.limits import Cancel, Limits
from solver.engine.result import Stop, stop_text
from solver.errors import InputError, InternalError, Option
from solver.formats.numberings import seed_named
from solver.games import RULES, checked, make_rules
from solver.games.arguments import check_switches, check_type, check_whole, refusal

MAX_BYTES = 1 << 21
MAX_DEPTH = 8
MAX_COUNT = 10_000
"""A reply holds all its deals at once."""

_FUNCTIONS: dict[str, Callable[[], Callable[..., Any]]] = {
    "solve": lambda: solver.solve,
    "verify": lambda: solver.verify,
    "hint": lambda: solver.hint,
    "review": lambda: solver.review,
    "redeal": lambda: solver.redeal,
    "analyze": lambda: solver.analyze,
    "scout": lambda: solver.scout,
    "show": lambda: checked,
    "convert": lambda: convert,
    "deal": lambda: solver.find_deals,
}
"""The package imports a function when it is first named, so only the one that is asked for is loaded."""
_COMMANDS = ", ".join(_FUNCTIONS)
_NOT_KEYS = {"position", "reading", "moves", "rules", "flags", "cancel", "progress"}
"""A command's other keywords are the keys of its request."""
_DEALT = {"position", "reading"}
_DEAL_KEYS = ("deal", "seed", "numbering", "format", "notation", "after")
_RULE_KEYS = ("game", "preset", *RULES)
_FILE_KEYS = ("html", "graph")
_NEEDED = {"review": "moves", "convert": "to"}


def answer(request: Mapping[str, Any], *, cancel: Cancel | None = None) -> dict[str, Any]:
    """Answer a request such as {"command": "hint", "seed": 97} with what the command's JSON would be.

    A request that cannot be answered gets "error", and the command's exit status as "status".
    """
    reply: dict[str, Any] = {}
    try:
        check_type("request", request, Mapping, 'an object such as {"command": "solve", "seed": 1}')
        if "id" in request:
            _check_nesting({"id": request["id"]})
            reply["id"] = request["id"]
        _check_nesting(request)
        return reply | _dispatch(request, cancel) | reply
    except Exception as error:
        return reply | failure(error, isinstance(request, Mapping) and request.get("notes") is True)


def failure(error: Exception, fields: bool = False) -> dict[str, Any]:
    if isinstance(error, InputError):
        return {"error": str(error), "status": 2} | ({"fault": error.to_json()} if fields else {})
    if isinstance(error, MemoryError):
        return {"error": str(stop_text(Stop.SYSTEM_MEMORY)), "status": 3}
    cause = str(error) if isinstance(error, InternalError) else repr(error)
    return {"error": f"internal fault: {cause}", "status": 70}


def parse(data: bytes) -> Any:
    """The request in some JSON."""
    if len(data) > MAX_BYTES:
        raise InputError(f"a request may have at most {MAX_BYTES:,} bytes")
    try:
        return json.loads(data)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise InputError(f"the request is not JSON: {error}") from None


def answer_json(data: bytes) -> dict[str, Any]:
    try:
        return answer(parse(data))
    except InputError as error:
        return failure(error)


def searches(request: Mapping[str, Any]) -> bool:
    """Whether a request may start a search."""
    command = request.get("command")
    if command == "verify":
        return "proof" in request  # It searches nothing, but may take as long.
    return isinstance(command, str) and command in _FUNCTIONS and "cancel" in _keywords(command)


def _too_deep() -> InputError:
    return InputError(f"a request may be nested at most {MAX_DEPTH} deep")


def _check_nesting(value: object, depth: int = 1) -> None:
    if isinstance(value, float) and not isfinite(value):
        raise InputError(f"a request's numbers must be finite, not {value}")
    if isinstance(value, Mapping | list | tuple):
        if depth > MAX_DEPTH:
            raise _too_deep()
        for inner in value.values() if isinstance(value, Mapping) else value:
            _check_nesting(inner, depth + 1)


def _function(command: str) -> Callable[..., Any]:
    if command in _FUNCTIONS:
        return _FUNCTIONS[command]()
    from solver.api.table import REQUESTS  # The page's private requests.

    if command not in REQUESTS:
        raise refusal("command", f"one of {_COMMANDS}", command)
    return REQUESTS[command]


@cache
def _keywords(command: str) -> frozenset[str]:
    return frozenset(signature(_function(command)).parameters)


def _dispatch(request: Mapping[str, Any], cancel: Cancel | None) -> dict[str, Any]:
    command: Any = request.get("command")
    check_type("command", command, str, f"one of {_COMMANDS}")
    function, parameters = _function(command), _keywords(command)
    # Null leaves a key out, but for redeals, where it is no limit.
    given = {key: value for key, value in request.items() if value is not None or key == "redeals"}
    _refuse_other_keys(command, request)
    check_switches(notes=given.get("notes", False))
    if isinstance(seed := given.get("seed"), str):
        given["seed"] = seed_named(seed)  # JavaScript has no numbers of 20 digits.
    game = given.pop("game", None)
    rules = {key: given.pop(key) for key in _RULE_KEYS if key in given}
    keywords = {key: given[key] for key in parameters - _NOT_KEYS if key in given}
    wants_proof = command == "solve" and given.get("proof", False)
    check_switches(proof=wants_proof)
    if wants_proof:
        keywords["check"] = True
    if "cancel" in parameters:
        keywords["cancel"] = cancel
    if "rules" in parameters:
        keywords["rules"] = make_rules(game, rules)
    if command == "deal":
        check_whole("count", given.get("count", 1), 1, MAX_COUNT)
        check_whole("jobs", keywords.pop("jobs", 1))  # The deals are the same with one.
    if not parameters & _DEALT:
        return _json(function(**keywords))

    check_type("proof", keywords.get("proof", ""), str, "text")
    given |= {key: given_text(key, given[key]) for key in ("deal", "after", "moves") if key in given}
    if command == "redeal" and game is None and "seed" in given and "numbering" not in given:
        game = "cats"
    texts = {key: given[key] for key in (*_DEAL_KEYS, "moves") if key in given}
    reading = read_game(game=game, rules=rules, **texts)
    if "reading" in parameters:
        found = function(reading, **keywords)
    elif command == "scout":
        found = function(reading.start, reading.played, **keywords)
    elif "moves" in parameters:
        found = function(reading.position, reading.moves if "moves" in given else None, **keywords)
    else:
        found = function(reading.position, **keywords)
    reply = _json(found) | ({"proof": found.proof} if wants_proof else {})
    if given.get("notes"):
        lost = reply.get("start_verdict" if command == "review" else "verdict") == "unwinnable"
        limits = {key: keywords[key] for key in ("time", "memory", "nodes", "cancel") if key in keywords}
        other = won_at_draw_one(reading, Limits(**limits)) if lost and "max_moves" not in given else ()
        reply["notes"] = [str(note) for note in (*reading.notes, *getattr(found, "notes", ()), *other)]
    return reply


def _json(found: Any) -> dict[str, Any]:
    return dict(found if isinstance(found, dict) else found.to_json())


def _refuse_other_keys(command: str, request: Mapping[str, Any]) -> None:
    parameters = _keywords(command)
    keys = {*(parameters - _NOT_KEYS), *_RULE_KEYS, *(_DEAL_KEYS if parameters & _DEALT else ())}
    if parameters & {"moves", "reading"} and command != "scout":
        keys.add("moves")
    if command == "solve":
        keys.add("proof")
    for key in request:
        if key in _FILE_KEYS:
            raise InputError(Option(key), " names a file, which no request may do")
        if key not in keys and key not in ("id", "command", "json", "notes"):
            known = ", ".join(sorted(keys))
            raise InputError(f"{command} has no key {str(key)[:40]!r}; its keys are {known}")
    if (needed := _NEEDED.get(command)) and request.get(needed) is None:
        raise InputError(f"{command} needs ", Option(needed))
