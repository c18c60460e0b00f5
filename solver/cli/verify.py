"""`patience verify`."""

from typing import Annotated

from typer import Option as Flag

from solver.api import solving
from solver.cli.options import Json
from solver.cli.reading import DealOptions
from solver.cli.render import print_json, say
from solver.cli.status import EXIT_STATUS
from solver.engine.codec import require_known
from solver.engine.limits import DEFAULT_MEMORY, DEFAULT_TIME, Limits
from solver.engine.result import Verdict
from solver.errors import InputError, Message, Option
from solver.formats.sources import chunks, name_of
from solver.formats.text import decoded
from solver.games.referee import Verification
from solver.games.rules import rules_text
from solver.output.scores import score_text, scored_moves, verification_text


def verify(
    deal: DealOptions,
    moves: Annotated[
        str | None,
        Flag("--moves", metavar="MOVES", help="The moves: a file, - for standard input, or the text."),
    ] = None,
    proof: Annotated[
        str | None, Flag("--proof", metavar="FILE", help="A proof of loss: a file, or - for standard input.")
    ] = None,
    time: Annotated[
        float, Flag("--time", metavar="SECONDS", help="The most time for a proof.")
    ] = DEFAULT_TIME,
    memory: Annotated[
        float, Flag("--memory", metavar="MIB", help="The most memory for a proof.")
    ] = DEFAULT_MEMORY,
    as_json: Json = False,
) -> int:
    """Check that a line wins, or that a proof shows a loss.

    The line is a list of moves, or the JSON that solve prints. The proof is a file from solve --proof.
    Exits 0 if the line wins or the proof holds, 1 if not, and 3 if a limit ended the check of a proof.

    \b
    Examples:
      patience verify --seed 1 --moves "draw draw"
      patience solve --seed 1 --json | patience verify --seed 1 --moves -
      patience verify --seed 3 --proof lost.proof
    """
    Limits(time, memory)  # Refuse these now, as a later fault is put down to the file.
    if proof is None and moves is not None:
        return _report_line(solving.verify(*deal.with_moves(moves)), as_json)
    if proof is None or moves is not None:
        raise InputError("verify needs ", Option("moves"), " or ", Option("proof"), ", and not both")
    if proof == "-" and "-" in (deal.source, deal.after):
        raise InputError("only one argument may be - (standard input)")
    position = deal.position()
    require_known(position)
    try:
        found = solving.verify(position, proof=decoded(chunks(proof)), time=time, memory=memory)
    except InputError as error:
        raise error.within(name_of(proof)) from None
    if as_json:
        print_json(found.to_json())
    else:
        print(rules_text(position.rules))
        said = (
            Message("Not proved: ", found.reason, ".") if found.reason else "Proved: there is no way to win."
        )
        say(said, bold=True)
    return EXIT_STATUS[Verdict.UNDECIDED] if found.stopped else int(not found.proved)


def _report_line(found: Verification, as_json: bool) -> int:
    if as_json:
        print_json(found.to_json())
    else:
        print(rules_text(found.position.rules))
        scores = found.scores
        if rows := scored_moves(found.moves, scores):
            print("", "The moves that change a score:", *rows, "", sep="\n")
        say(verification_text(found), bold=True)
        if scores[-1]:
            print(f"Score: {score_text(scores[-1])}.")
    return 0 if found.won else 1
