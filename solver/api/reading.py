"""From the texts that a user gives to a position and its moves, and back to text. No file is touched."""

import json
from binascii import a2b_base64
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from solver.engine.limits import Limits
from solver.errors import IllegalMoveError, InputError, Message, Option
from solver.formats import NUMBERINGS, numbered_deal, write_position
from solver.formats.orders import DIGITS, ORDERS, check_notation, format_named
from solver.formats.phrases import Statement
from solver.formats.reading import find_deal
from solver.formats.stated import Found, assumed, game_stated, named_by
from solver.games import Klondike, Position, RuleFlags, Rules, checked, make_rules
from solver.games.arguments import check_type, refusal
from solver.games.base import Move, heading
from solver.games.rules import rules_text
from solver.games.unseen import is_fresh

if TYPE_CHECKING:
    from solver.formats.moves import Script


class Named(NamedTuple):
    """The contents of a file, with the name that its errors carry."""

    name: str
    data: str | bytes


Text: TypeAlias = str | bytes | Named

_DRAW_ONE_NODES = 1_000_000
"""Enough for nearly every deal, and little beside the time that a command takes to start."""
_DRAWN_FOR_YOU = (
    "The moves are legal if the program drew by itself: PySolFC and Simple Solitaire make the first draw as "
    "they deal, and PySolFC draws again whenever the waste is empty. Write those draws too, starting: {}"
)


@dataclass(frozen=True, slots=True)
class Reading:
    """`played` leads from `start` to `position`. `moves` go on from there, and may be illegal.

    `title` names a numbered deal. `notes` are Messages about what was assumed or left unused. `given` has
    the rules, and any preset, that were not left to their defaults.
    """

    start: Position
    played: tuple[Move, ...]
    position: Position
    moves: tuple[Move, ...]
    title: str
    notes: tuple[str, ...]
    given: RuleFlags

    @property
    def chosen(self) -> frozenset[str]:
        """The names of the rules that somebody chose, be it through a preset."""
        return frozenset(named_by(self.given))


def read_game(
    deal: Text | None = None,
    *,
    seed: int | None = None,
    numbering: str | None = None,
    format: str | None = None,
    game: str | None = None,
    rules: RuleFlags | None = None,
    usual: RuleFlags | None = None,
    after: Text | None = None,
    moves: Text | None = None,
    notation: str | None = None,
) -> Reading:
    """Read a deal or deal a seed, and play the moves of `after`.

    `rules` override any in the texts, and `usual` rules hold only where nothing else is said. A saved game
    as the deal is played to its latest position, unless it is given as the moves too.
    """
    check_notation(notation)
    earlier, later = _script(after), _script(moves)
    scripts = [script for script in (earlier, later) if script]
    stated = tuple(each for script in scripts for each in script.stated)
    saved = next((script for script in scripts if script.start), None)
    if deal is None and seed is None and saved and saved.start:
        found = Found(checked(saved.start))
    else:
        game = game or (game_stated(stated) if deal is None else None)
        found = _found(deal, seed, numbering, format, game, rules)
    if saved and saved.start and _same_cards(saved.start, found.position) and saved.listed == found.played:
        found = found._replace(played=())
    # The moves under a deal are not dropped if the same text is given as the moves.
    own = [each for each in found.stated if each.name != "moves" or deal not in (after, moves)]
    start, given, notes = found._replace(stated=(*assumed(usual or {}), *own, *stated)).settled(rules)

    def moves_of(text: Text | None, script: "Script | None", position: Position) -> tuple[Move, ...]:
        if script is None:
            return ()
        with _opened(text):
            known = script.start and not script.start.unknown and not position.unknown
            if known and script.start and not _same_cards(script.start, position):
                raise InputError("the saved game starts from another position than this one")
            line, said = script.moves(position, notation, format_named(format))
        notes.extend([*script.notes, *said])
        return tuple(line)

    position = start.play(*found.played) if found.played else start
    played = moves_of(after, earlier, position)
    try:
        position = position.play(*played) if played else position
    except IllegalMoveError as error:
        error.reason = Message(error.reason, *(Message(". ", why) for why in _why_illegal(position, played)))
        raise error.within(Option("after")) from None
    line = moves_of(moves, later, position)
    notes += [Message(why, ".") for why in _why_illegal(position, line)]
    first = (*played, *line, "draw")[0]
    if "pysolfc" in (numbering, given.get("preset")) and first != "draw" and is_fresh(start):
        notes.append("PySolFC makes the first draw as it deals; for a game played there, start with draw.")
    title = "" if seed is None else seed_title(seed, numbering)
    return Reading(start, (*found.played, *played), position, line, title, tuple(dict.fromkeys(notes)), given)


