"""Reads one deal or position, in whichever format it is, and one list of moves."""

import re

from solver.errors import InputError, Option
from solver.formats.orders import check_notation, format_named, order_note
from solver.formats.stated import Entry, Found, assumed, settle
from solver.formats.text import numbered, plain_text
from solver.formats.tokens import DECK_GAMES
from solver.games import GAMES, RULES, Klondike, Position, RuleFlags, checked, game_named
from solver.games.base import Move
from solver.games.rules import rules_text


def read_position(
    text: str | bytes, *, format: str | None = None, game: str | None = None, rules: RuleFlags | None = None
) -> Position:
    """The checked position in some text; of a saved game, the latest. `rules` override the text's own."""
    return find_deal(text, format, game, rules).latest(rules)


def read_moves(
    text: str | bytes, position: Position | None = None, *, notation: str | None = None
) -> list[Move]:
    """The moves in some text, in our notation. Whether they are legal is for the referee to say.

    Other programs' moves name piles, not cards, so they need the `position` that they start from. Moves
    that state other rules than the position's are refused.
    """
    from solver.formats.moves import read_script

    check_notation(notation)
    script = read_script(text)
    if position is not None:
        rules = checked(position).rules
        if (stated := settle([*assumed(rules.to_json()), *script.stated], position.game, {})[0]) != rules:
            raise InputError(f"the moves are for other rules ({rules_text(stated)}) than the position's")
    return script.moves(position, notation)[0]


def find_deal(text: str | bytes, format: str | None, game: str | None, flags: RuleFlags | None) -> Found:
    """The one deal in a text, and what the text states."""
    lines = numbered(plain_text(text))
    if (entry := Entry("", lines)).deck:
        return read_cut(entry, format, game, flags)
    from solver.formats.splitting import only_deal  # A plain deck line is spared the time to import it.

    return only_deal(lines, lambda entry: read_cut(entry, format, game, flags))


def read_cut(entry: Entry, format: str | None, game: str | None, flags: RuleFlags | None) -> Found:
    """A deal that has been cut from its text."""
    game_named(game)
    format = format_named(format)
    excused = {"format": format, "game": game}  # Such a flag settles any doubt about it.
    stated = (each for each in entry.stated if each.names_game or not excused.get(each.name))
    entry = entry._replace(stated=tuple(stated))
    only_rules = all(each.name in (*RULES, "preset") for each in entry.stated)
    if format in (None, "deck") and only_rules and (cards := entry._replace(stated=()).deck):
        position = DECK_GAMES[len(cards)].position.from_deck(cards)
        assumes_order = not format and isinstance(position, Klondike)
        found = Found(position, entry.stated, (order_note(),) * assumes_order)
    elif any(re.search('"(?:rules|patience-game)"', line.text) for line in entry.lines):
        from solver.formats.saved import find_record

        found = find_record(entry, format, game, flags)
    else:
        from solver.formats.finding import find

        found = find(entry, format, game, flags)
    if game not in (None, found.position.game):
        shown = GAMES[found.position.game].short
        raise InputError(Option("game"), f" is {game}, but the input is a game of {shown}")
    return found
