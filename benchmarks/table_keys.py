"""Counts the keys of whole games of `patience play --table`, for a player who follows all the advice.

python benchmarks/table_keys.py --seeds 1-20 [--scout]

Every character counts, Enter included. The player types each new card straight after playing the advice,
or with --enter presses Enter first. Cards that turn up together are typed without spaces.
"""

import io
from contextlib import redirect_stdout
from statistics import mean
from typing import Annotated
from unittest.mock import patch

import typer

from solver import Position
from solver.cli.hint import FairOptions
from solver.cli.options import LimitOptions, Seeds, flatten
from solver.cli.play_coach import Coach
from solver.cli.play_console import Console
from solver.cli.rules import RuleOptions
from solver.games import seeded
from solver.games.rules import rules_text
from solver.games.unseen import blank, card_at
from solver.play.game import Sitting
from solver.play.saves import Saves
from solver.studies.seeds import seed_range


def keys(real: Position, guesses: FairOptions, scout: bool, enter: bool) -> tuple[bool, int]:
    """Whether the game was won, and the keys pressed."""
    game = Sitting(blank(real.rules), table=True, scouting=scout)
    console = Console(game, Saves(game, None), Coach(game, LimitOptions(), guesses))
    lines = []

    def player(_prompt: str) -> str:
        table = Sitting.restored(game.saved)
        if not game.wanted:
            if console.offer is None:
                raise EOFError
            if not enter:
                table.accept(console.offer)
        lines.append("".join(card_at(real.play(*table.moves), place) for place in table.wanted).lower())
        return lines[-1]

    with patch("builtins.input", player), redirect_stdout(io.StringIO()):
        console.run()
    return game.position.is_won, sum(len(line) + 1 for line in lines)


def main(
    rules: RuleOptions,
    guesses: FairOptions,
    seeds: Seeds = "1-10",
    scout: Annotated[bool, typer.Option("--scout", help="Go back whenever scout says so.")] = False,
    enter: Annotated[bool, typer.Option("--enter", help="Accept the advice with Enter.")] = False,
) -> None:
    games = [keys(seeded(seed, rules.rules()), guesses, scout, enter) for seed in seed_range(seeds or "")]
    print(rules_text(rules.rules()))
    for outcome, name in ((True, "won"), (False, "lost")):
        if counts := [count for won, count in games if won is outcome]:
            print(f"{len(counts)} {name}: {mean(counts):.0f} keys on average, at most {max(counts)}")


if __name__ == "__main__":
    typer.run(flatten(main))
