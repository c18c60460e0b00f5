"""Shrinks a lost Klondike position to a core of cards that is enough to lose."""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from random import Random

from solver.analysis.graph import all_waits, covers, places
from solver.analysis.reason import Reach, Wait
from solver.engine.klondike.easier import BIT, CardSet, Core, EasierGame, card_set, cards_in
from solver.engine.klondike.scout import Looker
from solver.engine.limits import Run
from solver.engine.result import Verdict
from solver.engine.side import side_run
from solver.games import Klondike
from solver.games.base import goes_home
from solver.games.cards import UNKNOWN, Card
from solver.games.klondike import PARENTS
from solver.games.unseen import filled, missing

LARGEST_CORE = 26
"""Half the deck. A larger core would explain little."""

# Budgets are in nodes, so that a position always gets the same core.
_DEPTHS = (0, 3, 6, 9, 12, 18, 24)
_WHOLE_NODES = 50_000
_TRIAL_NODES = 2_000
_SHRINK_NODES = 800_000
_REACH_NODES = 300_000
_LOOK_NODES = 100_000
_TRIES = 8
_TINY = 6
_NEAR = 4


def find_core(position: Klondike, run: Run, effort: float = 1.0) -> Core | None:
    """The smallest core found, if it has at most LARGEST_CORE cards. A complete search has confirmed it."""
    best = None
    with side_run(run, _SHRINK_NODES * effort) as side:
        for core in _cores(EasierGame(position, side), position):
            if core and core.size <= (best.size - 1 if best else LARGEST_CORE):
                best = core
            if (best and best.size <= _TINY) or side.is_spent:
                break
    return best


def find_reach(position: Klondike, run: Run, effort: float = 1.0) -> Reach:
    """What lies beyond every line of play, as far as the easier game, or else the real one, soon proves."""
    with side_run(run, 3 * _REACH_NODES * effort) as side:
        game = EasierGame(position, side)
        for whole in reversed(list(_wholes(position))):
            verdict = game.decide(whole, int(_REACH_NODES * effort))
            if verdict is not Verdict.UNDECIDED or side.is_spent:
                break
    stuck = out_of_reach = frozenset[Card]()
    if verdict is Verdict.UNWINNABLE:
        out, in_reach = game.extent()
        stuck, out_of_reach = cards_in(whole.cards) - out, cards_in(whole.pinned) - in_reach
    reach = reach_of(position, stuck, out_of_reach)
    if reach.never_moved or position.unknown:
        return reach
    return reach_of(position, set(_never_moved(position, run, int(_LOOK_NODES * effort))), out_of_reach)


def _never_moved(position: Klondike, run: Run, nodes: int) -> Iterator[Card]:
    """Asks the real game, which knows every rule, about each face-down card, from a column's bottom up."""
    for column, down in zip(position.columns, position.face_down, strict=True):
        for under, over in pairwise(column[: down + 1]):
            if Looker(position, [under]).verdict(run, nodes=nodes) is not Verdict.UNWINNABLE:
                break
            yield over


def reach_of(position: Klondike, stuck: Collection[Card], out_of_reach: Collection[Card] = ()) -> Reach:
    """What follows if the `stuck` cards never move, and turning never shows those `out_of_reach`."""
    tops, buried = [], []
    for column in position.columns:
        if row := max((row for row, card in enumerate(column) if card in stuck), default=0):
            tops.append(column[row])
            buried += [card for card in reversed(column[:row]) if card != UNKNOWN]
    talon = (card for card in position.waste + position.stock if card in out_of_reach)
    return Reach(tuple(tops), tuple(buried), tuple(talon))


def _wholes(position: Klondike) -> Iterator[Core]:
    """Every card that has been seen, with more and more of the talon pinned."""
    talon = position.waste + position.stock
    cards = card_set(talon) + sum(map(card_set, position.columns))
    any_order = position.rules.draw == 1 and position.rules.redeals is None
    for depth in [0] if any_order else sorted({min(depth, len(talon)) for depth in _DEPTHS}):
        yield Core(cards, card_set(talon[:depth]))


def _cores(game: EasierGame, position: Klondike) -> Iterator[Core | None]:
    """Try ever closer games, the cheapest first. One that gives cores near the best is tried more often."""
    guess = filled(position, missing(position))  # It only orders the trials.
    graph: dict[Card, set[Card]] = {card: set() for place in places(guess) for card in place.cards}
    for card, on, _ in waits(guess):
        graph[card].add(on)
    random = Random(0).random
    smallest = LARGEST_CORE + 1
    for kept in _wholes(position):
        if smallest <= min(kept.pinned.bit_count() + _TINY, LARGEST_CORE):
            return  # A core that needs so much of the talon is seldom smaller.
        for whole in (kept._replace(lent=True), kept):
            before = game.run.nodes
            if game.decide(whole, _WHOLE_NODES) is not Verdict.UNWINNABLE:
                yield None
                continue
            nodes = game.run.nodes - before + _TRIAL_NODES
            core, nearest = whole, whole.size
            for tried in range(1, _TRIES + 1):
                centre = min(sorted(cards_in(core.cards)), key=lambda _: random())
                core = _shrink(game, whole, _remotest_first(graph, centre, random), nodes)
                yield core
                nearest, smallest = min(nearest, core.size), min(smallest, core.size)
                if tried > 1 and nearest > smallest + _NEAR:
                    break


def _remotest_first(graph: dict[Card, set[Card]], centre: Card, random: Callable[[], float]) -> list[CardSet]:
    """The cards by how long a chain of waiting leads to them from `centre`, with some noise."""
    distance: dict[Card, int] = {}
    ring, steps = {centre}, 0
    while ring:
        distance |= dict.fromkeys(ring, steps)
        ring, steps = {on for card in ring for on in graph[card]} - distance.keys(), steps + 1
    remoteness = {card: distance.get(card, len(graph)) + 2 * random() for card in graph}
    return [BIT[card] for card in sorted(graph, key=remoteness.__getitem__, reverse=True)]


def _shrink(game: EasierGame, core: Core, order: list[CardSet], nodes: int) -> Core:
    """Free each card in turn, then unpin each, wherever the game is still proved lost."""
    while order:
        undecided = []
        size = core.size
        for bit in order:
            trial = Core(core.cards & ~bit, core.pinned & ~bit, core.lent)
            verdict = game.decide(trial, nodes)
            if verdict is Verdict.UNWINNABLE:
                core = trial
            elif verdict is Verdict.UNDECIDED:
                undecided.append(bit)
        order = undecided if core.size < size else []  # A smaller game may decide them.
    for bit in BIT.values():
        trial = core._replace(pinned=core.pinned & ~bit)
        if trial != core and game.decide(trial, nodes) is Verdict.UNWINNABLE:
            core = trial
    return core


def waits(position: Klondike) -> list[Wait]:
    """Which card waits for which."""
    return all_waits(position, _own_waits(position))


def _own_waits(position: Klondike) -> Iterator[Wait]:
    seated = [column[: down + 1] for column, down in zip(position.columns, position.face_down, strict=True)]
    for pile in (*seated, position.stock, position.waste):
        for card in pile:
            if not goes_home(card, position.foundations):
                yield from (Wait(card, parent, "parent") for parent in sorted(PARENTS[card]))
    draw = position.rules.draw
    packets = [position.stock[start : start + draw] for start in range(0, len(position.stock), draw)]
    for pile in (*position.columns, position.waste, *packets):
        yield from covers(pile)
