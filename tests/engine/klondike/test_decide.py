"""The Klondike win search, against brute force, against itself with pruning off, and on known traps."""

import random
from dataclasses import replace
from itertools import accumulate, pairwise

import pytest
from support import (
    HOUSE_RULES,
    KLONDIKE_RULES,
    brute_force,
    klondike_endgame,
    known,
    own_known,
    swap_suits,
    unpruned,
    wander,
)

from solver._native.klondike.decide.dfs import KlondikeSearch
from solver.engine.decide import decide, encode, open_decider
from solver.engine.limits import Limits, Run, Technique
from solver.engine.result import Stop, Verdict
from solver.formats import read_position
from solver.games import Klondike, KlondikeRules

WON, LOST, UNDECIDED = Verdict.WINNABLE, Verdict.UNWINNABLE, Verdict.UNDECIDED
# Without restarts there is no first dive, so the ladder is asked about even the smallest position.
LADDER_FIRST = Technique.ALL & ~Technique.RESTARTS
UNPRUNED = Technique.TABLE | Technique.ORDERING
RULES = KLONDIKE_RULES[::3] + [replace(rules, runs="any") for rules in HOUSE_RULES[::2]]


def verdict(position, techniques=Technique.ALL, nodes=None):
    return decide(position, Limits(nodes=nodes), techniques).verdict


def pinned_verdict(position, nodes=None):
    search = KlondikeSearch(encode(position), LADDER_FIRST)
    search.use_pins()
    return Run(Limits()).drive(search, nodes)


def searched(position, nodes=None):
    """The usual search's verdict, and the search, which can say what it needed."""
    search = KlondikeSearch(encode(position), Technique.ALL)
    return Run(Limits()).drive(search, nodes), search


def half_played(rng, rules):
    """A position some way along a win, and then a few careless moves off it."""
    while not (result := decide(Klondike.from_seed(rng.randrange(10**9), rules), Limits(nodes=1000))).moves:
        pass
    position = result.position.play(*result.moves[: int(len(result.moves) * rng.uniform(0.2, 0.7))])
    return wander(position, rng, rng.randint(0, 25))


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_brute_force_confirms_losses_of_small_endgames(rules):
    rng = random.Random(str(rules))
    losses = 0
    while losses < 4:
        # A win needs no second opinion: the referee has replayed it.
        position = klondike_endgame(rng, rules, rng.randint(16, 44))
        result = decide(position, Limits())
        assert verdict(position, LADDER_FIRST) is result.verdict
        if result.verdict is LOST and (truth := unpruned(position, 3000)):
            assert truth.shortest is None, position
            losses += 1


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_pruning_changes_no_verdict(rules):
    rng = random.Random(str(rules))
    compared = 0
    for _ in range(15):
        position = half_played(rng, rules)
        techniques = [Technique.ALL, LADDER_FIRST, UNPRUNED, LADDER_FIRST & ~Technique.FORCED_MOVES]
        verdicts = [verdict(position, technique, 10_000) for technique in techniques]
        verdicts.append(pinned_verdict(position, 10_000))
        assert not {WON, LOST} <= set(verdicts), position
        compared += UNDECIDED not in verdicts
    assert compared >= 9


@pytest.mark.parametrize("off", list(Technique), ids=lambda technique: technique.name)
def test_each_technique_can_be_left_out(off):
    rng = random.Random(5)
    positions = [klondike_endgame(rng, rng.choice(RULES), 13) for _ in range(100)]
    expected = [verdict(position) for position in positions]
    assert set(expected) == {WON, LOST}
    assert [verdict(position, Technique.ALL & ~off) for position in positions] == expected


def assert_verdict(position, expected):
    found = verdict(position), verdict(position, LADDER_FIRST), pinned_verdict(position)
    assert found == (expected,) * 3, position


def test_our_edge_positions():
    rows = [row for row in own_known("edges") if row.position.rules.runs == "any"]
    assert len(rows) > 50
    for row in rows:
        assert_verdict(row.position, LOST if row.shortest is None else WON)


def test_known_edge_positions():
    for row in known("klondike-edges.jsonl"):
        assert_verdict(read_position(row["position"]), Verdict(row["verdict"]))


