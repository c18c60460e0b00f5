"""Why a Cats position is lost: a few cards that lose by themselves, and the jam that they lead to.

A card is spared by letting it go home whenever its turn comes. That is at least as good as any place it
could lie in (cats/plan.pxd), so a position that is lost with all but its core spared is lost however the
other cards are dealt.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations
from random import Random

from solver.analysis.graph import card_list, places
from solver.analysis.reason import SMALL_CORE, Reason, Wait
from solver.engine.cats.score import best_try, is_lost_sparing
from solver.engine.limits import Limits, Run
from solver.engine.side import side_run
from solver.errors import InternalError
from solver.games import Cats
from solver.games.base import Move
from solver.games.cards import DECK, RANK, SUIT, Card, listed
from solver.games.unseen import filled, missing

_TRIES = 12
_NODES, _NODES_A_QUESTION, _NODES_TO_RETRY = 1_500_000, 200_000, 1_000_000
_MOST_CASES = 4
_JAM = "Whatever is played, a card ends up in the waste above a lower one of its suit, and both are stuck."


def reason(position: Cats, run: Run, effort: float) -> Reason:
    """The reason for a position that is proved lost. A limit may leave the core larger."""
    unseen = missing(position)
    guess = filled(position, unseen)  # Spared cards are never read.
    with side_run(run, _NODES * effort) as side:
        proved = not unseen or is_lost_sparing(guess, side, unseen, _NODES_A_QUESTION)
        core = _smallest_core(guess, unseen, side) if proved else set(DECK)
    with side_run(run, _NODES_A_QUESTION * effort) as side:
        moves = best_try(guess, side, set(DECK) - core)[1] if proved else ()
    jam = _jam(guess, core) if guess.second_pass else moves and _first_jam([], moves)
    cause = f"{_JAM} For example, {jam}." if jam else _JAM
    if len(core) <= SMALL_CORE:
        return _told(guess, core, cause, moves)
    found = Reason.without_core(position)
    named = tuple(card for card in DECK if jam and card in jam)
    return replace(found, cause=cause, details=(found.cause,), blocking=named)


def _told(position: Cats, core: set[Card], cause: str, best_line: Sequence[Move]) -> Reason:
    cards = tuple(card for place in places(position) for card in place.cards if card in core)
    lines = [f"These {len(core)} cards lose the game, even if all the others could be had at any time:"]
    lines += card_list(position, core)
    if position.second_pass:
        lines.append(f"There is no choice left: {_jam(position, core)}.")
    elif core.isdisjoint(position.stock):
        lines += [_why_they_stay(position, core), *_every_gathering(position, core)]
    else:
        lines += _best_attempt(position, core, best_line)
    waits = tuple(_waits(position, core))
    return Reason(cause=cause, details=tuple(lines), cards=cards, blocking=cards, waits=waits)


def _smallest_core(position: Cats, unseen: list[Card], run: Run) -> set[Card]:
    """Spare cards one at a time, in several orders. Stock cards are the harder to think about."""

    def effort(core: set[Card]) -> int:
        return len(core) + 2 * len(core.intersection(position.stock))

    rng = Random(0)
    laid = [card for pile in (*position.piles, position.waste) for card in pile]
    order = [card for card in (*reversed(position.stock), *reversed(laid)) if card not in unseen]
    cores = []
    for _ in range(_TRIES):
        spared = list(unseen)
        for card in order:
            if not run.is_spent and is_lost_sparing(position, run, [*spared, card], _NODES_A_QUESTION):
                spared.append(card)
        cores.append(set(order).difference(spared))
        if run.nodes > _NODES_TO_RETRY:
            break
        rng.shuffle(order)
    return min(cores, key=lambda core: (len(core) > SMALL_CORE, effort(core)))


def _why_they_stay(position: Cats, core: set[Card]) -> str:
    piles = [[card for card in pile if card in core] for pile in position.piles]
    needs = [(pile[-1], _next_lower(pile[-1], core)) for pile in piles if pile]
    if not all(lower for _, lower in needs):  # Only if a limit has left a card that could be spared.
        return "They cannot all go home before the gathering."
    waits = [f"{top} needs {lower}" for top, lower in needs]
    return f"None can go home before the gathering: the uppermost {listed(waits)}."


def _every_gathering(position: Cats, core: set[Card]) -> list[str]:
    """The jam for each order of the piles that hold the core."""
    # The stock is all spared, so it may as well lie on a pile.
    laid = replace(position, piles=(position.piles[0] + position.stock, *position.piles[1:]), stock=())
    used = [name for name, pile in zip("1234", position.piles, strict=True) if core.intersection(pile)]
    idle = "".join(name for name in "1234" if name not in used)
    cases = defaultdict(list)
    for order in map("".join, permutations(used)):
        cases[_jam(laid.play(f"gather-{order}{idle}"), core)].append(order)
    if len(cases) == 1:
        return [f"However the piles are gathered, {next(iter(cases))}."]
    lines = [f"Piles {listed(used)} jam in whatever order they are dealt again:"]
    common = sorted(cases.items(), key=lambda case: -len(case[1]))
    shown = common if len(common) <= _MOST_CASES + 1 else common[:_MOST_CASES]
    lines += [f"- in the order {listed(orders, 'or')}, {jam}" for jam, orders in shown]
    if rest := common[len(shown) :]:
        lines.append(f"- and likewise in the other {sum(len(orders) for _, orders in rest)} orders")
    return lines


def _best_attempt(position: Cats, core: set[Card], moves: Sequence[Move]) -> list[str]:
    turned = [card for card in position.stock if card in core]
    lines = [
        f"Wherever {listed(turned)} {'is' if len(turned) == 1 else 'are'} laid, and however the piles are "
        "gathered, the second pass jams."
    ]
    if moves:
        laying = [
            f"{move[:2]} on pile {move[-1]}" for move in moves if move[:2] in turned and move[3] in "1234"
        ]
        (order,) = (move[-4:] for move in moves if move.startswith("gather"))
        choices = listed([*laying, f"the gathering {order}"])
        lines.append(f"For example, with {choices}, {_first_jam([], moves)}.")
    return lines


def _jam(second_pass: Cats, core: set[Card]) -> str:
    waste: list[Card] = []
    for card in filter(core.__contains__, second_pass.waste):
        if lower := _next_lower(card, waste):
            return f"{card} lies on {lower} in the waste"
        waste.append(card)
    # A second pass plays itself, so there is no search to limit.
    return _first_jam(waste, best_try(second_pass, Run(Limits()), set(DECK) - core)[1])


def _first_jam(waste: list[Card], moves: Sequence[Move]) -> str:
    """Follow a lost game until a card lands above a lower one of its suit, as one must.

    In the end the waste's top card cannot go home, so it lacks a lower card, which can only be beneath it.
    """
    for index, move in enumerate(moves):
        card = move[:2]
        if move.endswith("-f") and card in waste:
            waste.pop()
        elif move.endswith("-w"):
            if lower := _next_lower(card, waste):
                to_come = [later[:2] for later in moves[index:] if later[:2] not in waste]
                above = waste[waste.index(lower) + 1 :]
                if awaited := _next_lower(lower, to_come):
                    return f"{lower} is still in the waste, waiting for {awaited}, when {card} lands above it"
                return f"{lower} is still in the waste, under {above[-1]}, when {card} lands above it"
            waste.append(card)
    raise InternalError("a lost game of Cats has no jam")


def _next_lower(card: Card, among: Sequence[Card] | set[Card]) -> Card | None:
    lower = [other for other in among if SUIT.get(other) == SUIT[card] and RANK[other] < RANK[card]]
    return max(lower, key=RANK.__getitem__, default=None)


def _waits(position: Cats, core: set[Card]) -> Iterator[Wait]:
    for pile in (*position.piles, position.waste, position.stock[::-1]):
        cards = [card for card in pile if card in core]
        yield from (Wait(under, over, "cover") for under, over in pairwise(cards))
        yield from (Wait(card, lower, "home") for card in cards if (lower := _next_lower(card, core)))
