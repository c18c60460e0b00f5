"""`patience show` and `patience convert`, which give back what was read."""

from typing import Annotated

from typer import Option

from solver.api import reading
from solver.cli import render
from solver.cli.options import Json
from solver.cli.reading import DealOptions
from solver.cli.render import print_json, remark
from solver.formats import WRITABLE
from solver.games.cards import listed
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


def convert(
    deal: DealOptions,
    to: Annotated[str, Option("--to", metavar="FORMAT", help=f"{listed(WRITABLE, 'or')}.")],
    as_json: Json = False,
) -> None:
    """Write a deal or position in another format.

    A format that cannot hold the position is refused. Only `position` records the rules.

    \b
    Examples:
      patience convert deal.json --to deck
      patience convert --seed 24 --numbering pysolfc --to solvitaire
      patience convert --seed 1 --after "draw draw" --to position
    """
    converted = reading.convert(deal.position(), to)
    if as_json:
        print_json(converted.to_json())
    else:
        print(converted.text)
        remark(*converted.notes)
