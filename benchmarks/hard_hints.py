"""How long does `hint --thorough` take to judge every move of the hardest wins?

python benchmarks/hard_hints.py --seeds 1-20000 --hardest 20

The hardest are those whose verdicts take the most nodes. Times are CPU time, without start-up.
"""

from heapq import nlargest
from time import process_time

import typer

from solver import Verdict, hint, solve_many
from solver.cli.options import LimitOptions, Seeds, flatten
from solver.cli.rules import RuleOptions
from solver.games import seeded
from solver.studies.seeds import seed_range


def main(rules: RuleOptions, limits: LimitOptions, seeds: Seeds = "9689", hardest: int = 20) -> None:
    deals = {seed: seeded(seed, rules.rules()) for seed in seed_range(seeds or "")}
    results = zip(deals, solve_many(deals.values(), **limits.keywords()), strict=True)
    wins = [(result.nodes, seed) for seed, result in results if result.verdict is Verdict.WINNABLE]
    print("     seed  verdict's nodes  hint's nodes  seconds  moves undecided")
    for nodes, seed in nlargest(hardest, wins):
        started = process_time()
        found = hint(deals[seed], thorough=True, **limits.keywords())
        undecided = sum(verdict is Verdict.UNDECIDED for _, verdict in found.options)
        print(f"{seed:>9}{nodes:>17,}{found.nodes:>14,}{process_time() - started:>9.2f}{undecided:>17}")


if __name__ == "__main__":
    typer.run(flatten(main))
