"""The file of a saved game. docs/guide/playing.md describes it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeGuard

from solver.errors import IllegalMoveError, InputError
from solver.formats.reading import read_position
from solver.formats.writing import write_position
from solver.games import Position, make_rules
from solver.games.base import Move, Step
from solver.games.cards import UNKNOWN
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
            start = blank(rules) if text is None else read_position(text, game=name, rules=rules.to_json())
            deal, moves = _replayed(start, turns)
            if "seen" in record:
                deal = _remembered(deal, read_position(str(record["seen"]), game=name, rules=rules.to_json()))
            return Saved(start, deduced(deal), moves, table, record.get("scouting") is True)
    raise InputError("a field is missing or damaged")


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
