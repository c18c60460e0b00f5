"""`patience solve`."""

from typing import Annotated

from typer import Option

from solver.api import solving
from solver.cli import render
from solver.cli.options import Check, GoalOptions, Json, LimitOptions
from solver.cli.reading import DealOptions, mention_draw_one
from solver.cli.render import print_json, worded
from solver.cli.status import EXIT_STATUS
from solver.engine.lines import Goal
from solver.engine.result import Result, stop_text
from solver.errors import Message
from solver.files import PAGE, Kind, Output
from solver.games.cards import count
from solver.games.rules import rules_text
from solver.output.board import line_text
from solver.output.verdict import disputed_text, verdict_text

_PROOF = Kind("a proof", rb"patience proof \d+ [a-z]+\n[-0-9A-Z| \n]*+end\n\Z")


def solve(
    deal: DealOptions,
    goal: GoalOptions,
    limits: LimitOptions,
    shorten: Annotated[
        bool, Option("--shorten/--no-shorten", help="Spend a moment on making the win shorter.")
    ] = True,
    html: Annotated[
        str | None, Option("--html", metavar="FILE", help="Also write a page that steps through the line.")
    ] = None,
    check: Check = False,
    proof: Annotated[
        str | None, Option("--proof", metavar="FILE", help="If the deal is lost, check a proof and write it.")
    ] = None,
    as_json: Json = False,
) -> int:
    """Decide a deal, and show how to win it.

    The solver sees the face-down cards. Exits 0 if the deal is winnable, 1 if it is not, and 3 if a
    limit left it undecided.

    \b
    Examples:
      patience solve --seed 1
      patience solve --seed 1 --draw 1 --redeals 2 --shortest
      patience solve --seed 1 --max-moves 120 --free-recycles
      patience solve --game cats --seed 1 --html line.html
      patience solve --seed 3 --proof lost.proof
      patience solve game.txt --after "draw 7H-3" --json
    """
    reading = deal.read()
    position = reading.position
    page = None if html is None else Output(html, "html", PAGE, [deal.source, deal.after])
    proof_file = None if proof is None else Output(proof, "proof", _PROOF, [deal.source, deal.after, html])
    Goal(**goal.keywords())  # Refuse these before anything is printed.
    with limits.watched() as watched:
        if not as_json:
            heading = worded(deal.title and f"{deal.title}: ") + rules_text(position.rules, fair=False)
            print(heading, render.board(position), sep="\n\n")
        result = solving.solve(
            position,
            **goal.keywords(),
            **limits.keywords(),
            shorten=shorten,
            check=check or proof is not None,
            progress=watched.progress,
        )
    try:
        if as_json:
            print_json(result.to_json())
        else:
            print()
            render.say(verdict_text(result), bold=True)
        if result.max_moves is None:
            mention_draw_one(reading, result.verdict, limits, as_json)
        if not as_json:
            _print_line(result)
        if proof_file and not result.proof:
            render.remark(f"there is no proof of loss, so {proof} was not written.")
    finally:  # The files are wanted even if nobody reads the rest.
        if proof_file and result.proof:
            proof_file.write(result.proof)
        if page:
            from solver.output.page import render_page

            page.write(render_page(result, deal.title))
    return EXIT_STATUS[result.uninterrupted().verdict]


def _print_line(result: Result) -> None:
    if result.proof:
        render.say(f"The checker accepted a proof of that, in {count(result.proof.count(chr(10)), 'line')}.")
    elif result.unchecked:
        render.say(Message("That was not checked: ", stop_text(result.unchecked), "."))
    if warning := disputed_text(result.position, result.moves):
        render.say(warning)
    if result.moves:
        render.say(f"\n{line_text(result.position, result.moves)}")
    proving = ", proof included" if result.proof else ""
    print(f"\nSearched {count(result.nodes, 'node')} in {result.seconds:.3f} s{proving}.")
