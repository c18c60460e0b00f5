"""From the texts that a user gives to a position and its moves, and back to text. No file is touched."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from solver.errors import IllegalMoveError, InputError, Message, Option
from solver.formats import NUMBERINGS, numbered_deal, write_position
from solver.formats.layout import Found
from solver.formats.orders import DIGITS, ORDERS
from solver.formats.reading import check_notation, find_deal, format_named, under_rules
from solver.formats.stated.statements import game_stated
from solver.games import Position, RuleFlags, Rules, checked, make_rules
from solver.games.arguments import check_type
from solver.games.base import Move, heading
from solver.games.rules import rules_text

if TYPE_CHECKING:
    from solver.formats.moves.script import Script


class Named(NamedTuple):
    """The contents of a file, with the name that its errors carry."""

    name: str
    data: str | bytes


Text: TypeAlias = str | bytes | Named


@dataclass(frozen=True, slots=True)
class Reading:
    """`played` leads from `start` to `position`. `moves` go on from there, and may be illegal.

    `title` names a numbered deal. `notes` are Messages about what was assumed or left unused.
    """

    start: Position
    played: tuple[Move, ...]
    position: Position
    moves: tuple[Move, ...]
    title: str
    notes: tuple[str, ...]


def read_game(
    deal: Text | None = None,
    *,
    seed: int | None = None,
    numbering: str | None = None,
    format: str | None = None,
    game: str | None = None,
    rules: RuleFlags | None = None,
    after: Text | None = None,
    moves: Text | None = None,
    notation: str | None = None,
) -> Reading:
    """Read a deal or deal a seed, and play the moves of `after`. `rules` override any in the texts.

    A saved game as the deal is played to its latest position, unless it is given as the moves too.
    """
    check_notation(notation)
    scripts = [_script(after), _script(moves)]
    stated = tuple(each for script in scripts if script for each in script.stated)
    saved = next((script for script in scripts if script and script.start), None)
    if deal is None and seed is None and saved and saved.start:
        found = Found(checked(saved.start))
    else:
        found = _found(
            deal, seed, numbering, format, game or (game_stated(stated) if deal is None else None), rules
        )
    if (
        saved
        and saved.start
        and _cards(saved.start) == _cards(found.position)
        and saved.listed == found.played
    ):
        found = found._replace(played=())
    start, notes = under_rules(found._replace(stated=found.stated + stated), rules)
    played, position = found.played, start.play(*found.played) if found.played else start
    line: tuple[Move, ...] = ()
    for text, script, option in zip((after, moves), scripts, ("after", "moves"), strict=True):
        if script is None:
            continue
        with _opened(text):
            if (
                script.start
                and not script.start.unknown
                and not position.unknown
                and _cards(script.start) != _cards(position)
            ):
                raise InputError("the saved game starts from another position than this one")
            read, said = script.moves(position, notation, format_named(format))
        notes += said
        if option == "moves":
            line = tuple(read)
            break
        try:
            played, position = (*played, *read), position.play(*read)
        except IllegalMoveError as error:
            raise error.within(Option("after")) from None
    title = "" if seed is None else seed_title(seed, numbering)
    return Reading(start, played, position, line, title, tuple(dict.fromkeys(notes)))


def _found(
    deal: Text | None,
    seed: int | None,
    numbering: str | None,
    format: str | None,
    game: str | None,
    rules: RuleFlags | None,
) -> Found:
    if seed is not None:
        if deal is not None:
            raise InputError("give either a deal or ", Option("seed"), ", not both")
        if format is not None:
            raise InputError(
                Option("format"), " describes a deal that is read, so it cannot go with ", Option("seed")
            )
        position = numbered_deal(seed, numbering, make_rules(game, rules))
        return Found(position, preset=NUMBERINGS[numbering or "patience"].preset)
    if deal is None:
        raise InputError("name a deal: give its cards or a file of them, or ", Option("seed"))
    if numbering is not None:
        raise InputError(Option("numbering"), " says whose number a seed is, so it needs ", Option("seed"))
    with _opened(deal) as data:
        return find_deal(data, format, game, rules)


def _script(text: Text | None) -> "Script | None":
    if text is None:
        return None
    from solver.formats.moves.script import read_script

    with _opened(text) as data:
        return read_script(data)


def _cards(position: Position) -> list[object]:
    """The position but for its rules."""
    return [getattr(position, name) for name in position.__match_args__ if name != "rules"]


def seed_title(seed: int, numbering: str | None) -> str:
    return f"Seed {seed}" if numbering is None else f"Game {seed} of {numbering}"


@contextmanager
def _opened(text: Text | None) -> Iterator[str | bytes]:
    try:
        yield text.data if isinstance(text, Named) else "" if text is None else text
    except InputError as error:
        raise (error.within(text.name) if isinstance(text, Named) else error) from None


@dataclass(frozen=True, slots=True)
class Converted:
    """A position as text. `notes` say what the format leaves behind."""

    rules: Rules
    format: str
    text: str
    notes: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return heading(self.rules) | {"format": self.format, "text": self.text}


def convert(position: Position, to: str) -> Converted:
    """Write a position in another format. One that cannot hold it is refused."""
    check_type("to", to, str, "the name of a format")
    to, rules = to.lower(), checked(position).rules
    text, notes = write_position(position, to), []
    if to != "position" and rules != make_rules(position.game):
        notes.append(f"the {to} format does not record the rules ({rules_text(rules)}).")
    if to in (*ORDERS, *DIGITS) and to not in ("deck", "digits"):
        notes.append(
            Message("nothing in this text shows its order, so read it with ", Option("format", to), ".")
        )
    return Converted(rules, to, text, tuple(notes))
