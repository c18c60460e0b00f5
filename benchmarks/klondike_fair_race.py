"""What does the race between plans gain over the network's favourite, and what does it cost?

    python benchmarks/klondike_fair_race.py --games 100
    python benchmarks/klondike_fair_race.py --games 100 --rounds "20,0.8,1,1 7,0.55,75,4" --caution 10,1.5

Whole games are too noisy to choose the rounds by. So the network plays these games alone, and wherever the
race would choose another plan, both are played out on fresh guesses. Each `--rounds` is one race, given as
field,margin,play-outs,horizon for each of two or more rounds. All meet the same positions and guesses.
"""

import argparse
from collections.abc import Iterator
from functools import cache
from statistics import fmean

from klondike_fair_play import mean_text

from solver._native.klondike.fair.network import Network
from solver._native.klondike.fair.player import Plan, Planner
from solver.engine.klondike import fair
from solver.engine.klondike.decide import encode
from solver.engine.klondike.simple import moves_for
from solver.engine.limits import Limits, Run
from solver.games import Klondike, KlondikeRules

PLAY_OUTS, HORIZON, BATCH = 60, 10, -1


def choices(position: Klondike, adviser: fair._Adviser) -> Iterator[list[Plan]]:
    """The plans, best first, each time that a card has come up in the network's own game."""
    unseen = None
    while (shown := position.as_seen()).unknown:
        planner = Planner(encode(shown))
        plans = sorted(adviser.plans(planner), key=lambda plan: -plan.chance)
        if not plans:
            return
        if shown.unknown != unseen:
            yield plans
        unseen, position = shown.unknown, position.play(*moves_for(shown, planner.steps(plans[0]))[0])


@cache
def worth(plan: Plan, network: Network, seed: int) -> float:
    return fmean(result[-1] for result in plan.play_outs(network, seed, BATCH, PLAY_OUTS, HORIZON))


def measure(rules: KlondikeRules, seeds: range, rounds: str | None) -> str:
    run, gains = Run(Limits()), []
    for seed in seeds:
        adviser = fair._Adviser(rules, run, seed, 1)
        if rounds:
            fields = (text.split(",") for text in rounds.split())
            adviser.rounds = tuple(fair._Round(int(a), float(b), int(c), int(d)) for a, b, c, d in fields)
        gain = 0.0
        for plans in choices(Klondike.from_seed(seed, rules), adviser):
            if (best := adviser.race(plans)) and best.plan != plans[0]:
                gain += worth(best.plan, adviser.network, seed) - worth(plans[0], adviser.network, seed)
        gains.append(100 * gain)
    return f"{mean_text(gains, ' points')} for {run.nodes / len(seeds):,.0f} play-outs a game"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--first", type=int, default=5_000_001, help="the first seed")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--draw", type=int, default=3)
    parser.add_argument("--redeals", type=int, help="default: unlimited")
    parser.add_argument("--rounds", action="append", default=[None], help="another race to measure")
    parser.add_argument("--caution", help="the zeros that shrink a play-out's changes, and their growth")
    options = parser.parse_args()
    if any(rounds and len(rounds.split()) < 2 for rounds in options.rounds):
        parser.error("a race has at least two rounds")
    if options.caution:
        fair._CAUTION, fair._CAUTION_GROWTH = map(float, options.caution.split(","))
    seeds = range(options.first, options.first + options.games)
    rules = KlondikeRules(options.draw, options.redeals)
    for rounds in options.rounds:
        print(f"{rounds or 'as shipped'}:", measure(rules, seeds, rounds))


if __name__ == "__main__":
    main()
