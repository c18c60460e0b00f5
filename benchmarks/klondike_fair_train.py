"""Trains the fair Klondike player's networks by self-play, and writes them into the package.

    python benchmarks/klondike_fair_train.py               # all three, in about 10 minutes
    python benchmarks/klondike_fair_train.py limited       # one; it starts from the stored draw3

The deals come from the learner's own generator, so no numbered deal is ever trained on.
"""

import argparse
import time
from array import array
from random import Random
from typing import NamedTuple

from solver._native.klondike.fair.learn import Learner
from solver._native.klondike.fair.plans import Network
from solver.engine.decide import encode
from solver.engine.klondike.fair import stored_weights
from solver.games import Klondike, KlondikeRules

FEATURES, PHASES, WIDTH = Network.shape()
UNLIMITED = None
STAGES = 20
TRACE = 0.4


class Course(NamedTuple):
    games: int
    rate: float
    rules: dict[tuple[int, int | None], int]
    """How often each (draw, redeals) is played. One game in eight is played without worry-back."""


COURSES = {
    "draw3": Course(800_000, 0.07, {(3, UNLIMITED): 1}),
    "draw1": Course(120_000, 0.03, {(1, UNLIMITED): 3, (2, UNLIMITED): 2}),
    "limited": Course(
        400_000,
        0.05,
        {(draw, redeals): 1 for draw in (1, 2, 3) for redeals in (0, 1, 2, 3, 5)}
        | {(1, 0): 3, (1, 1): 2, (1, 2): 5, (3, 2): 5},
    ),
}


def untrained() -> Network:
    network = Network(bytes((FEATURES + PHASES) * (WIDTH + 1)))
    rng = Random(0)
    rows = [rng.gauss(0, 0.02) for _ in range(FEATURES * WIDTH)] + [0.25, -0.25] * (PHASES * WIDTH // 2)
    network.floats[:] = array("f", rows).tobytes()
    return network


def packed(network: Network) -> bytes:
    """The form that Network reads."""
    floats = array("f", bytes(network.floats))
    result = bytearray()
    for start in range(0, len(floats), WIDTH):
        row = [4096 * weight for weight in floats[start : start + WIDTH]]
        scale = min(int(max(map(abs, row)) / 127) + 1, 255)
        result.append(scale)
        result += array("b", [max(-127, min(round(weight / scale), 127)) for weight in row]).tobytes()
    return bytes(result)


def train(name: str, network: Network, share: float) -> None:
    course = COURSES[name]
    mix = [(*key, i > 0) for key, often in course.rules.items() for i in range(8) for _ in range(often)]
    rules = [encode(Klondike.from_seed(0, KlondikeRules(*each))) for each in mix]
    learner = Learner(network, 1)
    games = max(round(course.games * share / STAGES), 1)
    for stage in range(STAGES):
        won = learner.play(rules, games, course.rate * (1 - stage / STAGES), TRACE)
        print(f"{name} {stage + 1}/{STAGES}: won {won / games:.1%}, {time.process_time():.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=list(COURSES), help=", ".join(COURSES))
    parser.add_argument("--share", type=float, default=1.0, help="multiplies the number of games")
    arguments = parser.parse_args()
    for name in arguments.names:
        network = untrained() if name == "draw3" else Network(stored_weights("draw3").read())
        train(name, network, arguments.share)
        stored_weights(name).write(packed(network))


if __name__ == "__main__":
    main()
