"""A deal as it was found, and the rules in force for it once its statements and the flags are weighed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from solver.errors import InputError, Message, Option
from solver.formats.numberings import preset_notes
from solver.formats.phrases import LAYOUT, PRESETS, Statement
from solver.formats.text import Line, quoted
from solver.games import GAMES, RULES, Position, RuleFlags, Rules, checked, make_rules
from solver.games.base import Move


class Found(NamedTuple):
    """A position whose rules are still to be settled.

    `played` are the moves of a saved game. `preset` names the rules of the program that it came from.
    """

    position: Position
    stated: tuple[Statement, ...] = ()
    notes: tuple[str, ...] = ()
    played: tuple[Move, ...] = ()
    preset: str | None = None

    def settled(self, flags: RuleFlags | None) -> tuple[Position, dict[str, object], list[str]]:
        """The position under the rules in force, the rules that anybody chose, and all the notes."""
        position = self.position
        rules, chosen, notes = settle(self.stated, position.game, flags or {})
        if rules != position.rules:
            position = checked(position.under(rules))
        return position, chosen, [*self.notes, *notes, *preset_notes(self.preset, rules, chosen)]

    def latest(self, flags: RuleFlags | None) -> Position:
        start = self.settled(flags)[0]
        return checked(start.play(*self.played)) if self.played else start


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
            start = next(
                (at for at, each in enumerate(lasting) if each.name == "game" and not each.doubt), None
            )
            self._general = _distinct([*_not_replaced(self._general, lasting[:start]), *lasting[:start]])
            self._header = _not_replaced(self._header, lasting) if start is None else lasting[start:]
            self._positions_only = self._positions_only if start is None else is_position
        header = self._header if is_position or not self._positions_only else ()
        held = (*_not_replaced(self._general, header), *header) if header else self._general
        for name, _, (number, text), doubt, _ in () if fresh else held:
            if not doubt and name != "game":
                self._note(f"line {number}, {quoted(text.strip())}, holds for the deals below it.")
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


def settle(
    stated: Sequence[Statement], game: str, flags: RuleFlags
) -> tuple[Rules, dict[str, object], list[str]]:
    """The rules in force, those that were stated or flagged, and a note for each that a flag overrides."""
    flagged = make_rules(game, flags)
    if not stated:
        return flagged, dict(flags), []
    own = [each for each in stated if not each.weak]
    _check_agreement([each for each in own if not each.doubt], game, flags)
    weak = [each for each in stated if each.weak and _game_of(each) in (game, None)]
    stated = [*_not_replaced(weak, own), *own]
    exact = {each.name: each for each in stated if not each.doubt and each.name not in ("game", "format")}
    values = {name: each.value for name, each in exact.items()}
    rules = make_rules(game, flags, values) if "preset" in flags else make_rules(game, {**values, **flags})
    chosen = {**values, **flags}
    actual = chosen | {name: getattr(rules, name) for name in rules.to_json()}
    for each in stated:
        if each.doubt and each.name not in flags and each.value != actual.get(each.name, ...):
            raise _unclear(each)
    theirs = make_rules(game, values)
    notes: list[str] = []
    for name in rules.to_json():
        source = exact.get(name) or (exact.get("preset") if name in named_by(values) else None)
        if (
            source
            and source.line.number
            and name in named_by(flags)
            and actual[name] != getattr(theirs, name)
        ):
            flag, text = Option(name if name in flags else "preset"), quoted(source.line.text.strip())
            notes.append(Message(flag, f" overrides the input's {text}.", kind="overridden"))
    return rules, chosen, notes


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
        text = quoted(each.line.text.strip())
        if (owner := _game_of(each) or game) != game:
            raise each.line.fault(
                None, f"{text} belongs to {GAMES[owner].short}, but this game is {GAMES[game].short}"
            )
        first = firsts.setdefault(each.name, each)
        if first.value != each.value and each.name not in flags:
            earlier = f"{quoted(first.line.text.strip())} on line {first.line.number}"
            cure = Message(
                "keep one, or choose with ", Option(each.name), kind="contradiction", topic=each.name
            )
            raise each.line.fault(None, f"{text} contradicts {earlier}; ", cure)


def _unclear(statement: Statement) -> InputError:
    """The doubt, and the two ways out of it."""
    topic = "format" if statement.name == LAYOUT else statement.name
    if topic == "moves":
        cure = Message("Moves that have been played go in ", Option("after"))
    else:
        rule = RULES[topic][1] if topic in RULES else None
        value = rule.word(rule.default) if rule else {"preset": "vegas", "game": "cats"}.get(topic, "columns")
        cure = Message(
            f"State it exactly, as in '{topic.replace('_', ' ')}: {value}', or give ", Option(topic)
        )
    title = Message(". If it is only a title, write 'title:' before it", kind="unclear", topic=topic)
    return statement.line.fault(
        None, statement.doubt, ". ", cure, Message(title, text=statement.line.text.strip())
    )