@pytest.mark.parametrize(
    ("rules", "seed", "expected"),
    [
        (KlondikeRules(3), 229323, LOST),
        (KlondikeRules(3), 3005803, LOST),
        (KlondikeRules(1), 7743995, WON),
        (KlondikeRules(1), 7770116, LOST),
        (KlondikeRules(3, worry_back=False), 7704433, WON),
    ],
    ids=str,
)
def test_pins_settle_deals_with_many_false_hopes(rules, seed, expected):
    # The verdicts are those of a search without cases on pins, which took about a million nodes or more.
    found, search = searched(Klondike.from_seed(seed, rules), nodes=30_000)
    assert (found, search.uses_pins) == (expected, True)


@pytest.mark.parametrize("seed", [999, 1727])
def test_a_win_on_the_ladder_is_not_taken_for_a_real_one(seed):
    # Within so few nodes, only a false hope brings in the pins.
    found, search = searched(Klondike.from_seed(seed), nodes=2900)
    assert (found, search.uses_pins) == (LOST, True)


@pytest.mark.parametrize(
    ("rules", "seed"),
    [(KlondikeRules(3), 143), (KlondikeRules(1), 229), (KlondikeRules(3, worry_back=False), 343)],
    ids=str,
)
def test_where_the_ladders_line_cannot_be_followed_every_move_is_tried(rules, seed):
    position = Klondike.from_seed(seed, rules)
    assert searched(position)[1].real_nodes > 10
    assert verdict(position) is WON


def test_an_easy_deal_needs_neither_pins_nor_the_real_search():
    found, search = searched(Klondike.from_seed(2))
    assert (found, search.uses_pins, search.real_nodes) == (WON, False, 0)


def test_spent_redeals_put_cards_out_of_reach():
    """At the start there is a redeal for each card of the talon, so every card can be had."""
    start = read_position(
        """
        game: klondike
        draw: 1
        redeals: 4
        worry back: no
        foundations: 5C 8D 6H 6S
        1: 8H
        2: (8S) 6C
        3: (7C) (8C) 9H
        4: (9D) (JD) (TC) KD
        5: (7S) (7H) (TD) (JC) QC
        6: (9C) (QD) (JS) (KS) (TS) JH
        7: (KC) KH
        stock: 9S
        waste: TH QS QH
        """
    )
    decider, verdicts = open_decider(start), set()
    for position in accumulate(["draw"] + 4 * ["recycle", *4 * ["draw"]], Klondike.play, initial=start):
        verdicts.add(found := decider.decide(Run(Limits()), position).verdict)
        assert found is verdict(position), position
    assert verdicts == {WON, LOST}


@pytest.mark.parametrize("draw", [3, 7])
def test_each_redeal_counts_up_to_one_for_each_card(draw):
    for seed in range(12):
        deals = [Klondike.from_seed(seed, KlondikeRules(draw, redeals)) for redeals in (6, 8, 23, 24, None)]
        verdicts = [verdict(deal) for deal in deals]
        assert (WON, LOST) not in pairwise(verdicts), seed
        assert UNDECIDED not in verdicts, seed
        assert verdicts[-2] is verdicts[-1]


@pytest.mark.parametrize("seed", [910, 2817, 4283, 5828, 8703])
def test_deals_that_need_worry_back(seed):
    assert decide(Klondike.from_seed(seed), Limits()).uses_worry_back
    assert verdict(Klondike.from_seed(seed, KlondikeRules(worry_back=False))) is LOST


def test_a_safe_card_in_the_stock_is_not_forced_home():
    """Taking the 9S first shifts the packets, and the TC never comes to the top."""
    position = read_position(
        """
        game: klondike
        worry back: no
        foundations: 9C JD KH 8S
        6: KS
        7: (TS) (JS) (KC) (QS) JC
        stock: KD TC QC QD
        waste: 9S
        """
    )
    assert verdict(position) is WON
    assert verdict(position.play("9S-f")) is LOST
    assert brute_force(position.play("9S-f")).shortest is None


def test_a_trip_home_that_borrows_a_space_is_not_put_off():
    position = read_position(
        """
        game: klondike
        worry back: no
        spaces: any
        foundations: 3C JD 6H 4S
        1: 6C
        2: (5S) 7H
        3: (KS) (JC) KC
        4: (7S) (7C) (8S) 6S
        5: (QS) (JH) (JS) (QC) KH
        6: (9S) (TH) (QD) (QH) (KD) TC
        7: (4C) (5C) (8H) (8C) (9H) (TS) 9C
        """
    )
    assert_verdict(position, WON)


