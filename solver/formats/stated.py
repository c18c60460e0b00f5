"""A deal as it was cut from its text and then read, and its rules once statements and flags are weighed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from solver.errors import InputError, Message, Option
from solver.formats.numberings import preset_notes
from solver.formats.phrases import LAYOUT, PRESETS, UNREAD, Statement
from solver.formats.text import MANY, MOST_LINES, Line, refuse_unfit
from solver.formats.tokens import plain_deck
from solver.games import GAMES, RULES, Klondike, Position, RuleFlags, Rules, checked, make_rules
from solver.games.base import Move
from solver.games.cards import DECK, Card
from solver.games.unseen import is_fresh


class Entry(NamedTuple):
    """One deal of a batch, not yet parsed, or why it cannot be.

    `stated` is what its row of a table and the lines above it say.
    """

    id: str
    lines: Sequence[Line]
    stated: tuple[Statement, ...] = ()
    error: str | None = None

    @property
    def deck(self) -> list[Card] | None:
        """The cards, if the entry is a faultless deck line as we write it, with no rules over it."""
        return None if self.stated or self.error or len(self.lines) != 1 else plain_deck(self.lines[0].text)

    def checked_lines(self) -> Sequence[Line]:
        if self.error:
            raise InputError(self.error)
        first = self.lines[0]
        most = MOST_LINES if first.text.lstrip().startswith(("{", "<")) else 500
        if len(self.lines) > most:
            raise first.fault(None, f"found over {most:,} lines, too many for one deal", MANY)
        refuse_unfit("".join(line.text for line in self.lines))
        return self.lines


def bad_entry(line: int, fault: str, name: str = "") -> Entry:
    return Entry(name, [Line(line, "")], (), Message(f"line {line}: ", fault, line=line))


class Found(NamedTuple):
    """A position whose rules are still to be settled.

    `played` are the moves of a saved game. `preset` names the rules of the program that it came from.
    `counted` says whether the text gave the redeals used, or the pass.
    """

    position: Position
    stated: tuple[Statement, ...] = ()
    notes: tuple[str, ...] = ()
    played: tuple[Move, ...] = ()
    preset: str | None = None
    counted: bool = False

    def settled(self, flags: RuleFlags | None) -> tuple[Position, RuleFlags, list[str]]:
        """The position under the rules in force, the rules that anybody chose, and all the notes."""
        position = self.position
        rules, chosen, notes = settle(self.stated, position.game, flags or {})
        if rules != position.rules:
            position = checked(position.under(rules))
        if not self.counted and (line := _open_count(position)):
            assumption = f"the input has no line such as '{line}', so that was assumed."
            notes.append(Message(assumption, kind="counter-assumed"))
        return position, chosen, [*self.notes, *notes, *preset_notes(self.preset, rules, chosen)]

    def latest(self, flags: RuleFlags | None) -> Position:
        start = self.settled(flags)[0]
        return checked(start.play(*self.played)) if self.played else start


def _open_count(position: Position) -> str | None:
    """The counter's line at its default, if another value fits the table and could change the verdict."""
    if isinstance(position, Klondike):
        return "redeals used: 0" if position.rules.redeals and not is_fresh(position) else None
    return "pass: 1" if len(position.stock) + position.home == len(DECK) and not is_fresh(position) else None


class Standing:
    """The rule lines of a batch. Each holds for all the deals below it, until its rule is stated again.

    Rules from a `game:` line on, the header, hold only until the next one and, if they stand above a
    position, only for positions. `fresh` are those since the last deal.
    """

    def __init__(self, note: Callable[[str], None]) -> None:
        self._note = note
        self.fresh: Sequence[Statement] = ()
        self._general: Sequence[Statement] = ()
        self._header: Sequence[Statement] = ()
        self._positions_only = False

    def add(self, stated: Iterable[Statement]) -> None:
        self.fresh = _distinct([*self.fresh, *stated])

    def over_next(self, is_position: bool, is_row: bool) -> tuple[Statement, ...]:
        """What stands over the deal that has come. A row's own cells override it all."""
        fresh, self.fresh = self.fresh, ()
        if fresh:
            lasting = [each._replace(weak=True) for each in fresh if each.name != "moves"]
            start = next((at for at, each in enumerate(lasting) if each.names_game), None)
            self._general = _distinct([*_not_replaced(self._general, lasting[:start]), *lasting[:start]])
            self._header = _not_replaced(self._header, lasting) if start is None else lasting[start:]
            self._positions_only = self._positions_only if start is None else is_position
        header = self._header if is_position or not self._positions_only else ()
        held = (*_not_replaced(self._general, header), *header) if header else self._general
        for each in held:
            if not (fresh or each.doubt or each.names_game):
                self._note(f"line {each.line.number}, {each.line.shown}, holds for the deals below it.")
        return (*held, *(() if is_row else fresh))


