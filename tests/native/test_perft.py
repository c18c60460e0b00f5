"""Every short walk by the generator that A* uses, replayed by the referee."""

import random

import pytest
from support import HOUSE_RULES, klondike_endgame, wander

from solver._native.perft import perft
from solver.engine.codec import decode_moves
from solver.engine.klondike import shortest as klondike
from solver.games import Klondike


def apart_from_order(position):
    """A position, but for which of two twins a card lies on, and the names of the columns."""
    columns = list(zip(position.columns, position.face_down, strict=True))
    hidden = frozenset(column[:down] for column, down in columns if down)
    return hidden, position.stock, position.waste, position.foundations


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_klondike_steps_are_legal_and_their_keys_and_lengths_are_right(rules):
    rng = random.Random(repr(rules))
    walks = 0
    while walks < 100:
        start = rng.choice([Klondike.from_seed(rng.randrange(1000), rules), klondike_endgame(rng, rules, 24)])
        position, by_key = wander(start, rng, rng.randrange(30)), {}
        for key, length, is_won, line in perft(klondike.native_game(position), 3):
            end = position.play(*decode_moves(line))
            assert end.is_won == is_won
            # A top card's shift to either parent may turn out to be no move.
            assert len(line) <= length if rules.runs == "whole-or-top" else len(line) == length
            assert by_key.setdefault(key, apart_from_order(end)) == apart_from_order(end)
            walks += 1