def _why_illegal(position: Position, moves: Sequence[Move]) -> list[str]:
    """The cause and the cure, if the moves are legal with a program's own draws, or at the other draw."""
    if not (moves and isinstance(position, Klondike) and position.stock) or _is_legal(position, moves):
        return []
    other = position.under(replace(position.rules, draw=3 if position.rules.draw == 1 else 1))
    fits = Message("The moves are legal with ", Option("draw", other.rules.draw))
    causes: list[str] = [fits] if _is_legal(other, moves) else []
    refilled, table = list[Move](), position
    with suppress(IllegalMoveError):
        for move in moves:
            step = ["draw", move] if table.stock and not table.waste else [move]
            refilled, table = refilled + step, table.play(*step)
        return [*causes, _DRAWN_FOR_YOU.format(" ".join(refilled[:8]))]
    if not position.waste and _is_legal(position, ["draw", *moves]):
        return [*causes, _DRAWN_FOR_YOU.format(" ".join(["draw", *moves[:7]]))]
    return causes


def _is_legal(position: Position, moves: Sequence[Move]) -> bool:
    with suppress(IllegalMoveError):
        position.play(*moves)
        return True
    return False


def won_at_draw_one(reading: Reading, limits: Limits) -> list[Message]:
    """For a deal that is lost: a remark, if nobody chose the draw and a short search wins it at draw 1."""
    from solver.api.solving import solve

    start, nodes = reading.start, min(limits.nodes or _DRAW_ONE_NODES, _DRAW_ONE_NODES)
    if not isinstance(start, Klondike) or "draw" in reading.chosen:
        return []
    try:  # The moves so far may be illegal at draw 1, or some cards unknown.
        other = start.under(make_rules(start.game, {**reading.given, "draw": 1})).play(*reading.played)
        found = solve(
            other, shorten=False, time=limits.time, memory=limits.memory, nodes=nodes, cancel=limits.cancel
        )
    except InputError:
        return []
    lost = f"No draw was given, so this is for draw {start.rules.draw}. At draw 1 it can be won: add "
    return [Message(lost, Option("draw", 1), ".", kind="draw-one")] if found.moves else []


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
            raise InputError(Option("format"), " is for a deal that is read, not for ", Option("seed"))
        position = numbered_deal(seed, numbering, make_rules(game, rules))
        return Found(position, preset=NUMBERINGS[numbering or "patience"].preset)
    if deal is None:
        raise InputError("name a deal: give its cards or a file of them, or ", Option("seed"))
    if numbering is not None:
        raise InputError(Option("numbering"), " says whose number a seed is, so it needs ", Option("seed"))
    with _opened(deal) as data:
        found = find_deal(data, format, game, rules)
    return found._replace(stated=_from_file(found.stated, deal))


def _script(text: Text | None) -> "Script | None":
    if text is None:
        return None
    from solver.formats.moves import read_script

    with _opened(text) as data:
        script = read_script(data)
    return script._replace(stated=_from_file(script.stated, text))


def _from_file(stated: Sequence[Statement], text: Text) -> tuple[Statement, ...]:
    return tuple(each._replace(file=text.name if isinstance(text, Named) else "") for each in stated)


def _same_cards(one: Position, other: Position) -> bool:
    return one.game == other.game and one.under(other.rules) == other


def given_text(name: str, value: object) -> str | bytes:
    """A request's deal or moves: text, a file's bytes as {"base64": ...}, or JSON that is read as text."""
    if isinstance(value, str | bytes):
        return value
    with suppress(TypeError, ValueError):
        if isinstance(value, Mapping) and list(value) == ["base64"]:
            return a2b_base64(value["base64"], strict_mode=True)
        if isinstance(value, dict | list | tuple):
            return json.dumps(value)
    raise refusal(name, 'text, a list, an object, or a file as {"base64": ...}', value)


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
