"""The requests that only the page makes, so that it need hold no rules. None of them searches."""

import re
from collections.abc import Callable, Mapping
from types import NoneType
from typing import Any

from solver.analysis.grade import Grade
from solver.api.reading import Reading, given_text, read_game
from solver.engine.lines import relied_on
from solver.errors import IllegalMoveError, InputError, Message
from solver.formats import NUMBERINGS, WRITABLE, read_cards, write_position
from solver.formats.orders import ORDERS
from solver.formats.saved import Saved, write_saved
from solver.formats.text import plain_text
from solver.games import GAMES, RULES, Position, Rules, checked, game_of, make_rules
from solver.games.arguments import check_type, check_whole, refusal
from solver.games.cards import UNKNOWN
from solver.games.layout import PILES, Pile, unstacked
from solver.games.rules import rules_text
from solver.games.unseen import blank, deduced, is_fresh, learnt, wanted
from solver.games.words import sentence
from solver.output.page.frames import frame, line_json, move_json

Fields = dict[str, Any]


def games() -> Fields:
    """What the menus offer."""
    return {
        "games": [
            {
                "name": name,
                "title": game.title,
                "rules": [_rule_json(rule) for rule, (owner, _) in RULES.items() if owner is game],
                "presets": {preset: declaration.title for preset, declaration in game.presets.items()},
            }
            for name, game in GAMES.items()
        ],
        "numberings": {name: numbering.title for name, numbering in NUMBERINGS.items()},
        "formats": list(WRITABLE),
        "orders": {name: order.words for name, order in ORDERS.items()},
        "difficulties": [grade.value for grade in Grade],
    }


def _rule_json(name: str) -> Fields:
    """A rule whose numbers have no end lists only its words, and gives its lowest number as `least`."""
    game, rule = RULES[name]
    lowest, highest = rule.numbers or (None, None)
    numbers = () if lowest is None or highest is None else range(lowest, highest + 1)
    choices = [
        {"value": game.rules(**{name: value}).to_json()[name], "word": rule.word(value)}
        for value in dict.fromkeys([*numbers, *rule.words.values()])
    ]
    return {"name": name, "help": rule.help, "choices": choices, "least": None if numbers else lowest}


def setup(rules: Rules) -> Fields:
    """The rules in full, and a fresh deal with no card entered."""
    position = blank(rules)
    table = {"layout": position.layout().to_json(), "piles": frame(position), "counter": _counter(position)}
    # A program's draw is the player's to change, so its rules fit at any draw. Those at its own come first.
    draws: list[Fields] = [{}, {"draw": rules.to_json().get("draw")}]
    tried = [{"preset": name, **draw} for draw in draws for name in GAMES[rules.game].presets]
    fitting = [flags["preset"] for flags in tried if make_rules(rules.game, flags) == rules]
    return _rules_json(rules) | table | {"presets": fitting}


def _counter(position: Position) -> Fields:
    """The number that a half-played position has beside its cards. `highest` is None if it has no end."""
    ((key, value),) = position.as_piles().counts.items()
    values = game_of(position).counts[key]
    highest = getattr(position.rules, "redeals", values[-1])
    return {"label": key.capitalize(), "value": value, "lowest": values[0], "highest": highest}


def enter(rules: Rules, piles: object = None, counter: int = 0) -> Fields:
    """The deal that was entered on a table: `piles` is as in a frame."""
    fresh = blank(rules)
    bounds, game = _counter(fresh), game_of(fresh)
    check_whole("counter", counter, bounds["lowest"], bounds["highest"] or None)
    stacks = {slot.name: _pile(piles, slot.name) for slot in fresh.layout().slots}
    entered = game.from_piles(unstacked(stacks, dict.fromkeys(game.counts, counter)))
    return {"deal": write_position(deduced(checked(entered.under(rules))))}


def _pile(piles: object, name: str) -> tuple[Pile, int]:
    match piles.get(name) if isinstance(piles, Mapping) else None:
        case [str(down), str(up)]:
            cards = down + up
            return tuple(cards[index : index + 2] for index in range(0, len(cards), 2)), len(down) // 2
    raise refusal("piles", f"the face-down and face-up cards of each pile, {name} included", piles)


