"""The compiled checker and the search with no pruning, held to the referee."""

import random

import pytest
from support import (
    CATS_RULES,
    HOUSE_RULES,
    brute_force,
    cats_endgame,
    klondike_endgame,
    own_known,
    unpruned,
)

from solver._native.check.exhaust import replay
from solver.engine.codec import encode_moves
from solver.engine.decide import encode
from solver.games import Cats, Klondike, seeded

CODES = range(1100)  # Every move's code, and many that mean nothing.


@pytest.mark.parametrize("rules", HOUSE_RULES + 3 * CATS_RULES, ids=repr)
def test_the_checker_allows_just_the_referees_moves(rules, request):
    rng = random.Random(request.node.name)
    endgame = cats_endgame if rules in CATS_RULES else klondike_endgame
    for start in (seeded(rng.randrange(10**6), rules), endgame(rng, rules, 20)):
        position, native, line = start, encode(start), []
        for _ in range(90):
            legal = position.legal_moves()
            if not legal or rng.random() < 0.2:
                allowed = {code for code in CODES if replay(native, [*line, code])[0] > len(line)}
                assert allowed == set(encode_moves(legal)), position
            if not legal:
                break
            move = rng.choice(legal)
            position = position.play(move)
            line += encode_moves([move])
            assert replay(native, line) == (len(line), position.home)


@pytest.mark.parametrize("start", [Klondike.from_seed(1), Cats.from_seed(1)], ids=["klondike", "cats"])
def test_the_checker_stops_at_an_illegal_move(start):
    first = encode_moves(start.legal_moves()[-1:])
    assert replay(encode(start), [*first, *encode_moves(["KS-f"]), *first]) == (1, start.home)


def test_the_search_with_no_pruning_agrees_with_brute_force_over_the_referee():
    rng = random.Random(1)
    positions = [row.position for row in own_known("edges")[1:40:2] + own_known("cats")[1:20:2]]
    positions += [klondike_endgame(rng, rules, 4) for rules in HOUSE_RULES if not rules.worry_back]
    positions += [cats_endgame(rng, rules, 6, 1) for rules in 3 * CATS_RULES]
    compared = [(truth, position) for position in positions if (truth := brute_force(position, 150))]
    assert sum(truth.shortest is None for truth, _ in compared) > 5
    assert sum(truth.shortest is not None for truth, _ in compared) > 5
    for truth, position in compared:
        assert unpruned(position) == truth, position


@pytest.mark.parametrize("name", ["edges", "cats"])
def test_the_known_answers_are_those_of_the_search_with_no_pruning(name):
    for row in own_known(name)[:14]:
        assert unpruned(row.position) == (row.shortest, row.best_home), row
