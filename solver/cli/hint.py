"""`patience hint`, and hints in words for the commands that share them."""

from dataclasses import dataclass
from typing import Annotated

import typer

from solver.analysis.fair import FairHint
from solver.analysis.hint import Hint
from solver.api import advice
from solver.cli import render
from solver.cli.options import Json, LimitOptions
from solver.cli.progress import search_progress
from solver.cli.reading import DealOptions, mention_draw_one
from solver.cli.status import EXIT_STATUS
from solver.errors import Message
from solver.games import Position
from solver.games.rules import rules_text
from solver.output.advice import fair_details, hint_details, unused_cards_note

Thorough = Annotated[
    bool, typer.Option("--thorough", help="Spend all of --time, if need be, on marking every legal move.")
]


@dataclass(frozen=True)
class FairOptions:
    sample_seed: Annotated[
        int | None,
        typer.Option("--sample-seed", metavar="N", help="Seeds a fair hint's guesses (default 0)."),
    ] = None
    effort: Annotated[
        float | None,
        typer.Option("--effort", metavar="X", help="How many times harder a fair hint thinks (default 1)."),
    ] = None


def hint(
    deal: DealOptions,
    limits: LimitOptions,
    guesses: FairOptions,
    fair: Annotated[
        bool, typer.Option("--fair", help="Use only the cards that a player can see; takes ?? cards.")
    ] = False,
    thorough: Thorough = False,
    as_json: Json = False,
) -> int:
    """Say which move to play, and what every legal move leads to.

    Without --fair the solver sees the face-down cards, and following its hints wins any winnable
    game. Exits 0 if the position is winnable or a fair hint was given, 1 if it is lost, and 3 if a
    limit left it undecided.

    \b
    Examples:
      patience hint --seed 1
      patience hint --seed 1 --after "draw draw" --json
      patience hint game.txt --fair
    """
    reading = deal.read()
    position = reading.position
    with search_progress() as progress:
        found = advice.hint(
            position, fair=fair, thorough=thorough, **vars(guesses), **limits.keywords(), progress=progress
        )
    unused = unused_cards_note(position) if fair else ""
    if as_json:
        render.print_json(found.to_json())
        if unused:
            render.remark(unused)
    else:
        print_heading(deal, position, fair)
        print(f"{render.board(found.position, reveal=not fair)}\n")
        print_hint(found)
        if unused:
            render.say(Message("\n", unused))
    mention_draw_one(reading, isinstance(found, Hint) and found.verdict, limits, as_json)
    return EXIT_STATUS[found.verdict] if isinstance(found, Hint) else 0


def print_heading(deal: DealOptions, position: Position, fair: bool = False) -> None:
    print(f"{deal.title}{': ' if deal.title else ''}{rules_text(position.rules, fair)}\n")


def print_hint(found: Hint | FairHint) -> None:
    if isinstance(found, Hint) and found.plan:
        render.say(found.standing)
    render.say(found.text, bold=True)
    for line in hint_details(found) if isinstance(found, Hint) else fair_details(found):
        render.say(line)
