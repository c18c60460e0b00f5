"""Learns the weights of the quick Cats player, and writes them into the package.

python benchmarks/learn_cats_weights.py
"""

from struct import pack

from solver._native.cats.player import learn
from solver.engine.cats.fair import stored_weights
from solver.engine.decide import encode
from solver.games import Cats, CatsRules

GAMES, RATE, SEED = 800_000, 1.2, 3


def main() -> None:
    for rules in CatsRules("bottom-first"), CatsRules("top-first"):
        weights = learn(encode(Cats.from_seed(0, rules)), GAMES, RATE, SEED)
        stored_weights(rules.gather).write(pack(f"<{len(weights)}h", *weights))


if __name__ == "__main__":
    main()
