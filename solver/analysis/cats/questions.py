"""The side questions of Cats."""

from dataclasses import replace

from solver.analysis.grade import Grade
from solver.analysis.questions import Ask, Variant
from solver.engine.result import Result
from solver.games import Cats, CatsRules

LEAST_WINS = {Grade.EASY: 250, Grade.MEDIUM: 150, Grade.HARD: 80, Grade.EXPERT: 0}


def needs(position: Cats, win: Result, ask: Ask) -> None:
    """Cats has no rule that a win could do without."""


def easier_rules(position: Cats, ask: Ask) -> tuple[Variant, ...]:
    """Neither gathering is the easier, so the other is tried."""
    other = CatsRules("top-first" if position.rules.gather == "bottom-first" else "bottom-first")
    return () if position.second_pass else (Variant(other, ask(replace(position, rules=other)).verdict),)
