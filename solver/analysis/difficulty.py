"""How hard a deal is for a person: how often a simple player wins it without peeking."""

from typing import NamedTuple

from solver.analysis.grade import GAMES, Grade
from solver.analysis.questions import questions
from solver.engine.fair import simple_wins
from solver.games import Position


class Difficulty(NamedTuple):
    grade: Grade
    wins: int


def difficulty(position: Position) -> Difficulty:
    """The grade, which means something only if the position can be won."""
    wins = simple_wins(position, GAMES)
    grade = next(grade for grade, least in questions(position).LEAST_WINS.items() if wins >= least)
    return Difficulty(grade, wins)
