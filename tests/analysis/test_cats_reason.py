import re
from random import Random

import pytest
from cats_support import careless, table
from support import CATS_RULES, brute_force, cats_endgame, wander

from benchmarks.analyze_shares import reshuffled
from solver.analysis.analysts import analyst_of
from solver.analysis.reason import Wait
from solver.engine.decide import decide
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict
from solver.games import Cats

both_gatherings = pytest.mark.parametrize("rules", CATS_RULES, ids=lambda rules: rules.gather)


def cats_reason(position, limits):
    return analyst_of(position).reason(position, Run(limits), 1.0)


def is_lost(position):
    return decide(position, Limits()).verdict is Verdict.UNWINNABLE


@both_gatherings
def test_the_core_loses_however_the_other_cards_are_dealt(rules):
    rng = Random(5)
    lost = list(filter(is_lost, (careless(seed, rules, rng.randint(0, 32), 0.4) for seed in range(22))))
    small = 0
    for position in lost:
        reason = cats_reason(position, Limits(nodes=100_000))
        if reason.is_small:
            small += 1
            assert set(re.findall(r"\b[2-9TJQK][CDHS]\b", reason.text)) == set(reason.cards)
            assert {card for wait in reason.waits for card in wait[:2]} == set(reason.cards)
            assert all(is_lost(reshuffled(position, reason.cards, rng)) for _ in range(20))
    assert small > len(lost) / 2 > 3


@both_gatherings
def test_cores_of_endgames_in_either_pass_lose_under_brute_force(rules):
    rng = Random(6)
    passes = set()
    for _ in range(30):
        position = wander(cats_endgame(rng, rules, 15, rng.randint(0, 1)), rng, rng.choice([0, 8]))
        if is_lost(position):
            core = cats_reason(position, Limits()).cards
            if truth := brute_force(reshuffled(position, core, rng), 1000):
                assert truth.best_home < 52
                passes.add(position.second_pass)
    assert passes == {False, True}


def test_a_jam_within_one_pile():
    reason = cats_reason(table("KC QH KH JH QS KS", "KD"), Limits())
    assert reason.cards == ("QH", "KH", "JH", "QS", "KS")
    assert "the uppermost KS needs QS" in reason.text
    assert "However the piles are gathered, QH is still in the waste, waiting for JH, when KH" in reason.text
    assert {Wait("QS", "KS", "cover"), Wait("KS", "QS", "home")} <= set(reason.waits)


def test_a_stock_card_with_no_pile_to_go_to():
    reason = cats_reason(table("QS TS KS", stock="KH JS"), Limits())
    assert reason.cards == ("QS", "TS", "KS", "JS")
    assert "Wherever JS is laid" in reason.text


def test_a_jam_that_has_happened():
    position = Cats(waste=("QH", "KS", "KH"), foundations=(13, 13, 11, 12), second_pass=True)
    assert "KH lies on QH in the waste" in cats_reason(position, Limits()).text


def test_with_no_nodes_to_spend_the_core_is_every_card():
    position = next(filter(is_lost, (careless(seed, CATS_RULES[0], 20, 1) for seed in range(20))))
    reason = cats_reason(position, Limits(nodes=1))
    assert (len(reason.cards), reason.waits) == (52 - position.home, ())
