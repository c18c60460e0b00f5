"""Turns the core of a lost Klondike position into a reason."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from solver.analysis.graph import card_list
from solver.analysis.klondike.core import find_core, find_reach, reach_of
from solver.analysis.klondike.obstacles import Account, Scene, obstacle, plainest_need
from solver.analysis.reason import Reason, Wait
from solver.engine.decide import engine_of
from solver.engine.klondike.easier import Core, EasierGame, card_set, cards_in
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict
from solver.errors import InternalError
from solver.games import Klondike
from solver.games.cards import DECK, UNKNOWN, Card, count, listed
from solver.games.klondike import COLUMNS
from solver.games.unseen import missing

_MOST_CASES, _MOST_NAMED = 4, 6


class _Case(NamedTuple):
    """A point of play, and why nothing can move there.

    `tried` are the stuck cards that can be picked up, and `gaps` those of them that have only a bare claim.
    """

    scene: Scene
    accounts: list[Account]
    gaps: list[Card]
    tried: list[Card]


def reason(position: Klondike, run: Run, effort: float) -> Reason:
    """The reason for a position that is proved lost, however any "??" are filled in.

    Without a small core, it says how far play can get.
    """
    core = find_core(position, run, effort)
    found = explain(position, core) if core else Reason.without_core(position)
    if core and found.is_small:
        return found
    reach, never_shown = find_reach(position, run, effort), frozenset[Card]()
    if position.unknown and engine_of(position).scouting().look(position, run, None)[0] is Verdict.UNWINNABLE:
        never_shown = frozenset(missing(position))
        covers = [over for column in position.columns for under, over in pairwise(column) if under == UNKNOWN]
        reach = reach_of(position, {*covers, *reach.never_moved} - {UNKNOWN}, reach.never_reached)
    rows = {
        top: (number, column.index(top))
        for number, column in enumerate(position.columns, 1)
        for top in column
        if top in reach.never_moved
    }
    buried = count(sum(row for _, row in rows.values()), "face-down card")
    lines = [f"No play turns up {buried}:"] if rows else []
    for top, (number, row) in rows.items():
        under = position.columns[number - 1][row - 1 :: -1]
        names = count(row, "card") if UNKNOWN in under else listed(under)
        lines.append(f"- {names} in column {number}, as {top} never moves.")
    if reach.never_reached:
        lines.append(f"No play brings {listed(reach.never_reached, 'or')} to the top of the waste.")
    if never_shown:
        lines.append("No play brings an unseen card into view.")
    if rows and not core:
        stuck, seen = frozenset((*rows, *reach.never_turned, *reach.never_reached)), frozenset(found.cards)
        scene = Scene(position, seen, stuck, seen - stuck, timeless=True, never_shown=never_shown)
        cause = f"{listed(list(rows))} can never move, which leaves {buried} buried."
        cause += f" {plainest_need(scene, list(rows))}"
        found = replace(found, cause=cause, details=(found.cause,), blocking=tuple(rows))
    elif lines and not core:
        found = replace(found, cause=lines.pop(), details=(found.cause,))
    elif not lines:
        lines.append("No card was proved to be out of reach.")
    return replace(found, reach=reach).followed_by(lines)


def explain(position: Klondike, core: Core) -> Reason:
    """A deadlock that holds whatever is played, if there is one, and otherwise each dead end of play."""
    game = EasierGame(position, Run(Limits()))  # The search is a small one, and has been made before.
    if game.decide(core) is not Verdict.UNWINNABLE:
        raise InternalError("a core that was proved lost is not")
    cards, pinned = cards_in(core.cards), cards_in(core.pinned)
    extent = game.extent()
    whole = _case(Scene(position, cards, pinned, extent.out, timeless=True), extent.in_reach)
    if whole.accounts and not whole.gaps:
        cases, lines = [whole], ["Why:", *_items(whole.accounts)]
    else:
        cases = [
            _case(Scene(position, cards, pinned, end.out, timeless=False), end.in_reach)
            for end in game.dead_ends(card_set(whole.scene.seated) | core.pinned)
        ]
        lines = _dead_ends(cases, whole.scene.seated | pinned)
    blocking = whole.scene.stuck or list(dict.fromkeys(card for case in cases for card in case.scene.stuck))
    heading = f"These {len(cards)} cards lose the game, however the others lie:"
    return Reason(
        cause=_cause(whole, cases, blocking),
        details=(heading, *card_list(position, cards), *lines),
        cards=tuple(card for card in DECK if card in cards),
        blocking=tuple(blocking),
        waits=tuple(dict.fromkeys(w for case in cases for account in case.accounts for w in account.waits)),
    )


def _cause(whole: _Case, cases: list[_Case], blocking: list[Card]) -> str:
    """The finding, and the plainest fact behind it. `whole` has out every card that some play moves."""
    scene, case = whole.scene, whole if whole.scene.stuck else cases[0]
    fact = plainest_need(case.scene, case.tried) if case.tried else case.accounts[-1].sentences[0]
    if not scene.stuck:
        example = f"For example, after {_moved(case.scene, scene.seated | set(scene.unplayed))}: {fact}"
        return f"{_few(blocking)} cannot all move: whichever go first, another is left stuck. {example}"
    buried = list(scene.cover)
    so = f", so {_few(buried)} {'stay' if buried[1:] else 'stays'} buried" if buried else ""
    return f"{_few(scene.stuck)} can never move{so}. {fact}"


def _few(cards: list[Card]) -> str:
    return listed(cards if len(cards) <= _MOST_NAMED else [*cards[:3], f"{len(cards) - 3} more cards"])


def _case(scene: Scene, in_reach: frozenset[Card]) -> _Case:
    showing = [card for card in scene.unplayed if card in in_reach]
    obstacles = {card: obstacle(scene, card) for card in scene.bases + showing}
    accounts = [account for account in obstacles.values() if account]
    if gaps := [card for card, account in obstacles.items() if not account]:
        others = [other for other in DECK if other in scene.out and other in scene.core]
        claim = f"no layout has a place for {'any of them' if gaps[1:] else 'it'}"
        rivals = f" as well as for {listed(others)}" if others else ""
        accounts.append(Account([f"{listed(list(map(scene.named, gaps)))} cannot move: {claim}{rivals}."]))
    if scene.position.rules.spaces == "any" and len(scene.bases) == COLUMNS:
        accounts.insert(0, Account(["There is no space to move to, as each column holds a stuck card."]))
    if hidden := [card for card in scene.unplayed if card not in in_reach]:
        accounts.append(_out_of_reach(scene, hidden, showing))
    return _Case(scene, accounts, gaps, list(obstacles))


def _out_of_reach(scene: Scene, hidden: list[Card], showing: list[Card]) -> Account:
    position = scene.position
    given = [f"{listed(showing)} unplayed"] if showing else []
    if not position.may_recycle:
        given.append("no redeal left")
    turning = f"With {' and '.join(given)}, turning" if given else "Turning"
    verb = "never brings" if scene.timeless else "can no longer bring"
    names = listed([card if card in position.waste else scene.named(card) for card in hidden], "or")
    waits = [Wait(card, cover, "cover") for card, cover in pairwise(scene.unplayed) if card in hidden]
    return Account([f"{turning} the stock {verb} {names} to the top of the waste."], waits)


def _dead_ends(cases: list[_Case], movable: set[Card]) -> list[str]:
    if len(cases) == 1:
        start = f"Among these, play gets no further than {_moved(cases[0].scene, movable)}."
        return [start, *_items(cases[0].accounts)]
    common = [account for account in cases[0].accounts if all(account in case.accounts for case in cases)]
    lines = [f"Among these, play gets no further than one of {len(cases)} dead ends."]
    if common:
        lines += ["In each of them:", *_items(common)]
    for case in cases[:_MOST_CASES]:
        lines.append(f"After {_moved(case.scene, movable)}:")
        lines += _items([account for account in case.accounts if account not in common])
    if left := len(cases[_MOST_CASES:]):
        lines.append(f"The search found play stuck in {count(left, 'more way')}, not shown here.")
    return lines


def _moved(scene: Scene, movable: set[Card]) -> str:
    """Such as "moving TH and 6S, which takes 7H as a parent"."""
    position = scene.position
    order = [card for pile in position.columns for card in reversed(pile)]
    talon = position.waste + position.stock
    moved = [card for card in (*order, *talon) if card in scene.out and card in movable]
    called = [card for card in talon if card in scene.out and card not in movable]
    text = f"moving {listed(moved)}" if moved else "the start"
    return f"{text}, which calls for {listed(called)} to be played" if called else text


def _items(accounts: list[Account]) -> list[str]:
    """An item for each account, with a line for each sentence."""
    return [
        f"{'  ' if row else '- '}{text}" for account in accounts for row, text in enumerate(account.sentences)
    ]
