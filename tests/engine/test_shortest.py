"""Shortest wins and best scores, against the search with no pruning and against known answers."""

import pytest
from support import CATS_RULES, known, own_known, swap_suits

from solver import solve
from solver._native.cats.floor import CatsFloor
from solver.engine.cats.shortest import fewest_moves
from solver.engine.codec import decode_moves
from solver.engine.decide import encode
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict
from solver.formats import read_position
from solver.games import Cats, Klondike, KlondikeRules


def floor_of(position):
    """The floor search alone, with no line to meet."""
    floor = CatsFloor(encode(position))
    floor.length = 150
    if Run(Limits()).drive(floor) is not Verdict.WINNABLE:
        return None
    assert position.play(*decode_moves(floor.line())).is_won
    assert floor.floor == len(floor.line())
    return floor.floor


@pytest.mark.parametrize("name", ["edges", "cats"])
def test_our_own_known_answers(name):
    for row in own_known(name)[::3]:
        result = solve(row.position, shortest=True)
        assert (result.lower_bound, result.optimal) == (row.shortest, row.shortest is not None), row
        if row.shortest is None:
            assert solve(row.position, best_score=True).home == row.best_home, row


def test_the_cats_floor_rises_to_the_shortest_win():
    for row in own_known("cats"):
        assert floor_of(row.position) == row.shortest, row


@pytest.mark.parametrize("rules", CATS_RULES, ids=repr)
def test_a_shortest_cats_win_is_one_move_longer_than_the_best_that_can_follow(rules):
    """These are too large for the search with no pruning, and long enough to use what was learnt."""
    above_the_bound = 0
    for seed in range(16):
        deal = Cats.from_seed(seed, rules)
        line = solve(deal, shorten=False).moves
        position = deal.play(*line[: 14 + seed % 12])
        lengths = [floor_of(position.play(move)) for move in position.legal_moves()]
        assert floor_of(position) == 1 + min(filter(None, lengths)), seed
        above_the_bound += fewest_moves(position) < floor_of(position)
    assert above_the_bound > 8


@pytest.mark.parametrize(("seed", "length"), [(101, 87), (105, 87), (108, 87), (109, 85), (110, 87)])
def test_the_cats_floor_finds_the_wins_of_whole_deals(seed, length):
    assert floor_of(Cats.from_seed(seed)) == length


@pytest.mark.parametrize("position", [Klondike.from_seed(47), Cats.from_seed(103)], ids=["klondike", "cats"])
def test_the_shortest_length_does_not_depend_on_the_suits(position):
    results = [solve(swap_suits(position, order), shortest=True) for order in ("CDHS", "SDHC", "DCSH")]
    assert len({(len(result.moves), result.optimal) for result in results}) == 1
    assert results[0].optimal


def test_known_endgames():
    for row in known("klondike-endgames.jsonl")[::2]:
        rules = {"draw": row["draw"], "worry_back": row["worry_back"] == "yes"}
        rules["redeals"] = row["redeals"] if isinstance(row["redeals"], int) else None
        position = read_position(row["position"], rules=rules)
        assert solve(position, shortest=True).lower_bound == row["shortest"]
        assert solve(position, best_score=True).home == row["best_home"]


def test_known_whole_deals():
    for row in known("klondike-shortest.tsv")[::6]:
        result = solve(Klondike.from_seed(int(row["seed"]), KlondikeRules(int(row["draw"]))), shortest=True)
        assert result.optimal
        assert len(result.moves) <= int(row["moves"])
