"""The grades of difficulty."""

from enum import StrEnum


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


GAMES = 1000
"""How many games the simple player tries on a deal. They are seeded, so a deal always gets one grade."""
