"""Does the fair review accuse sound play, and how long does it take?

python benchmarks/reviews.py hints --seeds 1-30
python benchmarks/reviews.py greedy --seeds 1-30

`hints` follows fair hints that make other guesses than the review does, so a mistake there is noise. `greedy`
plays the first card that fits, which gives the review the most to do. Times are CPU time, without start-up.
"""

from collections import Counter
from enum import StrEnum
from itertools import islice
from statistics import mean, median
from time import process_time

import typer

from solver import Klondike, Position, review
from solver.analysis.fair import follow
from solver.cli.options import Seeds, flatten
from solver.cli.rules import RuleOptions
from solver.games import seeded
from solver.games.base import Move
from solver.games.cards import RANK
from solver.games.layout import FOUNDATION, STOCK, WASTE
from solver.studies.seeds import seed_range

LENGTH = 120


class Style(StrEnum):
    HINTS = "hints"
    GREEDY = "greedy"


def appeal(position: Position, move: Move) -> float:
    after, (step,) = position.replay([move])
    if step.destination == FOUNDATION:
        return 3
    if not isinstance(position, Klondike):  # Three ranks to each pile.
        return -abs((RANK[step.cards[0]] - 2) // 3 + 1 - int(move[-1])) if step.destination.isdigit() else 0
    if after.as_seen().unknown < position.as_seen().unknown and step.source != STOCK:
        return 4
    return 1 if "-" not in move else 2 if step.source == WASTE else 0


def greedy(position: Position) -> list[Move]:
    moves: list[Move] = []
    while len(moves) < LENGTH and (legal := position.legal_moves()) and not position.is_won:
        moves.append(max((appeal(position, move), move) for move in legal)[1])
        position = position.play(moves[-1])
    return moves


def main(style: Style, rules: RuleOptions, seeds: Seeds = "1-30") -> None:
    labels: Counter[str] = Counter()
    times, given_up, luck = [], [], []
    for seed in seed_range(seeds or ""):
        deal = seeded(seed, rules.rules())
        hinted = (rated.move for rated, _ in islice(follow(deal, seed=seed + 100), LENGTH))
        moves = list(hinted) if style is Style.HINTS else greedy(deal)
        started = process_time()
        found = review(deal, moves, fair=True)
        times.append(process_time() - started)
        labels.update(move.label for move in found.moves)
        given_up.append(found.given_up)
        luck.append(found.luck)
    print(f"{len(times)} games, {labels.total():,} moves: {dict(labels.most_common())}")
    print(f"mean chance given up {mean(given_up):.3f}, and luck {mean(luck):+.3f}")
    print(f"seconds a review: median {median(times):.2f}, worst {max(times):.2f}")


if __name__ == "__main__":
    typer.run(flatten(main))
