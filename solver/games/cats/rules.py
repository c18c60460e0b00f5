"""The rule options of Cats in the Corner."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from solver.games.rules import Rules, rule


@dataclass(frozen=True, slots=True)
class CatsRules(Rules):
    """`gather` says from which end each pile is dealt in the second pass."""

    game: ClassVar[str] = "cats"
    title: ClassVar[str] = "Cats in the Corner"

    gather: Literal["bottom-first", "top-first"] = rule(
        "bottom-first",
        "the end of each pile that is dealt first in the second pass",
        lambda end: f"piles redealt {end.replace('-', ' card ')}",
        ("bottom-first", "top-first"),
    )
