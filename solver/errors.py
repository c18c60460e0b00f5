"""The exception family, and messages that leave the spelling of options to each front end."""

from collections.abc import Callable
from typing import NamedTuple, Self


class Option(NamedTuple):
    """An option that a message mentions, by its keyword: `Option("draw", 1)`, or `Option("time")` alone."""

    name: str
    value: object = ...

    def __str__(self) -> str:
        return f"`{self.name}`" if self.value is ... else f"`{self.name}={self.value!r}`"


class Command(NamedTuple):
    """A command that a message mentions, perhaps with an option."""

    name: str
    option: Option | None = None

    def __str__(self) -> str:
        return f"`{self.name}`" + (f" with {self.option}" if self.option else "")


class Message(str):
    """Text that mentions options or commands. As a string it spells them as Python keywords.

    Parts are joined with nothing between them. A part may be a Message; an f-string would flatten it.

    `facts` are JSON values for a front end that has words of its own: the `kind` of message, and what it
    is about, such as a `line` or a `card`. A message also has the facts of its parts.
    """

    parts: tuple[str | Option | Command, ...]
    facts: dict[str, object]

    def __new__(cls, *parts: str | Option | Command, **facts: object) -> Self:
        self = super().__new__(cls, "".join(map(str, parts)))
        self.parts = tuple(
            inner for part in parts for inner in (part.parts if isinstance(part, Message) else (part,))
        )
        self.facts = dict(fact for part in parts if isinstance(part, Message) for fact in part.facts.items())
        self.facts |= facts
        return self

    def worded(self, spell: Callable[[Option | Command], str]) -> str:
        return "".join(part if isinstance(part, str) else spell(part) for part in self.parts)

    def to_json(self) -> dict[str, object]:
        """The facts, and the `parts`: each a string, a command, or an option with any value."""
        return {**self.facts, "parts": [_part_json(part) for part in self.parts]}


def _part_json(part: str | Option | Command) -> object:
    if isinstance(part, Option):
        return {"option": part.name} | ({} if part.value is ... else {"value": part.value})
    return {"command": part.name} if isinstance(part, Command) else part


class PatienceError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(PatienceError, ValueError):
    """A deal, move, option or file that cannot be used. The message names the cause and place.

    The arguments are those of a Message. `place` lists where the fault lies, outermost first.
    """

    place: tuple[str | Option, ...] = ()

    def __init__(self, *parts: str | Option | Command, **facts: object) -> None:
        super().__init__(Message(*parts, **facts))

    @property
    def cause(self) -> Message:
        return Message(*self.args)

    @property
    def options(self) -> tuple[str, ...]:
        """The keywords of the options that the message mentions."""
        return tuple(part.name for part in self.message.parts if isinstance(part, Option))

    def within(self, place: str | Option) -> Self:
        """This error, placed in a file, an option or a row."""
        self.place = (place, *self.place)
        return self

    @property
    def message(self) -> Message:
        return Message(*(Message(place, ": ") for place in self.place), self.cause)

    def to_json(self) -> dict[str, object]:
        """The facts of the whole message, the `parts` of the cause, and each `place`."""
        return self.message.facts | self.cause.to_json() | {"place": list(map(_part_json, self.place))}

    def __str__(self) -> str:
        return str(self.message)


class IllegalMoveError(InputError):
    """A move that the rules forbid. `number` counts from 1 along the line that was being played."""

    def __init__(self, move: str, reason: str, number: int = 1) -> None:
        self.args = move, reason, number
        self.move = move
        self.reason = reason
        self.number = number

    @property
    def cause(self) -> Message:
        facts = {"kind": "illegal-move", "number": self.number, "move": self.move, "reason": str(self.reason)}
        return Message(f"move {self.number} ({self.move}) is illegal: ", self.reason, **facts)


class InternalError(PatienceError):
    """A fault in the solver, such as a line that the referee rejects. Never the user's mistake."""
