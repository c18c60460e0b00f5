"""A Klondike position for the compiled core, and the search that decides it."""

from solver._native.core.position import Position as NativePosition
from solver._native.klondike.decide.dfs import KlondikeSearch
from solver.engine.base import Decider
from solver.engine.codec import pack, pack_shared
from solver.engine.limits import Technique
from solver.games import Klondike

_RUNS = ("any", "whole", "whole-or-top")
_PLENTY = 99  # No line needs more than one recycle for each of the talon's 24 cards.


def open_decider(root: Klondike, techniques: Technique = Technique.ALL) -> Decider[Klondike]:
    return Decider(root, open_search(root, techniques), encode)


def open_search(root: Klondike, techniques: Technique, wanted: bytes = b"") -> KlondikeSearch:
    if root.rules.runs == "any":
        return KlondikeSearch(encode(root), techniques, wanted)
    from solver._native.klondike.whole.dfs import WholeRunSearch  # Its modules would slow every start.

    return WholeRunSearch(encode(root), techniques, wanted)


def encode(position: Klondike) -> NativePosition:
    rules = position.rules
    return NativePosition.klondike(
        [pack(column) for column in position.columns],
        bytes(position.face_down),
        *pack_shared(position),
        rules.draw,
        -1 if rules.redeals is None else min(rules.redeals - position.redeals_used, _PLENTY),
        rules.worry_back,
        rules.spaces == "any",
        _RUNS.index(rules.runs),
    )
