"""Measures what a Python program gets from State and from the Gymnasium environments.

python benchmarks/state.py

The search is breadth first from seed 1, so its figures include hashing each child and keeping a set.
The agent plays legal moves in rotation, through `gymnasium.make` and its wrappers.
"""

import tracemalloc
from time import process_time

import gymnasium

from solver import Cats, Klondike, Position, State

STATES = STEPS = 100_000


def search(position: Position) -> tuple[int, set[State]]:
    """The number of children made, and the states stored."""
    queue, children = [State(position)], 0
    seen = set(queue)
    for state in queue:
        if len(seen) >= STATES:
            break
        for child in state.children():
            children += 1
            if child not in seen:
                seen.add(child)
                queue.append(child)
    return children, seen


def steps_a_second(name: str) -> float:
    env = gymnasium.make(f"solver.env:{name}-v0")
    _, info = env.reset(seed=1)
    started = process_time()
    for step in range(STEPS):
        legal = info["action_mask"].nonzero()[0]
        _, _, ended, truncated, info = env.step(legal[7 * step % len(legal)])
        if ended or truncated:
            _, info = env.reset()
    return STEPS / (process_time() - started)


def main() -> None:
    for deal in Klondike.from_seed(1), Cats.from_seed(1):
        started, name = process_time(), deal.game.title()
        rate = search(deal)[0] / (process_time() - started)
        tracemalloc.start()
        _, seen = search(deal)
        size = tracemalloc.get_traced_memory()[0] / len(seen)
        tracemalloc.stop()
        print(f"{name}: {rate:,.0f} children a second, {size:.0f} bytes a state in a set; ", end="")
        print(f"{steps_a_second(name):,.0f} steps a second")


if __name__ == "__main__":
    main()
