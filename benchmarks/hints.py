"""Follows `hint` through whole games: does it win, in how many moves, and how long does a hint take?

python benchmarks/hints.py --seeds 1-100 --draw 3

Each hint starts from nothing, as in a new process. Times are CPU time, without start-up.
"""

import sys
from dataclasses import replace
from statistics import mean
from time import process_time

import typer

from solver import Klondike, Position, Verdict
from solver.analysis.hint import hint
from solver.cli.options import LimitOptions, Seeds, flatten
from solver.cli.rules import RuleOptions
from solver.engine.limits import Limits
from solver.formats import numbered_deal
from solver.games.rules import rules_text
from solver.studies.seeds import seed_range


def follow(position: Position, limits: Limits) -> tuple[Verdict, bool, list[float], int]:
    """The first verdict, whether the hints did as it promised, their times, and the undecided options."""
    seen, times, undecided, first = set(), [], 0, None
    while True:
        started = process_time()
        found = hint(position, limits)
        times.append(process_time() - started)
        undecided += sum(verdict is Verdict.UNDECIDED for _, verdict in found.options)
        first = first or found
        if found.best is None or first.verdict is Verdict.UNDECIDED:
            proved = first.score.home if first.score and first.score.optimal else 0
            promised = 52 if first.verdict is Verdict.WINNABLE else proved
            return first.verdict, position.home >= (promised or 0), times, undecided
        position = position.play(found.best)
        if isinstance(position, Klondike) and position.rules.redeals is None:
            position = replace(position, redeals_used=0)
        if position in seen:
            return first.verdict, False, times, undecided
        seen.add(position)


def main(rules: RuleOptions, limits: LimitOptions, seeds: Seeds = "1-20") -> None:
    games = {
        seed: follow(numbered_deal(seed, None, rules.rules()), limits.limits())
        for seed in seed_range(seeds or "")
    }
    print(rules_text(rules.rules()))
    for verdict in Verdict:
        if these := [game for game in games.values() if game[0] is verdict]:
            lengths = [len(game[2]) - 1 for game in these]
            times = sorted(1000 * seconds for game in these for seconds in game[2])
            print(
                f"{len(these)} {verdict}: mean {mean(lengths):.0f} moves, most {max(lengths)}; "
                f"{len(times)} hints: median {times[len(times) // 2]:.1f} ms, "
                f"95% {times[len(times) * 95 // 100]:.1f} ms, worst {times[-1]:.0f} ms; "
                f"{sum(game[3] for game in these)} options undecided"
            )
    firsts = sorted(1000 * game[2][0] for game in games.values())
    print(f"first hints: 95% {firsts[len(firsts) * 95 // 100]:.1f} ms")
    if failed := [seed for seed, game in games.items() if not game[1]]:
        sys.exit(f"the hints circled or fell short on seeds {failed}")


if __name__ == "__main__":
    typer.run(flatten(main))
