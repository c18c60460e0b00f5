"""Reads one deal or position, in whichever format it is."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from solver.errors import InputError, Option
from solver.formats.layout import Found
from solver.formats.numberings import preset_notes
from solver.formats.orders import DIGITS, ORDERS, order_note
from solver.formats.peers import PLAYED
from solver.formats.stated.statements import Statement, owner, settled
from solver.formats.text import Line, numbered, plain_text, quoted
from solver.formats.tokens import DECK_GAMES, plain_deck
from solver.games import GAMES, Position, RuleFlags, checked, game_named
from solver.games.arguments import refusal
from solver.games.base import Move
from solver.games.cards import listed
from solver.games.rules import rules_text

FORMATS = (
    *ORDERS,
    "position",
    "solvitaire",
    "lonelybot",
    *DIGITS,
    "pysol",
    "klondike-solver",
    "sigoden",
    "kpatience",
)
NOTATIONS = ("patience", "klondike-solver", "ksolve", "minimal-klondike", "sigoden", "lonelybot")
_SPELLINGS = {name.replace("-", ""): name for name in FORMATS} | {"minimal": "minimal-klondike"}


def format_named(name: str | None) -> str | None:
    if name is None:
        return None
    if (known := _SPELLINGS.get(re.sub("[-_]", "", str(name).lower()))) is None:
        raise InputError(f"the format must be one of {', '.join(FORMATS)}, not {quoted(str(name))}")
    return known


def check_notation(notation: str | None) -> None:
    if notation not in (None, *NOTATIONS):
        raise refusal("notation", listed(NOTATIONS, "or"), notation)


def read_position(
    text: str | bytes, *, format: str | None = None, game: str | None = None, rules: RuleFlags | None = None
) -> Position:
    """The checked position in some text; of a saved game, the latest. `rules` override the text's own."""
    return latest(find_deal(text, format, game, rules), rules)


def read_moves(
    text: str | bytes, position: Position | None = None, *, notation: str | None = None
) -> list[Move]:
    """The moves in some text, in our notation. Whether they are legal is for the referee to say.

    Other programs' moves name piles, not cards, so they need the `position` that they start from. Moves
    that state other rules than the position's are refused.
    """
    from solver.formats.moves.script import read_script

    check_notation(notation)
    script = read_script(text)
    if position is not None:
        rules = checked(position).rules
        own = [Statement(name, getattr(rules, name), Line(0, ""), weak=True) for name in rules.to_json()]
        if (stated := settled([*own, *script.stated], position.game, None)[0]) != rules:
            raise InputError(
                f"the moves were made under other rules ({rules_text(stated)}) than the position's"
            )
    return script.moves(position, notation)[0]


def latest(found: Found, flags: RuleFlags | None) -> Position:
    start, _ = under_rules(found, flags)
    return checked(start.play(*found.played)) if found.played else start


def find_deal(
    text: str | bytes,
    format: str | None = None,
    game: str | None = None,
    flags: RuleFlags | None = None,
    first: int = 1,
    stated: Sequence[Statement] = (),
) -> Found:
    """The cards in a text whose lines count from `first`, and what it adds to the rules `stated` so far."""
    game_named(game)
    format = format_named(format)
    text = plain_text(text)
    if format in (None, "deck") and (cards := plain_deck(text)):
        position = DECK_GAMES[len(cards)].position.from_deck(cards)
        found = Found(
            position, tuple(stated), (order_note(),) if format is None and position.game in PLAYED else ()
        )
    else:
        from solver.formats.finding import find  # A plain deck line is spared the time to import it.

        found = find(numbered(text, first), format, game, flags, tuple(stated))
    if game not in (None, found.position.game):
        shown = GAMES[found.position.game].short
        raise InputError(Option("game"), f" is {game}, but the input is a game of {shown}")
    return found


def under_rules(found: Found, flags: RuleFlags | None) -> tuple[Position, list[str]]:
    """The position, which `find_deal` has checked, under the rules in force; and all the notes."""
    position = found.position
    rules, notes = settled(found.stated, position.game, flags)
    if rules != position.rules:
        position = checked(replace(cast(Any, position), rules=rules))
    chosen = {each.name: each.value for each in found.stated if each.sure and owner(each) == rules.game}
    chosen.pop("game", None)
    return position, [*found.notes, *notes, *preset_notes(found.preset, rules, {**chosen, **(flags or {})})]
