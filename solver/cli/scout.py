"""`patience scout`."""

from solver.analysis.scout.result import Pending, Scouted
from solver.analysis.scout.words import Words
from solver.api import scouting
from solver.cli import render
from solver.cli.options import Json, LimitOptions
from solver.cli.progress import search_progress
from solver.cli.reading import DealOptions, mention_draw_one
from solver.cli.status import EXIT_STATUS
from solver.games import game_of
from solver.games.rules import rules_text
from solver.games.unseen import origins
from solver.output.board import numbered


def scout(deal: DealOptions, limits: LimitOptions, as_json: Json = False) -> int:
    """Win a deal, or prove it lost, without knowing its hidden cards.

    For a player who can undo or restart. DEAL is the earliest position that you can go back to, with
    every card that you have seen and ?? for the rest. --after is the moves that stand on your table.
    Follow the advice, fill in the card that turns up, and ask again; `patience play --scout` does the
    filling in for you. Exits 0 if the deal is winnable or more cards must be seen, 1 if it is lost
    whatever they are, and 3 if a limit left it undecided.

    \b
    Examples:
      patience scout deal.txt
      patience scout deal.txt --after "AH-f draw 7H-3" --json
    """
    reading = deal.read()
    with search_progress() as progress:
        found = scouting.scout(reading.start, reading.played, **limits.keywords(), progress=progress)
    if as_json:
        render.print_json(found.to_json())
    else:
        told = found.words
        render.say(f"{reading.title}{': ' if reading.title else ''}{rules_text(found.deal.rules)}\n")
        print(f"{render.board(reading.position)}\n")
        render.say(told.outlook, bold=True)
        if found.moves:
            render.say(f"\n{steps_text(told)}")
        if found.ask:
            render.say(f"\n{told.ask}", bold=True)
            render.say(filling_text(found))
            print(
                f'Then ask again, with --after "{" ".join(found.after)}"'
                if found.after
                else "Then ask again."
            )
    mention_draw_one(reading, found.verdict, limits, as_json)
    return 0 if found.verdict is Pending.OPEN else EXIT_STATUS[found.verdict]


def steps_text(told: Words) -> str:
    """What to undo and what to play."""
    return "\n".join(filter(None, (told.undo, told.restart, told.undo and "Then:", numbered(told.moves))))


def filling_text(found: Scouted) -> str:
    """Which "??" of the deal the asked cards take the place of."""
    places = [game_of(found.deal).place_text(found.deal, place) for place in origins(found.deal, found.after)]
    if len(places) == 1:
        return f"In the deal, it takes the place of the ?? that is {places[0]}."
    return f"In the deal, they take the place of each ?? that is: {'; '.join(places)}."
