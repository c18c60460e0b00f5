"""Three textbook searches over State: the baselines of `bench --search`, and models for your own.

Each returns a won state, or None once it has shown that there is none.
"""

from heapq import heappop, heappush
from itertools import count

from solver.engine.state import State


def estimate(state: State) -> int:
    """No win through this state is shorter."""
    return state.cost + state.bound


def dfs(start: State) -> State | None:
    """Depth first, and the child that looks nearest to a win first. It is quick, and its wins are long."""
    seen, stack = {start}, [start]
    while stack:
        state = stack.pop()
        if state.is_won:
            return state
        for child in sorted(state.children(), key=lambda child: -child.bound):
            if child not in seen:
                seen.add(child)
                stack.append(child)
    return None


def astar(start: State) -> State | None:
    """A shortest win. The bound need not be consistent, so a state is opened again if a shorter way to it
    turns up. Among equal estimates the deepest state goes first.
    """
    order = count()
    cheapest, queue = {start: 0}, [(estimate(start), 0, next(order), start)]
    while queue:
        *_, state = heappop(queue)
        if state.is_won:
            return state
        if state.cost > cheapest[state]:
            continue
        for child in state.children():
            if child.cost < cheapest.get(child, child.cost + 1):
                cheapest[child] = child.cost
                heappush(queue, (estimate(child), -child.cost, next(order), child))
    return None


def beam(start: State, width: int = 16) -> State | None:
    """Breadth first, but only the `width` best states of each depth go on. Its wins are short.

    A beam that dies has proved nothing if it left a state out, so it is then run again, wider.
    """
    seen, layer, is_complete = {start}, [start], True
    while layer:
        if wins := [state for state in layer if state.is_won]:
            return wins[0]
        children = sorted((child for state in layer for child in state.children()), key=estimate)
        fresh = [child for child in dict.fromkeys(children) if child not in seen]
        layer, is_complete = fresh[:width], is_complete and len(fresh) <= width
        seen.update(layer)
    return None if is_complete else beam(start, 4 * width)
