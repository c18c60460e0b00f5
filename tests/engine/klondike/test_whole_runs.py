"""The search under whole runs, against the search with no pruning and against itself."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from support import HOUSE_RULES, ever_in_view, own_known, swap_suits, unpruned, wander

from solver.engine.decide import decide, open_decider
from solver.engine.klondike.scout import Looker
from solver.engine.limits import Limits, Run, Technique
from solver.engine.result import Verdict
from solver.games import Klondike, KlondikeRules

WON, LOST, UNDECIDED = Verdict.WINNABLE, Verdict.UNWINNABLE, Verdict.UNDECIDED
RUNS = ("whole", "whole-or-top")
WHOLE_RULES = [rules for rules in HOUSE_RULES if rules.runs in RUNS]
STEPS_ALONE = Technique.ALL & ~Technique.LADDER
NO_DIVES = Technique.ALL & ~Technique.RESTARTS


def verdict(position, techniques=Technique.ALL, nodes=None):
    return decide(position, Limits(nodes=nodes), techniques).verdict


def with_runs(position, runs):
    return replace(position, rules=replace(position.rules, runs=runs))


def near_the_edge(rng, rules):
    """Positions some way along a win, then careless moves off it. After a loss, the walk goes back."""
    while not (result := decide(Klondike.from_seed(rng.randrange(10**9), rules), Limits(nodes=3000))).moves:
        pass
    position = result.position.play(*result.moves[: int(len(result.moves) * rng.uniform(0.1, 0.5))])
    decider = open_decider(position)
    for _ in range(12):
        after = wander(position, rng, rng.randint(1, 8))
        found = decider.decide(Run(Limits()), after, 3000).verdict
        yield after, found
        position = after if found is WON else position


@pytest.mark.parametrize("runs", RUNS)
def test_edge_positions_get_the_verdict_of_the_search_with_no_pruning(runs):
    lost_by_the_rule = 0
    for row in own_known("edges"):
        position = with_runs(row.position, runs)
        if row.position.rules.runs == runs or "splitting a run" in row.needs:
            truth = row if position == row.position else unpruned(position)
            for techniques in (Technique.ALL, NO_DIVES, STEPS_ALONE):
                assert verdict(position, techniques) is (WON if truth.shortest else LOST), position
            lost_by_the_rule += not truth.shortest and verdict(with_runs(position, "any")) is WON
    assert lost_by_the_rule >= 10


@pytest.mark.parametrize("rules", WHOLE_RULES, ids=repr)
def test_neither_pins_nor_shared_tables_change_a_verdict(rules):
    rng = random.Random(repr(rules))
    compared = set()
    for _ in range(3):
        for position, found in near_the_edge(rng, rules):
            others = {verdict(position, techniques, 3000) for techniques in (STEPS_ALONE, NO_DIVES)}
            assert not {WON, LOST} <= {found, *others}, position
            compared |= {found} & others
    assert WON in compared


@pytest.mark.parametrize("runs", RUNS)
def test_a_card_is_brought_into_view_just_if_some_line_shows_it(runs):
    answers = []
    for row in own_known("edges"):
        position = with_runs(row.position, runs)
        if not row.shortest and (shown := ever_in_view(position, 2000)):
            columns = zip(position.columns, position.face_down, strict=True)
            for card in (*position.stock, *(card for column, down in columns for card in column[:down])):
                answers.append(Looker(position, [card]).decide(Run(Limits())).verdict)
                assert answers[-1] is (WON if card in shown else LOST), (position, card)
    assert min(answers.count(WON), answers.count(LOST)) > 100


def test_easier_rules_and_other_suits_lose_no_win():
    found = set()
    for seed in range(60):
        deal = Klondike.from_seed(seed, KlondikeRules(runs="whole"))
        verdicts = [verdict(with_runs(deal, runs)) for runs in (*RUNS, "any")]
        assert (WON, LOST) not in pairwise(verdicts), seed
        assert verdict(swap_suits(deal, "HSCD")) is verdicts[0], seed
        found.update(verdicts)
    assert found == {WON, LOST}


def test_a_deal_with_many_false_hopes_is_lost():
    deal = Klondike.from_seed(37394)
    assert [verdict(with_runs(deal, runs), nodes=5000) for runs in ("any", "whole")] == [WON, LOST]


@pytest.mark.parametrize("seed", [21704, 23566])
def test_where_top_cards_raise_false_hopes_a_win_that_moves_none_is_found(seed):
    assert verdict(Klondike.from_seed(seed, KlondikeRules(runs="whole-or-top")), nodes=20_000) is WON


def test_a_deal_that_is_won_only_by_splitting_a_run():
    deal = Klondike.from_seed(121)
    assert [verdict(with_runs(deal, runs)) for runs in ("any", "whole")] == [WON, LOST]


def test_a_search_that_is_cut_short_stores_no_loss():
    decider = open_decider(Klondike.from_seed(33, KlondikeRules(runs="whole")))
    cuts = 0
    while (found := decider.decide(Run(Limits()), nodes=50 + 20 * cuts).verdict) is UNDECIDED:
        cuts += 1
    assert cuts > 3
    assert found is WON
