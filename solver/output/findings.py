"""The findings of an analysis, in words."""

from collections.abc import Sequence

from solver.analysis.analyze import Analysis
from solver.analysis.base import UNDECIDED, Variant
from solver.analysis.grade import GAMES, Grade, scale
from solver.analysis.reason import score_line
from solver.engine.result import Verdict, stop_text
from solver.engine.side import JudgedMove
from solver.errors import Command, Message, Option
from solver.games import Position, Rules
from solver.games.words import sentence

_FATES = {Verdict.WINNABLE: "winnable", Verdict.UNWINNABLE: "still lost", Verdict.UNDECIDED: UNDECIDED}
_UNSEEN = Message("the cards that have been seen prove no loss; ", Command("scout"), " finds out the rest")


def headline(analysis: Analysis) -> str:
    if analysis.verdict is Verdict.UNDECIDED:
        why = stop_text(analysis.stopped) if analysis.stopped else _UNSEEN
        return Message("Undecided: ", why, ".")
    if analysis.position.unknown:
        return "Unwinnable, however the unseen cards lie."
    if analysis.verdict is Verdict.UNWINNABLE:
        return "Unwinnable: a complete search found no way to win."
    return "Already won: every card is home." if analysis.position.is_won else "Winnable."


def paragraphs(analysis: Analysis) -> list[list[str]]:
    """What follows the headline. Each paragraph is a list of lines."""
    position, found = analysis.position, []
    if analysis.difficulty:
        grade = _difficulty_line(position, analysis.difficulty, analysis.simple_wins)
        found += [[grade, *(analysis.needs.lines if analysis.needs else ())]]
        found += [_opening_lines(position, analysis.options)] if analysis.options else []
    if analysis.reason:
        found += [[analysis.reason.cause], list(analysis.reason.details)]
    if analysis.reason and analysis.best_score:
        found += [[score_line(analysis.best_score)]] if analysis.reason.core else []
        found += [_easier_lines(position.rules, analysis.easier_rules)]
    if found and analysis.stopped:
        why = stop_text(analysis.stopped)
        found += [[Message("Some of these searches were cut short, whatever the effort: ", why, ".")]]
    return found


def _difficulty_line(position: Position, grade: Grade, wins: int) -> str:
    least_wins = scale(position)
    most = min((other - 1 for other in least_wins.values() if other > least_wins[grade]), default=GAMES)
    return (
        f"Difficulty: {grade}. A simple player who does not peek wins {wins:,} of {GAMES:,} tries "
        f"({grade} is {least_wins[grade]} to {most:,})."
    )


def _opening_lines(position: Position, options: Sequence[JudgedMove]) -> list[str]:
    if all(verdict is Verdict.WINNABLE for _, verdict in options):
        only = "The only legal move keeps" if len(options) == 1 else f"All {len(options)} legal moves keep"
        return [f"No first move loses. {only} the win."]
    lines: list[str] = []
    for wanted, heading in (
        (Verdict.UNWINNABLE, "that lose"),
        (Verdict.UNDECIDED, Message("left ", UNDECIDED)),
    ):
        if moves := [move for move, verdict in options if verdict is wanted]:
            lines.append(Message("First moves ", heading, f" ({len(moves)} of {len(options)}):"))
            lines += [f"- {move}: {sentence(position, move)}" for move in moves]
    return lines


def _easier_lines(rules: Rules, variants: Sequence[Variant]) -> list[str]:
    if not variants:
        return ["No change of rules could help: none is easier from here."]
    rows = (Message("-", _changes(rules, other), ": ", _FATES[verdict], ".") for other, verdict in variants)
    return ["Under other rules:", *rows]


def _changes(rules: Rules, other: Rules) -> Message:
    """The options that change `rules` into `other`, each after a space."""
    changed = [name for name in rules.to_json() if getattr(other, name) != getattr(rules, name)]
    return Message(*(Message(" ", Option(name, getattr(other, name))) for name in changed))
