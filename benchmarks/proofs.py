"""How many losses get a proof that the checker accepts, and what that costs.

    python benchmarks/proofs.py LOG [--share X] [--rows NAME,...] [--every N]

Each block of seeds is surveyed without --check and then with it, and their CPU times are compared. A few
losses of each block are also checked in plain Python. LOG keeps the blocks, so that a run resumes.
"""

import json
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

import typer

from solver import Klondike, KlondikeRules, solve, survey
from solver.games.klondike.proof import Checker

ROWS = {
    "draw-3": (KlondikeRules(), 1_000_000),
    "draw-1": (KlondikeRules(draw=1), 100_000),
    "two-redeals": (KlondikeRules(redeals=2), 100_000),
    "no-worry-back": (KlondikeRules(worry_back=False), 100_000),
    "spaces-any": (KlondikeRules(spaces="any"), 100_000),
}
BLOCK = 10_000
SAMPLE = 50  # The first deals of each block.
SECONDS = 600  # For a deal, so that a busy machine changes no count.


def plain_checks(seeds: range, rules: KlondikeRules) -> list[tuple[int, float]]:
    """For each loss, the lines of its proof and the seconds that plain Python takes over them."""
    found = []
    for seed in seeds:
        deal = Klondike.from_seed(seed, rules)
        if proof := solve(deal, shorten=False, check=True).proof:
            started = process_time()
            if fault := Checker(deal).check(proof.splitlines()):
                raise SystemExit(f"seed {seed}: {fault}")
            found.append((proof.count("\n"), round(process_time() - started, 5)))
    return found


def measure(seeds: range, rules: KlondikeRules, compare: bool) -> dict[str, Any]:
    started = process_time()
    if compare:
        survey(seeds, rules=rules, time=SECONDS)
    halfway = process_time()
    found = survey(seeds, rules=rules, time=SECONDS, check=True)
    return {
        "cpu": halfway - started if compare else None,
        "cpu_checking": process_time() - halfway,
        **found.counts,
        "checked": found.checked,
        "left": [*found.unchecked, *((deal.seed, "undecided") for deal in found.hardest if deal.stopped)],
        "plain": plain_checks(seeds[:SAMPLE], rules),
    }


def report(row: str, blocks: list[dict[str, Any]]) -> str:
    won, lost, checked = (sum(one[name] for one in blocks) for name in ("winnable", "unwinnable", "checked"))
    timed = [block for block in blocks if block["cpu"]]
    cpu, checking = (sum(block[name] for block in timed) for name in ("cpu", "cpu_checking"))
    lines, seconds = zip(*(pair for block in blocks for pair in block["plain"]), strict=True)
    left = ", ".join(f"{seed} ({cause})" for block in blocks for seed, cause in block["left"])
    return (
        f"{row}: {BLOCK * len(blocks):,} deals, {won:,} won, {lost:,} lost, {checked:,} checked; "
        f"left: {left or 'none'}\n"
        f"  {BLOCK * len(timed):,} deals take {cpu:.0f} s of CPU, and {checking:.0f} s with --check: "
        f"{checking / cpu:.2f} times\n"
        f"  of {len(lines):,} proofs, the median has {median(lines):.0f} lines and takes plain Python "
        f"{1000 * median(seconds):.1f} ms; the slowest takes {max(seconds):.1f} s"
    )


def main(log: Path, share: float = 1.0, rows: str = ",".join(ROWS), every: int = 1) -> None:
    """`share` is the part of each row's deals to run. One block in `every` is also run without --check."""
    kept = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    for row in rows.split(","):
        rules, deals = ROWS[row]
        blocks = [block for block in kept if block["row"] == row]
        for first in range(1 + BLOCK * len(blocks), int(share * deals), BLOCK):
            found = measure(range(first, first + BLOCK), rules, len(blocks) % every == 0)
            blocks.append({"row": row, "first": first} | found)
            with log.open("a") as file:
                print(json.dumps(blocks[-1]), file=file)
        print(report(row, blocks), flush=True)


if __name__ == "__main__":
    typer.run(main)
