"""How a rule option is declared. Flags, position lines, table columns, JSON and stored files follow."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from solver.errors import InputError, Option
from solver.games.arguments import refusal
from solver.games.cards import listed

T = TypeVar("T")

YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False}


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule option. Its values are those of `words`, and whole numbers from `numbers[0]` to `numbers[1]`.

    `phrase` says a value in a line of rules. A `quiet` rule is left out of that line, and out of
    position text, when it has its default.
    """

    default: Any
    help: str
    phrase: Callable[[Any], str]
    words: Mapping[str, object]
    numbers: tuple[int, int | None] | None
    quiet: bool

    @property
    def choices(self) -> list[str]:
        """Such as ["0 or more", "unlimited"]."""
        words = list(dict.fromkeys(map(self.word, self.words.values())))
        if self.numbers is None:
            return words
        lowest, highest = self.numbers
        return [f"{lowest} or more" if highest is None else f"{lowest} to {highest}", *words]

    @property
    def wanted(self) -> str:
        return listed(self.choices, "or").replace("or more or", "or more, or")

    def allows(self, value: object) -> bool:
        if type(value) is int and self.numbers:
            lowest, highest = self.numbers
            return lowest <= value and (highest is None or value <= highest)
        return any(type(value) is type(known) and value == known for known in self.words.values())

    def word(self, value: object) -> str:
        """The value as position text has it."""
        return str(value) if type(value) is int else next(w for w, v in self.words.items() if v == value)

    def read(self, word: str) -> object:
        """The value that a word names, in any letter case. Raises KeyError."""
        word = re.sub("[ _]+", "-", word.strip().lower())
        if re.fullmatch("[0-9]{1,100}", word) and self.allows(int(word)):
            return int(word)
        return self.words[word]


def rule(
    default: T,
    help: str,
    phrase: Callable[[Any], str],
    words: Mapping[str, object] | tuple[str, ...] = (),
    numbers: tuple[int, int | None] | None = None,
    quiet: bool = False,
) -> T:
    """Declares a field of a Rules class."""
    named = {word: word for word in words} if isinstance(words, tuple) else words
    return field(default=default, metadata={Rule: Rule(default, help, phrase, named, numbers, quiet)})


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of one game. Each field is declared with `rule`."""

    game: ClassVar[str]
    title: ClassVar[str]

    def __post_init__(self) -> None:
        for name, option in declared(type(self)).items():
            if not option.allows(value := getattr(self, name)):
                raise refusal(name, "true or false" if option.words is YES_OR_NO else option.wanted, value)

    def to_json(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in declared(type(self))}
        return {name: "unlimited" if value is None else value for name, value in values.items()}

    @classmethod
    def from_json(cls, values: Mapping[str, object]) -> Self:
        """The inverse of `to_json`. A rule that is left out has its default."""
        options = declared(cls)
        if unknown := [name for name in values if name not in options]:
            known = ", ".join(options)
            raise InputError(Option(str(unknown[0])[:40]), f" is not a rule; the rules are {known}")
        return cls(**{name: None if value == "unlimited" else value for name, value in values.items()})


_DECLARED: dict[type[Rules], dict[str, Rule]] = {}


def declared(kind: type[Rules]) -> dict[str, Rule]:
    """A game's rule options, by field name."""
    if kind not in _DECLARED:
        _DECLARED[kind] = {option.name: option.metadata[Rule] for option in fields(kind)}
    return _DECLARED[kind]


def stated(rules: Rules) -> list[tuple[str, Rule, object]]:
    """The name, declaration and value of each rule, but for quiet ones at their default."""
    every = [(name, option, getattr(rules, name)) for name, option in declared(type(rules)).items()]
    return [
        (name, option, value) for name, option, value in every if not option.quiet or value != option.default
    ]


def rules_text(rules: Rules, fair: bool | None = None) -> str:
    """The game and its rules and, unless `fair` is None, whether hidden cards were seen."""
    text = ", ".join([rules.title, *(rule.phrase(value) for _, rule, value in stated(rules))])
    if fair is None:
        return text
    return f"{text}; {'fair play (hidden cards unseen)' if fair else 'thoughtful play (all cards known)'}"


class Preset(NamedTuple):
    """A program's or a casino's rules. `others` gives the rest of them, once those of `fixed` are settled."""

    title: str
    fixed: Mapping[str, object]
    others: Callable[[Any], Mapping[str, object]] = lambda _: {}
