"""Trains the fair Klondike player's networks by self-play, and writes them into the package.

    python benchmarks/klondike_fair_train.py            # all three, in turn
    python benchmarks/klondike_fair_train.py limited    # one

Training saves its notes after each stage. If it is interrupted, the same command goes on from there, and ends
with the same weights. The deals come from the learner's own generator, so no numbered deal is trained on.
"""

import argparse
import time
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver._native.klondike.fair.learn import Learner
from solver._native.klondike.fair.network import Network
from solver.engine.klondike.decide import encode
from solver.engine.klondike.fair import stored_weights
from solver.games import Klondike, KlondikeRules

FEATURES, HEAD, PHASES, WIDTH = Network.shape()
ROWS = FEATURES + HEAD + PHASES
ONE = 1024
UNLIMITED = None
STAGES = 40
RATE = 0.045
"""The learning rate of the first stage. It falls evenly towards 0."""


class Course(NamedTuple):
    games: int
    grain: int
    """A typical row of the first layer is stored in multiples of this, so that it compresses well."""
    rules: dict[tuple[int, int | None], int]
    """How often each (draw, redeals) is played. One game in eight is played without worry-back."""


COURSES = {
    "draw3": Course(2_000_000, 12, {(3, UNLIMITED): 1}),
    "draw1": Course(1_400_000, 16, {(1, UNLIMITED): 11, (2, UNLIMITED): 1}),
    "limited": Course(
        1_600_000,
        22,
        {(draw, redeals): 1 for draw in (1, 2, 3) for redeals in (0, 1, 2, 3, 5)}
        | {(1, 0): 2, (1, 2): 3, (3, 2): 32},
    ),
}


def untrained() -> NDArray[np.float64]:
    """The first layer starts at 0: noise there would take long to unlearn."""
    second = np.random.RandomState(0).normal(0, WIDTH**-0.5, (HEAD, WIDTH))
    last = np.tile([0.5, -0.5], (PHASES, WIDTH // 2))
    return np.concatenate([np.zeros((FEATURES, WIDTH)), ONE * second, ONE * last], dtype=np.float64)


def packed(notes: bytes, grain: int) -> bytes:
    """The weights in a learner's notes, as they are stored. The less a row was used, the coarser it is."""
    rows = np.frombuffer(notes, np.float32, ROWS * WIDTH).reshape(ROWS, WIDTH).copy()
    errors = np.frombuffer(notes, np.float32, FEATURES, rows.nbytes).astype(np.float64)[:, None]
    grains = np.clip(grain * np.sqrt(errors.mean() / (errors + 1e-9)), 4, 255) // 1
    scales = abs(rows).max(axis=1, keepdims=True) // 127 + 1
    scales[:FEATURES] = np.maximum(scales[:FEATURES], grains)
    table = np.hstack([scales.astype(np.uint8), np.rint(rows / scales).astype(np.int8).view(np.uint8)])
    return zlib.compress(table.tobytes(), 9)


def unpacked(stored: bytes) -> NDArray[np.float64]:
    table = np.frombuffer(zlib.decompress(stored), np.uint8).reshape(ROWS, WIDTH + 1)
    return (table[:, 1:].view(np.int8) * table[:, :1].astype(np.int32)).astype(np.float64)


def train(name: str, share: float, folder: Path) -> bytes:
    """Run the stages that `folder` has no notes of, and return the weights to store."""
    course = COURSES[name]
    mix = [(*key, i > 0) for key, often in course.rules.items() for i in range(8) for _ in range(often)]
    rules = [encode(Klondike.from_seed(0, KlondikeRules(*each))) for each in mix]
    games = max(round(course.games * share / STAGES), 1)
    notes = untrained().astype(np.float32).tobytes()
    run = zlib.crc32(repr((course.rules, games, RATE)).encode())
    saved = [folder / f"{name}-{run:08x}-{stage}.notes" for stage in range(STAGES + 1)]
    done = max((stage for stage, path in enumerate(saved) if path.exists()), default=0)
    if done:
        notes = saved[done].read_bytes()
    for stage in range(done, STAGES):
        learner = Learner(notes, zlib.crc32(f"{name} {stage}".encode()))
        won = learner.play(rules, games, RATE * (1 - stage / STAGES))
        notes = bytes(learner.notes)
        partial = saved[stage + 1].with_suffix(".part")
        partial.write_bytes(notes)
        partial.replace(saved[stage + 1])
        saved[stage].unlink(missing_ok=True)
        print(f"{name} {stage + 1}/{STAGES}: won {won:.1%}, {time.process_time():.0f} s", flush=True)
    return packed(notes, course.grain)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=list(COURSES), help=", ".join(COURSES))
    parser.add_argument("--share", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument("--notes", type=Path, default=Path("build/training"), help="where to save the notes")
    arguments = parser.parse_args()
    arguments.notes.mkdir(parents=True, exist_ok=True)
    for name in arguments.names:
        stored_weights(name).write(train(name, arguments.share, arguments.notes))


if __name__ == "__main__":
    main()
