"""`patience verify`."""

from solver.api import lines
from solver.cli.options import Json
from solver.cli.reading import DealOptions, Moves
from solver.cli.render import print_json, say
from solver.games.rules import rules_text
from solver.output.scores import score_text, scored_moves, verification_text


def verify(deal: DealOptions, moves: Moves, as_json: Json = False) -> int:
    """Replay a line, and say whether it wins.

    The line is a list of moves, or the JSON that solve prints. Exits 0 for a win, and 1 otherwise.

    \b
    Examples:
      patience verify --seed 1 --moves "draw draw"
      patience solve --seed 1 --json | patience verify --seed 1 --moves -
    """
    found = lines.verify(*deal.with_moves(moves))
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
