"""Our own JSON: the file of a saved game (see docs/guide/playing.md), and the reports of our commands."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeGuard, get_args, get_type_hints

from solver.errors import IllegalMoveError, InputError
from solver.formats.finding import find
from solver.formats.jsontext import described, parse_json
from solver.formats.orders import FORMATS
from solver.formats.phrases import LAYOUT, Statement
from solver.formats.splitting import only_deal
from solver.formats.stated import Entry, Found
from solver.formats.text import Line, numbered, plain_text
from solver.formats.writing import write_position
from solver.games import RULES, Position, RuleFlags, Rules, checked, game_named, make_rules
from solver.games.base import Move, Step, heading
from solver.games.cards import RANK, UNKNOWN
from solver.games.unseen import blank, card_at, deduced, hidden, in_view, learnt, place_of, whereabouts

FORMAT, VERSION = "patience-game", 1


class Saved(NamedTuple):
    """`start` is the position as it was given, and `deal` the same with the cards typed in since."""

    start: Position
    deal: Position
    moves: tuple[Move, ...]
    table: bool
    scouting: bool


def write_saved(game: Saved) -> str:
    rules = game.start.rules
    record: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "game": rules.game,
        "rules": rules.to_json(),
        "table": game.table,
        "start": None if game.start == blank(rules) else write_position(game.start),
        "turns": list(_turns(game)),
    }
    if game.scouting:
        record["scouting"] = True
    if game.deal != game.start and game.deal != deduced(_replayed(game.start, record["turns"])[0]):
        record["seen"] = write_position(game.deal)
    return json.dumps(record, indent=1) + "\n"


def _turns(game: Saved) -> Iterator[str]:
    """The deal and then each move, with the cards that it is the first in the line to show."""
    known = shown = game.start
    table = game.deal
    steps: Sequence[Step] = ()
    for number, move in enumerate(("deal", *game.moves)):
        if number:
            (shown, steps), table = shown.replay([move]), table.play(move)
        places = in_view(shown, *steps)
        cards = [card_at(table, place) for place in places]
        if any(card == UNKNOWN and not place.covered for card, place in zip(cards, places, strict=True)):
            cards = []
        if cards:
            known = learnt(known, game.moves[:number], cards)
            shown = known.play(*game.moves[:number])
        yield " ".join([move, *cards])


def is_saved(record: object) -> TypeGuard[Mapping[str, Any]]:
    """Whether parsed JSON claims to be a saved game."""
    return isinstance(record, dict) and record.get("format") == FORMAT


def read_saved(record: object) -> Saved:
    """The game in parsed JSON. Its deal may have "??" face up, where a card is yet to be typed."""
    if not is_saved(record):
        raise InputError("it is not a whole saved game")
    if isinstance(version := record.get("version"), int) and version > VERSION:
        raise InputError(f"it is version {version} of the format, and needs a newer patience")
    match record:
        case {
            "version": 1,
            "game": str(name),
            "rules": dict(stored),
            "table": bool(table),
            "start": str() | None as text,
            "turns": [_, *_] as turns,
        }:
            rules = make_rules(name, stored)
            start = blank(rules) if text is None else _position(text, rules)
            deal, moves = _replayed(start, turns)
            if "seen" in record:
                deal = _remembered(deal, _position(str(record["seen"]), rules))
            return Saved(start, deduced(deal), moves, table, record.get("scouting") is True)
    raise InputError("a field is missing or damaged")


def _within(text: str, format: str | None, game: str) -> Found:
    return only_deal(numbered(plain_text(text)), lambda entry: find(entry, format, game))


def _position(text: str, rules: Rules) -> Position:
    position = _within(text, None, rules.game).position
    if position.game != rules.game:
        raise InputError(f"its position is not one of {rules.title}")
    return checked(position.under(rules))


def _replayed(deal: Position, turns: Sequence[object]) -> tuple[Position, tuple[Move, ...]]:
    table = deal
    moves: list[Move] = []
    for number, turn in enumerate(turns):
        move, *cards = str(turn).split(" ")
        try:
            if (number, move) != (0, "deal"):
                table = table.play(move)
                moves.append(move)
            if cards:
                deal = learnt(deal, moves, cards)
                table = deal.play(*moves)
        except InputError as error:
            why = error.reason if isinstance(error, IllegalMoveError) else error.message
            raise InputError(why).within(f"turn {number} ({move[:20]})") from None
    return deal, tuple(moves)


def _remembered(deal: Position, seen: Position) -> Position:
    """`seen` adds the cards of undone moves to the deal, and must agree with it about all others."""
    if hidden(seen) != hidden(deal):
        raise InputError("`seen` is not this game's deal")
    for pile in deal.as_piles().cards.values():
        for card in pile:
            if card != UNKNOWN and place_of(seen, card) != place_of(deal, card):
                other = whereabouts(seen, card) if place_of(seen, card) else "unseen"
                raise InputError(f"{card} is {whereabouts(deal, card)} by the turns, but {other} in `seen`")
    return seen


def find_record(entry: Entry, format: str | None, game: str | None, flags: RuleFlags | None) -> Found:
    """As `find`, for what may be a saved game, or a report of `show`, `convert` or `deal`."""
    record = parse_json(entry.checked_lines())
    if not isinstance(record, dict) or "tableau piles" in record:
        return find(entry, format, game, flags)
    found = read_record(record, entry.lines[0])
    return found._replace(stated=(*(each for each in entry.stated if each.name != LAYOUT), *found.stated))


def read_record(record: Mapping[str, object], line: Line) -> Found:
    if is_saved(record):
        saved = read_saved(record)
        stated = rules_of(heading(saved.deal.rules), line)
        return Found(saved.deal, stated, played=saved.moves, counted=True)
    if strays := [key for key in record if key in (*RULES, "preset", "after")]:
        raise line.fault(None, f'found the key "{strays[0]}", which no report of ours has')
    stated = rules_of(record, line)
    game = game_named(str(stated[0].value) if stated else None)
    if isinstance(text := record.get("text"), str):
        format = str(record["format"]) if record.get("format") in FORMATS else None
        found = _within(text, format, game.name)
        return found._replace(stated=found.stated + stated, notes=(), preset=None)
    kind = game.position
    kinds = {name: hint for name, hint in get_type_hints(kind).items() if name in kind.__match_args__}
    del kinds["rules"]
    if missing := [name for name in kinds if name not in record]:
        raise line.fault(None, f'the JSON holds no deal: it has no "{missing[0]}"')
    fields = {name: _typed(record[name], hint, name) for name, hint in kinds.items()}
    return Found(checked(kind(**fields)), stated, counted=True)


def rules_of(record: Mapping[str, Any], line: Line) -> tuple[Statement, ...]:
    """The game and the rules that a report was made under."""
    game, given = record.get("game"), record.get("rules", {})
    if not isinstance(given, dict):
        raise InputError(f'found {described(given)} as the JSON\'s "rules", expected an object')
    try:
        rules = make_rules(game, given)
    except InputError as error:
        raise InputError(f"the JSON's rules cannot be used: {error}") from None
    values = {"game": rules.game} if game or given else {}
    values |= {name: getattr(rules, name, value) for name, value in given.items()}
    lines = {name: Line(line.number, f"{name}: {given.get(name, game)}") for name in values}
    return tuple(Statement(name, value, lines[name]) for name, value in values.items())


def _typed(value: object, kind: object, name: str) -> object:
    """The value as a field of a position: a tuple, a card, a whole number or a switch."""
    if (inner := get_args(kind)) and isinstance(value, list):
        return tuple(_typed(each, inner[0], name) for each in value)
    if type(value) is not kind or (isinstance(value, str) and value not in RANK and value != UNKNOWN):
        raise InputError(f'found {described(value)} in "{name}", which is not what a position has there')
    return value
