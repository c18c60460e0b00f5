"""`patience show`."""

from solver.cli import render
from solver.cli.options import Json
from solver.cli.reading import DealOptions
from solver.cli.render import print_json
from solver.games.rules import rules_text


def show(deal: DealOptions, as_json: Json = False) -> None:
    """Draw a deal or position.

    Face-down cards are in parentheses.

    \b
    Examples:
      patience show --seed 1
      patience show --seed 1 --after "draw draw"
    """
    position = deal.position()
    if as_json:
        print_json(position.to_json())
    else:
        print(rules_text(position.rules), render.board(position), sep="\n\n")
