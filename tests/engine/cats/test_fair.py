from dataclasses import replace
from functools import cache
from itertools import permutations
from random import Random
from statistics import fmean

import pytest
from cats_support import careless, on_the_edge, table
from support import CATS_RULES, cats_endgame, wander

from solver._native.cats.player import learn
from solver.analysis.fair import play_out
from solver.engine.cats.fair import quick_rates, weights
from solver.engine.cats.simple import careless_wins
from solver.engine.decide import decide, encode
from solver.engine.fair import advise
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict
from solver.games import Cats

both_gatherings = pytest.mark.parametrize("rules", CATS_RULES, ids=lambda rules: rules.gather)


def advice(position, seed=0, effort=1.0, limits=None):
    return list(advise(position, Run(limits or Limits()), seed=seed, effort=effort).options)


def is_won(position):
    return decide(position, Limits()).verdict is Verdict.WINNABLE


@cache
def true_chance(position):
    """The best that fair play can do, by trying everything, before the next card is seen."""
    if len(position.stock) <= 1:
        return float(is_won(position))
    chances = []
    for card in position.stock:
        turned = replace(position, stock=(card, *sorted(set(position.stock) - {card})))
        while (moves := turned.legal_moves())[0].endswith("-f") and moves[0][:2] != card:
            turned = turned.play(moves[0])
        chances.append(max(true_chance(turned.play(move)) for move in moves))
    return fmean(chances)


@both_gatherings
def test_every_legal_move_is_rated_and_0_and_1_are_certain(rules):
    rng = Random(7)
    certain = set()
    for _ in range(60):
        position = wander(cats_endgame(rng, rules, 18, rng.randint(1, 4)), rng, rng.choice([0, 0, 0, 6]))
        options = advice(position)
        assert sorted(move for move, _ in options) == sorted(position.legal_moves())
        assert [chance for _, chance in options] == sorted((chance for _, chance in options), reverse=True)
        if any(move.endswith("-f") for move, _ in options):
            assert options[0][0].endswith("-f")
        for move, chance in options[:6]:
            if chance in (0, 1):
                certain.add(chance)
                seen = len(position.stock) if position.second_pass else 1
                for rest in permutations(position.stock[seen:]):
                    other = replace(position, stock=position.stock[:seen] + rest)
                    assert is_won(other.play(move)) == chance
    assert certain == {0, 1}


@both_gatherings
def test_late_advice_is_close_to_the_true_odds(rules):
    regrets, errors = [], []
    for seed in range(400):
        position = on_the_edge(seed, rules, left=4)
        options = advice(position)
        if not options[0][0].endswith("-f") and any(0.1 < chance < 0.9 for _, chance in options):
            truth = {move: true_chance(position.play(move)) for move, _ in options}
            regrets.append(max(truth.values()) - truth[options[0][0]])
            errors += [abs(chance - truth[move]) for move, chance in options]
        if len(regrets) == 5:
            break
    assert len(regrets) == 5
    assert fmean(regrets) < 0.05
    assert fmean(errors) < 0.1


@both_gatherings
def test_fresh_games_are_won(rules):
    assert sum(play_out(Cats.from_seed(seed, rules), seed=seed, effort=0.2) for seed in range(12)) >= 11


@both_gatherings
def test_the_weights_suit_the_quick_player(rules):
    fresh = Cats.from_seed(1, rules)
    assert len(learn(encode(fresh), 200, 1.0, 0)) == len(weights(rules.gather))
    assert quick_rates(fresh.as_seen(), Run(Limits()), 0, 10)[0][1] > 0.92


def test_the_seed_and_effort_decide_the_advice():
    position = careless(3, CATS_RULES[0], left=30, slips=0.05)
    assert advice(position, 5) == advice(position, 5) != advice(position, 6)
    assert advice(position, 5) != advice(position, 5, effort=3)
    assert len(advice(position, -(10**30), effort=1e-9)) == len(position.legal_moves())


def test_a_limit_ends_any_effort():
    options = advice(Cats.from_seed(1), effort=1e30, limits=Limits(nodes=20_000))
    assert options[0][1] > 0.9


def test_empty_piles_are_alike_and_the_tidy_one_is_named():
    options = advice(Cats(stock=("KH", *["??"] * 47)))
    assert options[0][0] == "KH-4"
    assert len({chance for _, chance in options}) == 1


def test_a_lost_game_is_still_played_for_its_score():
    assert advice(table("QH KH JH QS KS", "QC KC"))[0][1] == 0
    position = Cats(waste=("QH", "KH"), stock=("KS",), foundations=(13, 13, 11, 12), second_pass=True)
    assert advice(position) == [("KS-f", 0), ("KS-w", 0)]
    assert advice(position.play("KS-f")) == []


@both_gatherings
def test_the_simple_player_tells_deals_apart(rules):
    wins = sorted(careless_wins(Cats.from_seed(seed, rules), 100, 0) for seed in range(60))
    assert wins[3] < 8 < 25 < wins[-4]
    assert careless_wins(careless(1, rules, left=5, slips=1), 10, 0) == 0
    assert careless_wins(table("KH", stock="QH", gather=rules.gather), 10, 0) == 10
