"""`patience redeal`."""

from dataclasses import replace
from itertools import groupby
from textwrap import fill

from solver.analysis.cats.redeal import Redeal
from solver.api import advice
from solver.cli import render
from solver.cli.hint import print_heading
from solver.cli.options import Json, LimitOptions
from solver.cli.progress import search_progress
from solver.cli.reading import DealOptions
from solver.cli.status import EXIT_STATUS
from solver.games.cats.words import gathering_text
from solver.output.board import line_text
from solver.output.verdict import verdict_text


def redeal(deal: DealOptions, limits: LimitOptions, as_json: Json = False) -> int:
    """Cats: rate the 24 ways to gather the piles.

    Top cards that can go home go first. With cards left in the stock, it finds the best way to lay
    them. A seed is a Cats deal here. Exits 0 if some gathering wins, 1 if none can, and 3 if a limit
    left that undecided.

    \b
    Examples:
      patience redeal --seed 1
      patience redeal piles.txt --gather top-first
      patience redeal piles.txt --json
    """
    if deal.seed is not None and deal.rules.game_name is None and deal.numbering is None:
        deal = replace(deal, rules=deal.rules.for_game("cats"))
    position = deal.position()
    with search_progress() as progress:
        found = advice.redeal(position, **limits.keywords(), progress=progress)
    if as_json:
        render.print_json(found.to_json())
    else:
        print_heading(deal, position)
        print(render.board(position))
        _print_answer(found)
    return EXIT_STATUS[found.result.verdict]


def _print_answer(found: Redeal) -> None:
    result = found.result
    if found.laying:
        heading = "Lay the piles like this:" if result.position.stock else "First send these cards home:"
        render.say(f"\n{heading}\n{line_text(result.position, found.laying)}")
        print(f"\nThe piles are then:\n\n{render.board(found.laid)}")
    print()
    if found.laid.is_won:
        render.say("Every card is home: there is nothing to gather.", bold=True)
        return
    print("Cards home   Gatherings (3142 deals pile 3 first)")
    for home, ratings in groupby(found.orders, lambda rating: rating.home):
        label = f"{home:>4} {'(wins)' if home == 52 else '':8}"
        orders = " ".join(rating.order for rating in ratings)
        print(fill(orders, 73, initial_indent=label, subsequent_indent=" " * len(label)))
    print()
    render.say("Winnable." if result.home == 52 else verdict_text(result), bold=True)
    print(fill(f"Best gathering: {found.best}. {gathering_text(found.laid, found.best)}", 100))
    print("Then deal the cards again, and send each one home as soon as it can go.")
