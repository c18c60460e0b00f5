"""`patience review`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from solver.analysis.fair_review import FLAWS, FairReview
from solver.analysis.review import Review
from solver.analysis.words import percent
from solver.api import advice
from solver.cli import render
from solver.cli.hint import Thorough, print_heading
from solver.cli.options import Json, LimitOptions
from solver.cli.progress import search_progress, status_line
from solver.cli.reading import DealOptions, mention_draw_one
from solver.engine.limits import Progress
from solver.errors import IllegalMoveError, InputError, Message, Option
from solver.games import game_of
from solver.games.cards import listed
from solver.output.advice import judged_rows, plan_warning
from solver.output.scores import score_text, scored_moves

Moves = Annotated[
    str | None,
    typer.Option(
        "--moves", metavar="MOVES", help="The moves: a file, - or the text. By default, a saved game's own."
    ),
]


def review(
    deal: DealOptions,
    limits: LimitOptions,
    moves: Moves = None,
    fair: Annotated[
        bool, typer.Option("--fair", help="Judge each move on what the player knew then; takes ?? cards.")
    ] = False,
    scores: Annotated[bool, typer.Option("--scores", help="Klondike: list the scores move by move.")] = False,
    thorough: Thorough = False,
    as_json: Json = False,
) -> None:
    """Find the move that lost a game and why, or with --fair tell luck from error.

    Without --fair the solver sees the face-down cards, so a move that lost may still have been a
    sensible one. A game that was won is compared with the shortest win.

    \b
    Examples:
      patience review --seed 1 --moves played.txt
      patience review patience-game.json --fair
      patience review game.txt --moves "draw 7H-3 AS-f" --json
    """
    reading = deal.read(moves)
    position, line = (reading.start, reading.played) if moves is None else (reading.position, reading.moves)
    if moves is None and not line:
        raise InputError(
            "there is no move to review: give ", Option("moves"), ", or a saved game as the deal"
        )
    try:
        with review_progress(len(line)) if fair else search_progress() as progress:
            found = advice.review(
                position, line, fair=fair, thorough=thorough, **limits.keywords(), progress=progress
            )
    except IllegalMoveError as error:
        raise error.within(Option("moves")) from None
    start = isinstance(found, Review) and found.verdict_after(0)
    if as_json:
        render.print_json(found.to_json())
        mention_draw_one(reading, start, limits, as_json)
        return
    print_heading(deal, position, fair)
    if isinstance(found, FairReview):
        print_fair_review(found)
    else:
        _print_review(found)
    mention_draw_one(reading, start, limits, as_json)
    points = game_of(position).scores(position, line)
    if scores and (rows := scored_moves(line, points)):
        print("", *rows, sep="\n")
    if points[-1]:
        print(f"\nScore: {score_text(points[-1])}.")


@contextmanager
def review_progress(moves: int) -> Iterator[Progress]:
    with status_line() as show:
        yield lambda judged, _: show(f"Reviewing: move {judged} of {moves}")


def print_fair_review(found: FairReview) -> None:
    render.say(found.headline, bold=True)
    for moment in found.moments:
        chances = f"your chance fell from {percent(moment.best_chance)} to {percent(moment.chance)}"
        render.say(f"\nMove {moment.number}, {moment.label}: {chances}.")
        render.say(f"  Played: {moment.text}\n  Why:    {moment.reason}\n  Better: {moment.better}")
    others = (move for move in found.moves if move.label in FLAWS and move not in found.moments)
    if rest := [f"{move.number} ({move.move}, {move.label})" for move in others]:
        render.say(f"\nAlso: move {listed(rest)}.")
    render.say(Message("\n", found.text))


def _print_review(found: Review) -> None:
    render.say(found.text, bold=True)
    if found.reason:
        render.say(f"{'After it: ' if found.lost_at else ''}{found.reason.cause}")
    if found.lost_at:
        before = found.positions[found.lost_at - 1]
        print(f"\nBefore that move:\n\n{render.board(before)}\n")
        better = [f"Better: {found.better}", *plan_warning(before, found.plan)]
        for row in (*better, "", *judged_rows(before, found.options)):
            render.say(row)
    if found.reason:
        for row in ("", "The whole reason:", *found.reason.details):
            render.say(row)
