"""What many tests need: known answers, small random endgames, and brute force over the referee."""

import csv
import json
import os
from collections import deque
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest

from solver._native.check.exhaust import exhaust
from solver.engine.codec import CARD
from solver.engine.decide import encode
from solver.formats import read_position
from solver.games import Cats, CatsRules, Klondike, KlondikeRules
from solver.games.cards import DECK, RANK, SUIT, SUITS

SHARED = Path(os.environ.get("PATIENCE_SHARED") or Path(__file__).resolve().parents[2] / "shared")

KLONDIKE_RULES = [
    KlondikeRules(draw, redeals, worry_back)
    for draw in (1, 2, 3)
    for redeals in (None, 0, 1, 2)
    for worry_back in (True, False)
]
EVERY_RULE = [
    KlondikeRules(*options)
    for options in product(
        range(1, 8),
        (None, 0, 1, 2, 7, 8, 23, 24, 30),
        (True, False),
        ("king", "any"),
        ("any", "whole", "whole-or-top"),
    )
]
"""756 rule sets, to pick from."""
HOUSE_RULES = [
    KlondikeRules(1 + index % 7, (None, 0, 1, None, 2, 8, None, 24, 1, 30, 12)[index % 11], *options)
    for index, options in enumerate(
        2 * list(product((True, False), ("king", "any"), ("any", "whole", "whole-or-top")))
    )
]
"""24 rule sets: every draw, redeals on both sides of 8 and 24, and each mix of the other options twice."""
CATS_RULES = [CatsRules("bottom-first"), CatsRules("top-first")]


def shared_file(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"the reference file {name} is absent")
    return path


def known(name):
    """The rows of a file of known answers, as dictionaries."""
    lines = shared_file(f"known/{name}").read_text().splitlines()
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in lines]
    return list(csv.DictReader(lines, delimiter="\t"))


class Known(NamedTuple):
    """A row of tests/known/. `needs` names what its win cannot do without."""

    position: Klondike | Cats
    shortest: int | None
    best_home: int
    needs: list[str]


@cache
def own_known(name):
    """The project's own answers, from the search with no pruning: "edges" (Klondike) or "cats"."""
    lines = (Path(__file__).parent / "known" / f"{name}.jsonl").read_text().splitlines()
    return [Known(**row | {"position": read_position(row["position"])}) for row in map(json.loads, lines)]


def _cards_left(rng, count, lowest):
    """Foundation heights that leave `count` cards, and those cards shuffled."""
    heights = [13] * 4
    for _ in range(count):
        heights[rng.choice([suit for suit in range(4) if heights[suit] > lowest])] -= 1
    cards = [card for card in DECK if RANK[card] > heights[SUIT[card]]]
    rng.shuffle(cards)
    return tuple(heights), cards


def klondike_endgame(rng, rules, cards=12):
    """A legal position with this many cards left. Low cards tend to be buried, so that many are lost."""
    heights, left = _cards_left(rng, cards, 0)
    in_talon = rng.randint(max(0, cards - 28), min(24, cards * 2 // 3))
    talon, left = left[:in_talon], left[in_talon:]
    left.sort(key=lambda card: RANK[card] + rng.uniform(0, 5))
    columns = [[] for _ in range(7)]
    used = rng.sample(range(7), rng.randint(2, 7))
    for card in left:
        room = [index for index in used if len(columns[index]) <= index]
        room = room or [index for index in range(7) if len(columns[index]) <= index]
        columns[rng.choice(room)].append(card)
    split = rng.randint(0, len(talon))
    position = Klondike(
        tuple(map(tuple, columns)),
        tuple(max(len(column) - 1, 0) for column in columns),
        tuple(talon[split:]),
        tuple(talon[:split]),
        heights,
        rng.randint(0, rules.redeals or 0) // 2,
        rules,
    )
    for _ in range(rng.randint(0, 4)):  # Build some runs.
        moves = [move for move in position.legal_moves() if move[-1].isdigit()]
        moves = [move for move in moves if position.play(move).home == position.home]
        if moves:
            position = position.play(rng.choice(moves))
    position.check()
    return position


def cats_endgame(rng, rules, cards=14, stock=4):
    """A first-pass position with this many cards left, `stock` of them undealt."""
    heights, left = _cards_left(rng, cards, 1)
    piles = [[] for _ in range(4)]
    used = rng.randint(1, 4)
    for card in left[stock:]:
        piles[rng.randrange(used)].append(card)
    rng.shuffle(piles)
    return Cats(tuple(map(tuple, piles)), tuple(left[:stock]), (), heights, False, rules)


def swap_suits(position, order):
    """The position with C, D, H and S renamed to the four letters of `order`."""
    table = str.maketrans(SUITS, order)

    def renamed(pile):
        return tuple(card.translate(table) for card in pile)

    name = "columns" if isinstance(position, Klondike) else "piles"
    return replace(
        position,
        stock=renamed(position.stock),
        waste=renamed(position.waste),
        foundations=tuple(position.foundations[order.index(suit)] for suit in SUITS),
        **{name: tuple(map(renamed, getattr(position, name)))},
    )


def wander(position, rng, moves):
    """Up to so many random legal moves, foolish ones included."""
    for _ in range(moves):
        if legal := position.legal_moves():
            position = position.play(rng.choice(legal))
    return position


class Truth(NamedTuple):
    shortest: int | None
    best_home: int


def unpruned(position, limit=100_000, *, eager=False, free_recycles=False):
    """As brute_force, but over the compiled checker, and a hundred times as fast.

    An `eager` player must send a card home whenever one can go.
    """
    found = exhaust(encode(position), limit, eager, free_recycles)
    return found and Truth(*found[:2])


def ever_in_view(position, limit=100_000):
    """The cards that some line brings face up or to the top of the waste. None past `limit` positions."""
    found = exhaust(encode(position), limit)
    return found and {CARD[code] for code in found[2]}


def position_key(position):
    """Equal for positions that differ only in the order of their columns or piles."""
    if isinstance(position, Cats):
        return tuple(sorted(position.piles)), position.stock, position.waste, position.second_pass
    used = 0 if position.rules.redeals is None else position.redeals_used
    columns = tuple(sorted(zip(position.columns, position.face_down, strict=True)))
    return columns, position.stock, position.waste, used


def brute_force(position, limit=20_000):
    """Breadth-first search with no pruning. None if it meets more than `limit` positions."""
    seen = {position_key(position)}
    queue = deque([(position, 0)])
    best = position.home
    if position.is_won:
        return Truth(0, 52)
    while queue:
        position, depth = queue.popleft()
        for move in position.legal_moves():
            after = position.play(move)
            if after.is_won:
                return Truth(depth + 1, 52)
            if (key := position_key(after)) not in seen:
                seen.add(key)
                best = max(best, after.home)
                queue.append((after, depth + 1))
        if len(seen) > limit:
            return None
    return Truth(None, best)
