"""The parts of hints and reviews that only people read."""

from collections.abc import Sequence

from solver.analysis.fair import FairHint
from solver.analysis.hint import Hint
from solver.analysis.words import label, percent
from solver.engine.result import Stop, Verdict, stop_text
from solver.engine.side import JudgedMove
from solver.errors import Command, Message, Option
from solver.games import Position
from solver.games.base import Move
from solver.output.verdict import disputed_text

_MARKS = {Verdict.WINNABLE: "keeps the win", Verdict.UNWINNABLE: "loses", Verdict.UNDECIDED: "undecided"}
_CHANCE = (
    "A chance is an estimate of winning by playing that move and then following these hints,\n"
    "over guesses at the cards that you cannot see."
)


def hint_details(found: Hint) -> list[str]:
    """The lines that follow a hint's `standing` and `text`."""
    lines = plan_warning(found.position, found.plan)
    if found.options:
        lines += ["", *judged_rows(found.position, found.options)]
    if found.stopped and found.verdict is Verdict.WINNABLE:
        searching_on = Message(Option("thorough"), " searches on, as far as the limits allow")
        cure = searching_on if found.stopped is Stop.NODES else stop_text(found.stopped)
        lines.append(Message("An undecided move may win or lose: ", cure, "."))
    return lines


def fair_details(found: FairHint) -> list[str]:
    """The lines that follow a fair hint's `text`."""
    lines = plan_warning(found.position, found.plan)
    if found.options:
        rows = [(move, f"{percent(chance):>4}") for move, chance in found.options]
        lines += ["", *_rows(found.position, rows), "", _CHANCE]
    if found.stopped:
        lines.append(Message("The chances are rough: ", stop_text(found.stopped), "."))
    return lines


def judged_rows(position: Position, options: Sequence[JudgedMove]) -> list[str]:
    return _rows(position, [(move, _MARKS[verdict]) for move, verdict in options])


def plan_warning(position: Position, plan: Sequence[Move]) -> list[str]:
    """A line, if the plan leans on a rule that some players forbid."""
    return [warning] if (warning := disputed_text(position, plan)) else []


def unused_cards_note(given: Position) -> str:
    """Says so if a fair hint for this position leaves aside cards that it was given; otherwise nothing."""
    if given.as_seen() == given:
        return ""
    return Message(
        "A fair hint does not use the face-down cards that it was given. If you have seen some of them, "
        "after an undo or a restart, ",
        Command("scout"),
        " uses all that you know.",
    )


def _rows(position: Position, rows: Sequence[tuple[Move, str]]) -> list[str]:
    move_width, mark_width = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        f"  {move:{move_width}}  {mark:{mark_width}}  {label(position, move)}".rstrip() for move, mark in rows
    ]
