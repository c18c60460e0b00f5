"""A Cats position for the compiled core, and the search that decides it."""

from solver._native.cats.dfs import CatsSearch
from solver._native.core.position import Position as NativePosition
from solver.engine.base import Decider
from solver.engine.codec import pack, pack_shared
from solver.engine.limits import Technique
from solver.games import Cats


def open_decider(root: Cats, techniques: Technique) -> Decider[Cats]:
    return Decider(root, CatsSearch(encode(root), techniques), encode)


def encode(position: Cats) -> NativePosition:
    piles = [pack(pile) for pile in position.piles]
    top_first = position.rules.gather == "top-first"
    return NativePosition.cats(piles, *pack_shared(position), position.second_pass, top_first)