@pytest.mark.parametrize("order", ["SDHC", "CHDS", "DCSH", "HSCD"])
def test_swapping_suits_changes_no_verdict(order):
    rng = random.Random(order)
    verdicts = set()
    for _ in range(30):
        position = Klondike.from_seed(rng.randrange(10**9), rng.choice(KLONDIKE_RULES))
        verdicts.add(found := verdict(position))
        assert verdict(swap_suits(position, order)) is found, position
    assert verdicts == {WON, LOST}


def test_easier_rules_lose_no_win():
    chain = [KlondikeRules(3, 1, False), KlondikeRules(3, 2), KlondikeRules(3, 7), KlondikeRules(3)]
    wins = losses = 0
    for seed in range(40):
        deal = Klondike.from_seed(seed)
        verdicts = [verdict(replace(deal, rules=rules), nodes=20_000) for rules in [*chain, KlondikeRules(1)]]
        assert (WON, LOST) not in pairwise(verdicts), seed
        wins += verdicts[0] is WON
        losses += verdicts[-2] is LOST
    assert min(wins, losses) > 3


@pytest.mark.parametrize("rules", RULES[::4], ids=str)
def test_shared_tables_give_the_verdicts_of_fresh_ones(rules):
    rng = random.Random(str(rules))
    for _ in range(3):
        position = half_played(rng, rules)
        decider = open_decider(position)
        for _ in range(40):
            assert decider.decide(Run(Limits()), position).verdict is verdict(position) is not UNDECIDED
            position = wander(position, rng, 1)


def test_a_search_refuses_a_position_of_another_deal():
    with pytest.raises(ValueError, match="does not follow"):
        open_decider(Klondike.from_seed(1)).decide(Run(Limits()), Klondike.from_seed(2))


@pytest.mark.parametrize(
    "change", [{"draw": 1}, {"worry_back": False}, {"spaces": "any"}, {"runs": "whole-or-top"}], ids=str
)
def test_a_search_refuses_its_deal_under_other_rules(change):
    deal = Klondike.from_seed(1373, KlondikeRules(runs="whole"))
    with pytest.raises(ValueError, match="does not follow"):
        open_decider(deal).decide(Run(Limits()), replace(deal, rules=replace(deal.rules, **change)))


def test_a_search_that_is_cut_short_stores_no_loss():
    decider = open_decider(Klondike.from_seed(989))
    cuts = 0
    while (result := decider.decide(Run(Limits()), nodes=500 + 20 * cuts)).verdict is UNDECIDED:
        assert result.stopped is Stop.NODES
        cuts += 1
    assert cuts > 5
    assert result.verdict is WON


def test_the_same_deal_gives_the_same_line_and_nodes():
    first, second = (decide(Klondike.from_seed(989), Limits()) for _ in range(2))
    assert (first.moves, first.nodes) == (second.moves, second.nodes)


@pytest.mark.parametrize("draw", [1, 3])
def test_lines_have_no_idle_moves(draw):
    for seed in range(40):
        result = decide(Klondike.from_seed(seed, KlondikeRules(draw)), Limits())
        positions = list(accumulate(result.moves, Klondike.play, initial=result.position))
        assert len({replace(position, redeals_used=0) for position in positions}) == len(positions), seed
        for (move, following), (before, after) in zip(
            pairwise(result.moves), pairwise(positions), strict=False
        ):
            moved_twice = "-" in move and move[:2] == following[:2]
            assert not moved_twice or before.face_down != after.face_down, seed


def rules_of(row):
    redeals = None if row["redeals"] == "unlimited" else int(row["redeals"])
    return KlondikeRules(int(row["draw"]), redeals, row["worry_back"] == "yes")


def test_known_endgames():
    for row in known("klondike-endgames.jsonl"):
        position = replace(read_position(row["position"]), rules=rules_of(row))
        for techniques in (Technique.ALL, LADDER_FIRST):
            assert verdict(position, techniques) is (WON if row["best_home"] == 52 else LOST), row


@pytest.mark.parametrize("draw", [1, 3])
def test_known_deals(draw):
    for row in known(f"klondike-draw{draw}.tsv")[:500]:
        found = verdict(Klondike.from_seed(int(row["seed"]), KlondikeRules(draw)))
        assert found is not UNDECIDED
        assert row["verdict"] in (found, UNDECIDED), row


def test_known_deals_under_other_rules():
    for row in known("klondike-variants.tsv")[::3]:
        assert verdict(Klondike.from_seed(int(row["seed"]), rules_of(row))) == row["verdict"], row
