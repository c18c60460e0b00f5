"""`patience analyze`."""

from typing import Annotated

from typer import Option

from solver.api import explaining
from solver.cli import render
from solver.cli.hint import print_heading
from solver.cli.options import Json, LimitOptions
from solver.cli.progress import search_progress
from solver.cli.reading import DealOptions, mention_draw_one
from solver.cli.render import worded
from solver.cli.status import EXIT_STATUS
from solver.engine.result import Verdict
from solver.errors import InputError
from solver.games.cards import UNKNOWN
from solver.output.findings import headline, paragraphs
from solver.output.graph_files import GraphFile


def analyze(
    deal: DealOptions,
    limits: LimitOptions,
    graph: Annotated[
        str | None,
        Option(
            "--graph",
            metavar="FILE",
            help="Write the graph of which card waits for which: .graphml, .dot, .svg or .png.",
        ),
    ] = None,
    effort: Annotated[
        float, Option("--effort", metavar="X", help="Search X times as far on each side question.")
    ] = 1.0,
    as_json: Json = False,
) -> int:
    """Say why a deal is lost, or how hard it is.

    For a lost deal: the few cards that are to blame, the best score, and which easier rules would win.
    For a winnable one: its grade, the first moves that lose, and what the win needs.
    A deal with ?? cards gets a reason if it is lost however they lie, and otherwise exits 3.

    \b
    Examples:
      patience analyze --seed 1
      patience analyze --seed 29 --graph waits.svg
      patience analyze game.txt --after "draw 7H-3" --json
    """
    graph_file = None if graph is None else GraphFile(graph, [deal.source, deal.after])
    reading = deal.read()
    position = reading.position
    if graph_file and position.unknown:
        raise InputError(f"a graph needs every card, and {position.unknown} are {UNKNOWN}")
    with search_progress() as progress:
        analysis = explaining.analyze(position, effort=effort, **limits.keywords(), progress=progress)
    if graph_file:
        graph_file.write(position, analysis.reason)
    status = (
        EXIT_STATUS[analysis.verdict] if position.unknown and analysis.verdict is Verdict.UNDECIDED else 0
    )
    if as_json:
        render.print_json(analysis.to_json())
        mention_draw_one(reading, analysis.verdict, limits, as_json)
        return status
    print_heading(deal, position)
    print(f"{render.board(position)}\n")
    render.say(headline(analysis), bold=True)
    mention_draw_one(reading, analysis.verdict, limits, as_json)
    for paragraph in paragraphs(analysis):
        for line in ("", *paragraph):
            render.say(line)
    if graph is not None:
        print(f"\nWrote the waiting graph to {worded(graph)}.")
    return status
