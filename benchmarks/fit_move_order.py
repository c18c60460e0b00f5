"""Fits the weights of Klondike's move order for one family of rules, and writes them into their source file.

    python benchmarks/fit_move_order.py packets --steps 20 --deals 10000
    pip install -e .

It is an evolution strategy that aims at the nodes of whole searches, and starts from the weights that are
built in. Each small block of deals is solved twice, with all the weights shifted at random and then with the
opposite shifts. The difference says which way each weight should move. No deal is used twice, and the same
command gives the same weights.

A deal costs the square root of its nodes, up to --nodes, so that the few hardest do not decide everything.
"""

import math
import random
import re
from itertools import count
from pathlib import Path
from statistics import fmean

import typer

from solver._native.klondike.decide.weights import FAMILIES, FITTED, use
from solver.engine.bulk import decide_seeds
from solver.engine.limits import Limits
from solver.games import KlondikeRules

SOURCE = Path(__file__).parents[1] / "ext/solver/_native/klondike/decide/weights.pyx"
RULES = {
    "packets": KlondikeRules(3),
    "packets-few-redeals": KlondikeRules(3, 2),
    "singles": KlondikeRules(1),
    "singles-few-redeals": KlondikeRules(1, 2),
    "packets-whole-runs": KlondikeRules(3, runs="whole"),
}
BLOCK = 20
RATE = 40  # A weight moves by one shift if that saves a fortieth of the cost.
# The size of a weight's shifts, where it is counted many times or is no merit.
SHIFT = 80
SHIFTS = dict.fromkeys(("rank", "number", "talon_rival_slot", "debit"), 10) | {"shunned": 4}
SHIFTS |= dict.fromkeys(("depth", "rival_depth", "last_turned", "reaches", "reaches_useful", "credit"), 30)
NEVER_NEGATIVE = ("noise", "shunned", "credit", "debit")


def rounded(weights: dict[str, float]) -> dict[str, int]:
    return {name: round(max(w, 0) if name in NEVER_NEGATIVE else w) for name, w in weights.items()}


def shifted(weights: dict[str, float], by: dict[str, float], times: float) -> dict[str, float]:
    return {name: w + times * by[name] * SHIFTS.get(name, SHIFT) for name, w in weights.items()}


def cost(family: str, weights: dict[str, float], seeds: range, nodes: int) -> float:
    use(family, rounded(weights))
    decided = decide_seeds(seeds, RULES[family], Limits(nodes=nodes))
    return fmean(math.sqrt(decision.nodes) for decisions in decided for decision in decisions)


def write(family: str, weights: dict[str, int]) -> None:
    def row(match: re.Match[str]) -> str:
        numbers = match[2].split(", ")
        numbers[FAMILIES.index(family)] = str(weights[match[1]])
        return f'"{match[1]}": ({", ".join(numbers)})'

    SOURCE.write_text(re.sub(r'"(\w+)": \((.*)\)', row, SOURCE.read_text(encoding="utf-8")), encoding="utf-8")


def main(
    family: str, steps: int = 20, deals: int = 10_000, nodes: int = 3000, first: int = 1_000_000
) -> None:
    """Each step takes `deals` new seeds, from `first` on. The result is the mean of the last third."""
    if family not in FAMILIES:
        raise typer.BadParameter(f"the families are {', '.join(FAMILIES)}")
    path = [{name: float(row[FAMILIES.index(family)]) for name, row in FITTED.items()}]
    rng, starts = random.Random(first), count(first, BLOCK)
    for step in range(steps):
        slopes, total = dict.fromkeys(FITTED, 0.0), 0.0
        for _ in range(deals // BLOCK):
            signs, start = {name: rng.choice((-1.0, 1.0)) for name in FITTED}, next(starts)
            seeds = range(start, start + BLOCK)
            up, down = (cost(family, shifted(path[-1], signs, way), seeds, nodes) for way in (1, -1))
            slopes = {name: slope + (up - down) * signs[name] for name, slope in slopes.items()}
            total += up + down
        path.append(shifted(path[-1], slopes, -RATE / total))
        print(
            f"step {step + 1}: a typical deal takes {(total / 2 / (deals // BLOCK)) ** 2:.1f} nodes",
            flush=True,
        )
    last = path[-math.ceil(steps / 3) :]
    write(family, rounded({name: fmean(weights[name] for weights in last) for name in FITTED}))


if __name__ == "__main__":
    typer.run(main)
