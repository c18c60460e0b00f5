"""Proves shortest wins or best scores for a range of seeds, and says how many, how fast and how close.

python benchmarks/shortest.py --seeds 1-100 --time 60
python benchmarks/shortest.py --seeds 1-1000 --time 10 --best-score

--time is CPU time here, so a busy machine changes little. Winnable deals are used for the shortest win,
beside the first win found and the default, shortened line; lost deals are used for the best score.
--seeds may list several ranges, with commas. --peer runs another solver on the same deals, and exits 1
if their proved answers differ. It reads "ID<tab>DECK" lines, and prints JSON lines as `patience batch`
does, with "id", "optimal", "seconds", and "home", "length" or "moves".
"""

import json
import math
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean, median
from time import process_time
from typing import Annotated, NamedTuple

import typer
from side_by_side import Run

from solver import Position, Result, Verdict, write_position
from solver.cli.options import LimitOptions, Seeds, flatten
from solver.cli.rules import RuleOptions
from solver.engine.decide import decide
from solver.engine.goals import pursue, shorten
from solver.engine.limits import Limits
from solver.engine.lines import Goal, relied_on
from solver.formats import numbered_deal
from solver.games.rules import rules_text
from solver.studies.bench import percentile
from solver.studies.seeds import seed_range


class Timed(NamedTuple):
    result: Result
    seconds: float


def timed(goal: Goal, position: Position, limits: Limits) -> Timed:
    """Run a search, and stop it as Ctrl-C would when it has had its CPU time."""
    started = process_time()

    def watch(nodes: int, seconds: float) -> None:
        if process_time() - started > limits.time:
            raise KeyboardInterrupt

    result = pursue(goal, position, Limits(math.inf, limits.memory, progress=watch))
    seconds = process_time() - started
    if result.stopped == "interrupt" and seconds <= limits.time:
        raise KeyboardInterrupt
    return Timed(result, seconds)


def print_proofs(runs: dict[int, Timed]) -> None:
    times = sorted(run.seconds for run in runs.values())
    proved = [run.seconds for run in runs.values() if run.result.optimal]
    print(f"proved {len(proved)} of {len(runs)}", end="")
    print("".join(f"; {sum(time <= limit for time in proved)} within {limit} s" for limit in (0.1, 1, 10)))
    print(
        f"CPU seconds: total {sum(times):.1f}, median {median(times):.3f}, "
        f"90% {percentile(times, 0.9):.2f}, worst {times[-1]:.1f}; "
        f"{sum(run.result.nodes for run in runs.values()):,} nodes; "
        f"peak {max(run.result.memory for run in runs.values()) / 2**20:.0f} MiB"
    )
    for seed, (result, seconds) in runs.items():
        if not result.optimal:
            found = f"{result.length} moves, none below {result.lower_bound}"
            found = found if result.home is None else f"{result.home} cards home"
            print(f"not proved: seed {seed}, {found}, after {seconds:.1f} s")


def print_lengths(name: str, lines: Sequence[Result], best: Sequence[Result]) -> None:
    """Where the shortest is not proved, its lower bound stands in, which can only overstate the excess."""
    excess = [line.length / (proof.lower_bound or 1) - 1 for line, proof in zip(lines, best, strict=True)]
    print(
        f"{name}: mean {mean(line.length for line in lines):.1f} moves, {mean(excess):.1%} over the "
        f"shortest (worst {max(excess):.0%}); "
        f"{sum(bool(relied_on(line.position, line.moves)) for line in lines)} need a disputed rule"
    )


def compare(command: str, runs: dict[int, Timed]) -> None:
    peer = Run("peer")
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output:
        for seed, run in runs.items():
            given.write(f"{seed}\t{write_position(run.result.position, 'deck').strip()}\n".encode())
        given.seek(0)
        peer.execute(command, given, output)
        rows = [json.loads(line) for line in output]
    proved = {int(row["id"]): row for row in rows if row.get("optimal")}
    print(
        f"peer: proved {len(proved)} of {len(runs)}; CPU seconds: total {peer.cpu_seconds:.1f}, "
        f"median {median(row['seconds'] for row in rows):.3f}; peak {peer.peak_mib:.0f} MiB"
    )
    for seed, row in proved.items():
        result = runs[seed].result
        ours = result.length if result.home is None else result.home
        theirs = row.get("home", row.get("length", len(row.get("moves", ()))))
        if result.optimal and ours != theirs:
            raise SystemExit(f"seed {seed}: we prove {ours}, and the peer {theirs}")


def main(
    rules: RuleOptions,
    limits: LimitOptions,
    seeds: Seeds = "1-20",
    score: Annotated[bool, typer.Option("--best-score", help="Score the lost deals instead.")] = False,
    free_recycles: Annotated[bool, typer.Option("--free-recycles", help="Do not count recycles.")] = False,
    peer: Annotated[str, typer.Option(metavar="COMMAND", help="Another solver of shortest wins.")] = "",
) -> None:
    print(rules_text(rules.rules()))
    goal = Goal(shortest=not score, best_score=score, free_recycles=free_recycles)
    wanted = Verdict.UNWINNABLE if score else Verdict.WINNABLE
    firsts = {
        seed: replace(first, free_recycles=free_recycles)
        for part in (seeds or "").split(",")
        for seed in seed_range(part)
        if (first := decide(numbered_deal(seed, None, rules.rules()), limits.limits())).verdict is wanted
    }
    if not firsts:
        print(f"No deal is {wanted}.")
        return
    runs = {seed: timed(goal, first.position, limits.limits()) for seed, first in firsts.items()}
    print_proofs(runs)
    best = [run.result for run in runs.values()]
    if peer:
        compare(peer, runs)
    if score:
        print(f"mean {mean(result.home or 0 for result in best):.1f} cards home")
        return
    started = process_time()
    shortened = [shorten(first, limits.limits()) for first in firsts.values()]
    seconds = (process_time() - started) / len(firsts)
    print_lengths("first win", list(firsts.values()), best)
    print_lengths(f"shortened in {1000 * seconds:.0f} ms", shortened, best)
    print_lengths("--shortest", best, best)


if __name__ == "__main__":
    typer.run(flatten(main))
