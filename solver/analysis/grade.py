"""How hard a deal is for a person: how often a simple player wins it without peeking."""

from enum import StrEnum
from typing import NamedTuple

from solver.games import Position


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


GAMES = 1000
"""How many games the simple player tries on a deal. They are seeded, so a deal always gets one grade."""


class Difficulty(NamedTuple):
    grade: Grade
    wins: int


def scale(position: Position) -> dict[Grade, int]:
    """The simple player's fewest wins for each grade of this position's game."""
    from solver.analysis.analysts import analyst_of  # Naming a grade loads no search.

    return dict(zip(Grade, (*analyst_of(position).least_wins, 0), strict=True))


def difficulty(position: Position) -> Difficulty:
    """The grade, which means something only if the position can be won."""
    from solver.engine.fair import simple_wins

    wins = simple_wins(position, GAMES)
    grade = next(grade for grade, least in scale(position).items() if wins >= least)
    return Difficulty(grade, wins)
