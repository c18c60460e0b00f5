"""The Cats search and best score, against no pruning, the search without its rules, and known answers."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from cats_support import careless, from_row, on_the_edge, table
from support import CATS_RULES, cats_endgame, known, swap_suits, unpruned, wander

from solver._native.cats.dfs import CatsSearch
from solver.engine.cats.score import best_score
from solver.engine.decide import decide, encode, open_decider
from solver.engine.limits import Limits, Run, Technique
from solver.engine.result import Stop, Verdict
from solver.errors import InputError
from solver.games import Cats

both_gatherings = pytest.mark.parametrize("rules", CATS_RULES, ids=lambda rules: rules.gather)
LIMITS = Limits()


@both_gatherings
def test_endgames_agree_with_the_search_with_no_pruning(rules):
    rng = Random(1)
    met = Counter()
    for _ in range(70):
        position = wander(
            cats_endgame(rng, rules, rng.randint(7, 13), rng.randint(0, 2)), rng, rng.choice([0, 0, 6])
        )
        if truth := unpruned(position, 1000):
            verdict = Verdict.WINNABLE if truth.best_home == 52 else Verdict.UNWINNABLE
            score = best_score(position, LIMITS)
            assert (score.verdict, score.home, score.optimal) == (verdict, truth.best_home, True), position
            for techniques in Technique.ALL, Technique(0):
                assert decide(position, LIMITS, techniques).verdict is verdict, position
            met[verdict, position.second_pass] += 1
    assert len(met) == 4, met


@both_gatherings
def test_jumps_and_conflicts_keep_the_best_score(rules):
    """The plain search has the easier game alone. Proving a score takes far more conflicts than a verdict."""
    deep = 0
    for seed in range(120):
        position = careless(seed, rules, left=8 + seed % 8, slips=0.3)
        result = best_score(position, LIMITS)
        plain = CatsSearch(encode(position), Technique.LADDER)
        plain.settle_for(result.home + 1)
        verdict = Run(Limits(nodes=40_000)).drive(plain)
        assert verdict is not Verdict.WINNABLE or result.home == 52, seed
        deep += verdict is Verdict.UNWINNABLE and plain.nodes > 200
    assert deep >= 10


@both_gatherings
def test_a_winnable_position_has_a_move_that_keeps_it_so(rules):
    """Each win is replayed by the referee, so a contradiction here is a wrong "unwinnable"."""
    met = set()
    for seed in range(60):
        position = careless(seed, rules, left=36, slips=0.7)
        verdicts = {decide(position.play(move), LIMITS).verdict for move in position.legal_moves()}
        assert (decide(position, LIMITS).verdict is Verdict.WINNABLE) == (Verdict.WINNABLE in verdicts), seed
        met |= verdicts
    assert met == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@both_gatherings
@pytest.mark.parametrize("off", list(Technique), ids=lambda technique: technique.name)
def test_each_technique_can_be_switched_off(rules, off):
    verdicts = set()
    for seed in range(12):
        position = on_the_edge(seed, rules, left=4 if off is Technique.LADDER else 12)
        verdicts.add(verdict := decide(position, LIMITS).verdict)
        assert decide(position, LIMITS, Technique.ALL & ~off).verdict is verdict, seed
    assert verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}


@both_gatherings
def test_names_of_suits_and_piles_do_not_matter(rules):
    rng = Random(2)
    for seed in range(60):
        position = careless(seed, rules, left=rng.randint(20, 40), slips=0.4)
        renamed = swap_suits(position, "".join(rng.sample("CDHS", 4)))
        renamed = replace(renamed, piles=tuple(rng.sample(renamed.piles, 4)))
        one, other = best_score(position, LIMITS), best_score(renamed, LIMITS)
        assert (one.verdict, one.home, one.optimal) == (other.verdict, other.home, True), seed


@both_gatherings
def test_fresh_deals_are_won_in_few_nodes_and_the_same_way_twice(rules):
    results = [decide(Cats.from_seed(seed, rules), LIMITS) for seed in range(1, 301)]
    assert {result.verdict for result in results} == {Verdict.WINNABLE}
    assert sum(result.nodes for result in results) < 300 * 500
    hardest = max(results, key=lambda result: result.nodes)
    again = decide(hardest.position, LIMITS)
    assert (again.moves, again.nodes) == (hardest.moves, hardest.nodes)


def test_known_positions():
    for row in known("cats-positions.tsv"):
        assert decide(from_row(row), Limits(nodes=100_000)).verdict == row["verdict"], row["id"]


def test_aiming_at_one_position_after_another():
    root = careless(7, CATS_RULES[0], left=30)
    decider, rng, verdicts = open_decider(root), Random(3), set()
    for _ in range(60):
        position = wander(root, rng, rng.randint(1, 14))
        verdicts.add(verdict := decider.decide(Run(LIMITS), position).verdict)
        assert verdict is decide(position, LIMITS).verdict
    assert verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}


def test_a_top_goes_home_before_it_is_covered_and_nothing_is_gathered_needlessly():
    assert decide(table("KH QH", stock="KS"), LIMITS).moves == ("QH-f", "KH-f", "KS-f")


def test_a_buried_waste_card_stays_buried_though_it_could_go_home():
    position = Cats(waste=("QH", "KH"), stock=("KS",), foundations=(13, 13, 11, 12), second_pass=True)
    result = best_score(position, LIMITS)
    assert (result.verdict, result.moves, result.home) == (Verdict.UNWINNABLE, ("KS-f",), 50)


def test_a_node_limit_leaves_a_legal_line_that_is_not_called_best():
    position = next(
        position
        for position in (careless(seed, CATS_RULES[0], left=28, slips=1) for seed in range(100))
        if decide(position, LIMITS).verdict is Verdict.UNWINNABLE
    )
    full = best_score(position, LIMITS)
    homes = []
    for nodes in range(1, full.nodes, full.nodes // 20):
        cut = best_score(position, Limits(nodes=nodes))
        assert (cut.optimal, cut.stopped) == (False, Stop.NODES)
        assert position.play(*cut.moves).home == cut.home
        homes.append(cut.home)
    assert homes == sorted(homes)
    assert homes[0] < homes[-1] <= full.home


def test_a_memory_limit_never_gives_a_wrong_verdict():
    stops = set()
    for seed in range(40):
        position = careless(seed, CATS_RULES[0], left=28, slips=0.5)
        cramped = decide(position, Limits(memory=0.001))
        stops.add(cramped.stopped)
        assert cramped.verdict is (Verdict.UNDECIDED if cramped.stopped else decide(position, LIMITS).verdict)
    assert stops == {Stop.MEMORY, None}


def test_ctrl_c_gives_the_best_so_far():
    def interrupt(nodes, seconds):
        raise KeyboardInterrupt

    positions = (careless(seed, CATS_RULES[0], left=30, slips=1) for seed in range(100))
    position = next(position for position in positions if best_score(position, LIMITS).nodes > 10_000)
    result = best_score(position, Limits(progress=interrupt))
    assert (result.stopped, result.optimal) == (Stop.INTERRUPT, False)
    assert position.play(*result.moves).home == result.home > position.home


def test_unknown_cards_are_refused():
    with pytest.raises(InputError, match="unknown"):
        best_score(Cats(stock=("??",) * 48), LIMITS)