def _distinct(stated: Sequence[Statement]) -> tuple[Statement, ...]:
    return tuple({(each.name, each.value, not each.doubt): each for each in stated}.values())


def assumed(rules: RuleFlags) -> tuple[Statement, ...]:
    """Rules that hold only where nothing else is stated."""
    return tuple(Statement(name, value, Line(0, ""), weak=True) for name, value in rules.items())


def named_by(chosen: RuleFlags) -> set[str]:
    """The names of these rules, and of those that their preset fixes."""
    preset = PRESETS.get(str(chosen.get("preset")).lower())
    return {*chosen, *(preset[1].fixed if preset else ())}


def _not_replaced(older: Sequence[Statement], newer: Sequence[Statement]) -> tuple[Statement, ...]:
    """The older statements that still stand. A preset replaces all the rules that it fixes."""
    replaced = named_by({each.name: each.value for each in newer if not each.doubt})
    return tuple(each for each in older if each.name not in replaced)


def game_stated(stated: Sequence[Statement]) -> str | None:
    """The game that a deal's own lines name or imply, or else the one that is named for many deals."""
    exact = [each for each in stated if not each.doubt and (each.name == "game" or not each.weak)]
    ranked = sorted(exact, key=lambda each: (each.weak, each.name != "game"))
    return next(filter(None, map(_game_of, ranked)), None)


def settle(stated: Sequence[Statement], game: str, flags: RuleFlags) -> tuple[Rules, RuleFlags, list[str]]:
    """The rules in force, those that were stated or flagged, and a note for each that a flag overrides."""
    flagged = make_rules(game, flags)
    if not stated:
        return flagged, flags, []
    own = [each for each in stated if not each.weak]
    _check_agreement([each for each in own if not each.doubt], game, flags)
    weak = [each for each in stated if each.weak and _game_of(each) in (game, None)]
    stated = [*_not_replaced(weak, own), *own]
    exact = {each.name: each for each in stated if not each.doubt and each.name not in ("game", "format")}
    values = {name: each.value for name, each in exact.items()}
    rules = make_rules(game, flags, values) if "preset" in flags else make_rules(game, {**values, **flags})
    written = {name: each.value for name, each in exact.items() if each.line.number}
    for each in stated:
        if each.doubt and each.name not in flags and each.value != written.get(each.name, ...):
            raise _unclear(each)
    theirs, notes = make_rules(game, values), list[str]()
    for name in sorted(named_by(flags) & named_by(values) & rules.to_json().keys()):
        line = exact[name if name in exact else "preset"].line
        if line.number and getattr(rules, name) != getattr(theirs, name):
            flag = Option(name if name in flags else "preset")
            notes.append(Message(flag, f" overrides the input's {line.shown}.", kind="overridden"))
    return rules, {**values, **flags}, notes


def _game_of(statement: Statement) -> str | None:
    """The game that a statement belongs to, if it belongs to one."""
    name, value = statement.name, str(statement.value)
    if name == "game" and value in GAMES:
        return value
    owner = PRESETS.get(value) if name == "preset" else RULES.get(name)
    return owner[0].name if owner else None


def _check_agreement(exact: Sequence[Statement], game: str, flags: RuleFlags) -> None:
    firsts: dict[str, Statement] = {}
    for each in exact:
        name, line, first = each.name, each.line, firsts.setdefault(each.name, each)
        if (owner := _game_of(each) or game) != game:
            theirs, ours = GAMES[owner].short, GAMES[game].short
            raise each.fault(f"{line.shown} belongs to {theirs}, but this game is {ours}")
        if first.value != each.value and name not in flags:
            clash = f"{line.shown} contradicts {first.line.shown} on line {first.line.number}"
            cure = Message("keep one, or choose with ", Option(name), kind="contradiction", topic=name)
            raise each.fault(clash, "; ", cure)


def _unclear(statement: Statement) -> InputError:
    """The doubt, and the two ways out of it. The example has a value only if the text has one."""
    topic, value = "format" if statement.name == LAYOUT else statement.name, statement.value
    word = "NAME" if value == UNREAD else str(value)
    if topic in RULES:
        rule = RULES[topic][1]
        word = rule.word(value) if value != UNREAD else "N" if rule.numbers else "|".join(rule.choices)
    example = f"{topic.replace('_', ' ')}: {word}"
    cure = Message(f"State it exactly, as in '{example}', or give ", Option(topic), example=example)
    if topic == "moves":
        cure = Message("Moves that have been played go in ", Option("after"))
    title = ". If it is only a title, write 'title:' before it"
    facts = {"kind": "unclear", "topic": topic, "text": statement.line.text.strip()}
    return statement.fault(statement.doubt, ". ", cure, Message(title, **facts))
