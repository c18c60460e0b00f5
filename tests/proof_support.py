"""Klondike's patterns as docs/reference/proofs.md defines them, over the referee's positions.

It shares no code with the checker, so each is a test of the other.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from solver.games import Klondike
from solver.games.cards import DECK, KING, RANK, SUIT
from solver.games.klondike.position import PARENTS


@dataclass(frozen=True)
class Pattern:
    bases: tuple = ()
    talon: tuple = ()
    turned: int = 0
    redeals: int | None = None
    moved: tuple = ()
    loose: tuple = ()
    home: tuple = ()
    links: tuple = ()

    @classmethod
    def read(cls, line):
        bases, talon, turned, redeals, *facts, links = (tuple(field.split()) for field in line.split("|"))
        redeals = int(redeals[0]) if redeals else None
        return cls(bases, talon, int(turned[0]), redeals, *facts, tuple(map(int, links)))

    def __str__(self):
        redeals = () if self.redeals is None else (self.redeals,)
        fields = (
            self.bases,
            self.talon,
            (self.turned,),
            redeals,
            self.moved,
            self.loose,
            self.home,
            self.links,
        )
        return " | ".join(" ".join(map(str, field)) for field in fields)


def patterns_of(proof):
    return [Pattern.read(line) for line in proof.splitlines()[1:-1]]


def proof_of(patterns):
    return "\n".join(["patience proof 1 klondike", *map(str, patterns), "end\n"])


def may_start_column(rules, card):
    return rules.spaces == "any" or RANK[card] == KING


def states(start, position):
    """Whether each card stays, is loose or is home, in a position that follows from the start."""
    found = {card: "home" if RANK[card] <= position.foundations[SUIT[card]] else "loose" for card in DECK}
    for dealt, dealt_down, column, down in zip(
        start.columns, start.face_down, position.columns, position.face_down, strict=True
    ):
        for row, card in enumerate(dealt[: dealt_down + 1]):
            if (
                row <= down
                and column[row : row + 1] == (card,)
                and (row or not may_start_column(start.rules, card))
            ):
                found[card] = "stays"
    return found | dict.fromkeys(position.waste + position.stock, "stays")


def redeals_left(position):
    return None if position.rules.redeals is None else position.rules.redeals - position.redeals_used


@cache
def turnings(turned, redeals, size, draw):
    """Each count of cards in the waste, with the redeals left, that drawing and recycling lead to."""
    seen = set()
    while (turned, redeals) not in seen:
        seen.add((turned, redeals))
        if turned < size:
            turned = min(turned + draw, size)
        elif redeals != 0:
            turned, redeals = 0, redeals and redeals - 1
    return seen


def holds(pattern, start, position, state=None):
    state, draw = state or states(start, position), start.rules.draw
    order = start.waste + start.stock
    passed = order[: max(map(order.index, pattern.talon), default=0)] if draw > 1 else ()
    turned = len(set(pattern.talon) & set(position.waste)) or min(draw, len(pattern.talon))
    left = redeals_left(position)
    return (
        all(state[card] == "stays" for card in pattern.bases + pattern.talon)
        and all(state[card] != "stays" for card in {*pattern.moved, *set(passed) - set(pattern.talon)})
        and all(state[card] == "loose" for card in pattern.loose)
        and all(state[card] == "home" for card in pattern.home)
        and any(
            count == turned and (redeals is None or (left is not None and left <= redeals))
            for count, redeals in turnings(pattern.turned, pattern.redeals, len(pattern.talon), draw)
        )
    )


def some_pattern_around(rng, start, position):
    """A pattern that holds the position, with a random share of what is true of it."""
    state, draw, share = states(start, position), start.rules.draw, rng.choice([0.2, 0.6, 1, 1])

    def some(cards):
        return tuple(card for card in cards if rng.random() < share)

    seated = [[card for card in column if state[card] == "stays"] for column in position.columns]
    bases = some(cards[-1] if rng.random() < share else rng.choice(cards) for cards in seated if cards)
    talon = position.waste + position.stock
    talon = some(talon) if draw == 1 else talon[: len(some(talon))]
    facts = [
        some(card for card in DECK if state[card] in kinds)
        for kinds in (("loose", "home"), ["loose"], ["home"])
    ]
    left = redeals_left(position)
    while True:
        redeals = None if left is None else rng.choice([left, left, left + 1, None])
        pattern = Pattern(bases, talon, rng.randint(0, len(talon)), redeals, *facts)
        if holds(pattern, start, position, state):
            return pattern


def every_position(start, lowest):
    """Each position with its unmoved cards where the start has them, and no foundation below `lowest`.

    They need not be reachable. Those that differ only in which empty column a run has are given once.
    """
    order, rules = start.waste + start.stock, start.rules
    depths = [
        range(min(down + 1, len(column)) + 1)
        for column, down in zip(start.columns, start.face_down, strict=True)
    ]
    for counts, kept in product(product(*depths), product([True, False], repeat=len(order))):
        seated = [column[:count] for column, count in zip(start.columns, counts, strict=True)]
        if any(len(cards) == 1 and may_start_column(rules, cards[0]) for cards in seated):
            continue  # Such a card is loose.
        talon = tuple(card for card, stays in zip(order, kept, strict=True) if stays)
        staying = {*talon, *(card for cards in seated for card in cards)}
        tops = [
            min((RANK[card] - 1 for card in staying if SUIT[card] == suit), default=13) for suit in range(4)
        ]
        face_down = tuple(max(count - 1, 0) for count in counts)
        for heights in product(*(range(low, top + 1) for low, top in zip(lowest, tops, strict=True))):
            loose = [card for card in DECK if card not in staying and RANK[card] > heights[SUIT[card]]]
            for columns in _laid_out(rules, seated, sorted(loose, key=RANK.get)):
                for turned, used in product(range(len(talon) + 1), range((rules.redeals or 0) + 1)):
                    yield Klondike(columns, face_down, talon[turned:], talon[:turned], heights, used, rules)


def _laid_out(rules, columns, loose):
    if not loose:
        yield tuple(columns)
        return
    *rest, card = loose
    places = [index for index, column in enumerate(columns) if column and column[-1] in PARENTS[card]]
    if () in columns and may_start_column(rules, card):
        places.append(columns.index(()))
    for index in places:
        yield from _laid_out(rules, [*columns[:index], (*columns[index], card), *columns[index + 1 :]], rest)


def exchanged(position, one, other):
    """The position with two cards exchanged."""

    def swapped(pile):
        return tuple({one: other, other: one}.get(card, card) for card in pile)

    name = "columns" if isinstance(position, Klondike) else "piles"
    piles = {name: tuple(map(swapped, getattr(position, name)))}
    return replace(position, stock=swapped(position.stock), waste=swapped(position.waste), **piles)
