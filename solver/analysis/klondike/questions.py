"""Klondike's side questions: what a win needs, and which easier rules would save a loss."""

from dataclasses import replace
from typing import Any

from solver.analysis.base import UNDECIDED, Ask, Redeals, Variant, WinNeeds
from solver.engine.result import Result, Verdict
from solver.errors import Message
from solver.games import Klondike, KlondikeRules
from solver.games.klondike import RECYCLE

_EASIEST = {"draw": 1, "redeals": None, "worry_back": True, "runs": "any"}
_NEEDED = {Verdict.WINNABLE: "no", Verdict.UNWINNABLE: "yes", Verdict.UNDECIDED: "undecided"}
_WORRY_BACK = {
    Verdict.WINNABLE: "Worry-back: not needed.",
    Verdict.UNWINNABLE: "Worry-back: needed. Every win takes a card back from a foundation.",
    Verdict.UNDECIDED: Message(
        "Worry-back: the win found uses it; whether every win does is ", UNDECIDED, "."
    ),
}


def needs(position: Klondike, win: Result, ask: Ask) -> WinNeeds:
    without = (ask(_under(position, worry_back=False)) if win.uses_worry_back else win).verdict
    least, most = redeals = _redeals_needed(position, win, ask)
    label = "Further redeals needed" if position.redeals_used else "Redeals needed"
    if least == most:
        line = f"{label}: {most or 'none'}."
    else:
        line = Message(f"{label}: {least} to {most} (the exact number is ", UNDECIDED, ").")
    return WinNeeds(_NEEDED[without], redeals, [_WORRY_BACK[without]] * position.rules.worry_back + [line])


def _redeals_needed(position: Klondike, win: Result, ask: Ask) -> Redeals:
    at_least, at_most = 0, win.moves.count(RECYCLE)
    for redeals in range(at_most):
        result = ask(_under(replace(position, redeals_used=0), redeals=redeals))
        if result.verdict is Verdict.WINNABLE:
            return Redeals(at_least, result.moves.count(RECYCLE))
        if result.verdict is Verdict.UNWINNABLE:
            at_least = redeals + 1
    return Redeals(at_least, at_most)


def easier_rules(position: Klondike, ask: Ask) -> tuple[Variant, ...]:
    """A lost position with one rule eased at a time and, while none wins, with them eased together.

    Any card on a space is seldom allowed, so it comes last.
    """
    rules = position.rules
    tried: dict[KlondikeRules, Result] = {}

    def ease(**changes: Any) -> None:
        eased = _under(position, **changes)
        if eased.rules != rules and eased.rules not in tried:
            tried[eased.rules] = ask(eased)

    def wins() -> bool:
        return any(result.verdict is Verdict.WINNABLE for result in tried.values())

    ease(worry_back=True)
    if rules.redeals is not None:
        tried |= _more_redeals(position, rules.redeals, ask)
    if rules.runs != "any":
        ease(runs="whole-or-top")
        ease(runs="any")
    for draw in range(rules.draw - 1, 0, -1):
        ease(draw=draw)
    if not wins():
        ease(**_EASIEST)
    ease(spaces="any")
    if not wins():
        ease(**_EASIEST, spaces="any")
    return tuple(Variant(eased, result.verdict) for eased, result in tried.items())


def _more_redeals(position: Klondike, allowed: int, ask: Ask) -> dict[KlondikeRules, Result]:
    """Each higher limit up to the first that wins, or else no limit."""
    unlimited = _under(position, redeals=None)
    at_best, tried = ask(unlimited), {}
    for redeals in range(allowed + 1, position.redeals_used + at_best.moves.count(RECYCLE) + 1):
        eased = _under(position, redeals=redeals)
        tried[eased.rules] = ask(eased)
        if tried[eased.rules].verdict is Verdict.WINNABLE:
            return tried
    return tried | {unlimited.rules: at_best}


def _under(position: Klondike, **changes: Any) -> Klondike:
    return replace(position, rules=replace(position.rules, **changes))