def decode(file: object = None) -> Fields:
    """The text of a file that a player chose."""
    return {"text": plain_text(given_text("file", file))}


def read(
    text: str | None = None, number: str | None = None, options: object = None, usual: object = None
) -> Fields:
    """A game that a player pasted or numbered. What was assumed, or why it is refused, is in `remarks`.

    `options` has the other keys of a request for a deal. The `usual` rules hold where no other is given.
    """
    flags, mine = _object("options", options), _object("usual", usual)
    keys = {key: flags.pop(key, None) for key in ("numbering", "format", "notation", "game", "after")}
    for name, value in {"text": text, "number": number, **keys}.items():
        check_type(name, value, (str, NoneType), "text")
    try:
        if number is not None and not re.fullmatch("[0-9]{1,40}", number):
            raise InputError("a deal's number is a whole number, such as 17")
        seed = None if number is None else int(number)
        reading = read_game(text, seed=seed, rules=flags, usual=mine, **keys)
    except InputError as error:
        return {"remarks": [error.to_json()]}
    game = {"deal": write_position(reading.start), "played": list(reading.played), "title": reading.title}
    return game | {
        "chosen": sorted(reading.chosen),
        "remarks": [Message(note).to_json() for note in reading.notes],
    }


def _object(name: str, value: object) -> Fields:
    check_type(name, value, (dict, NoneType), "an object")
    return dict(value) if isinstance(value, dict) else {}


def table(reading: Reading) -> Fields:
    """The game in the form that the page keeps, the table after its moves, and the moves open there."""
    start, played, position = reading.start, reading.played, reading.position
    line = line_json(start, played[:-1], played[-1:])
    seen = position.as_seen()  # The words for a move must not give away the card that it would turn up.
    legal = [move_json(position, move) | {"text": sentence(seen, move)} for move in position.legal_moves()]
    return _rules_json(start.rules) | {
        "deal": write_position(start),
        "fresh": is_fresh(start),
        "played": list(played),
        "layout": line["layout"],
        "frame": line["frames"][-1],
        "last": "".join(move["text"] for move in line["moves"]),
        "counter": _counter(position),
        "unknown": position.unknown,
        "wanted": [place._asdict() for place in wanted(position, *start.replay(played)[1][-1:])],
        "stock_known": bool(seen.stock[1:]) and UNKNOWN not in seen.stock,
        "legal": legal,
        "gathers": any(move["source"] == PILES for move in legal),
    }


def line(reading: Reading) -> Fields:
    """The table after `after` and after each of `moves`, and the stricter rules that those would break."""
    drawn = line_json(reading.start, reading.played, reading.moves)
    bans = [
        {"rules": {name: value}, "text": RULES[name][1].phrase(value)}
        for name, value in relied_on(reading.position, reading.moves)
    ]
    return drawn | {"forbidden_by": bans}


def turn_up(reading: Reading, cards: str = "") -> Fields:
    """The deal, once the unseen cards that are in view after its moves have been named."""
    check_type("cards", cards, str, "text")
    return {"deal": write_position(deduced(learnt(reading.start, reading.played, read_cards(cards))))}


def fit(reading: Reading, line: str = "") -> Fields:
    """The deal, and the moves of `line` as far as the first that it does not allow."""
    check_type("line", line, str, "text")
    moves = line.split()
    try:
        reading.start.replay(moves)
    except IllegalMoveError as error:
        moves = moves[: error.number - 1]
    return {"deal": write_position(reading.start), "played": moves}


def save(reading: Reading) -> Fields:
    """The text of the game's file."""
    start, scouting = reading.start, reading.start.unknown > 0
    return {"text": write_saved(Saved(start, deduced(start), reading.played, scouting, scouting))}


def _rules_json(rules: Rules) -> Fields:
    return {"game": rules.game, "rules": rules.to_json(), "rules_text": rules_text(rules)}


REQUESTS: dict[str, Callable[..., Fields]] = {
    request.__name__: request
    for request in (games, setup, enter, decode, read, table, line, turn_up, fit, save)
}
