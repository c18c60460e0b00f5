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


TRAPS = {
    "a spare is called in that a later pull makes needless": [989],
    "spares above a pulled card stay away": [21, 43],
    "taking spares exposes the last tracked card": [28, 194],
    "a taken spare is a spare again on the rung below": [250, 273],
    "a visited position is not a lost one": [12, 19],
}


@pytest.mark.parametrize("techniques", [Technique.ALL, LADDER_FIRST], ids=["dives", "ladder"])
@pytest.mark.parametrize("trap", TRAPS)
def test_deals_that_unsound_pruning_loses_are_won(trap, techniques):
    assert {verdict(Klondike.from_seed(seed), techniques) for seed in TRAPS[trap]} == {WON}


# Each of these deals is called lost if the search is changed as its key says.
BROKEN_RULES = {
    "no line turns past a safe card, at any draw": (KlondikeRules(3), [2, 200]),
    "no line stops short of a safe card": (KlondikeRules(1, 1), [5, 6]),
    "a rung tries one minimal set": (KlondikeRules(3), [7, 23]),
    "a loss holds whichever spares are out": (KlondikeRules(1, 1), [7, 23]),
    "a loss holds whichever cards are locked": (KlondikeRules(3, 1), [842, 992]),
    "a card is locked though its child can cross": (KlondikeRules(3, 1), [9, 11]),
    "a card is locked though nothing must lie on it": (KlondikeRules(3, 1), [11, 35]),
    "a parent is held though its twin would do": (KlondikeRules(3, 2), [221, 1091]),
    "a fit never gives the last space to a card": (KlondikeRules(5, spaces="any"), [1, 2]),
    "a move is never to blame for its loss": (KlondikeRules(3), [2, 4]),
    "only the last move's blame is kept": (KlondikeRules(3, 2), [7, 30]),
    "a refused move needs no blame": (KlondikeRules(1, 0), [2]),
    "a refusal by a lock needs no blame": (KlondikeRules(3, 2), [121, 221]),
    "a refused set of spares needs no blame": (KlondikeRules(1, 1), [106, 115]),
    "a card is not to blame for the spares that it needs": (KlondikeRules(3, 1), [7]),
    "guessed blame is never needed": (KlondikeRules(3, 2), [7, 33]),
    "a ghost gives no place": (KlondikeRules(3, 1), [964, 970]),
    "a spare is as good as a ghost": (KlondikeRules(3), [582]),
    "a talon card that is not to blame shifts no packet": (KlondikeRules(3), [5]),
    "a pass that can be repeated is as the last": (KlondikeRules(3, 1), [52, 89]),
    "turning past a card does no harm": (KlondikeRules(1, 1), [5, 28]),
    "turning to the last card does no harm": (KlondikeRules(5, spaces="any"), [286]),
    "a recycle does no harm": (KlondikeRules(3, 1), [587, 1452]),
}


@pytest.mark.parametrize("broken", BROKEN_RULES)
def test_deals_that_a_broken_rule_loses_are_won(broken):
    rules, seeds = BROKEN_RULES[broken]
    for seed in seeds:
        position = Klondike.from_seed(seed, rules)
        assert (pinned_verdict(position), verdict(position)) == (WON, WON)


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


@pytest.mark.parametrize(("seed", "expected"), [(9689, WON), (114290, LOST), (118420, LOST), (128613, LOST)])
def test_locks_and_remembered_spares_settle_hard_deals(seed, expected):
    # Without them, each of these takes over 400,000 nodes.
    assert verdict(Klondike.from_seed(seed), nodes=60_000) is expected


def test_a_win_on_the_ladder_is_not_taken_for_a_real_one():
    assert verdict(Klondike.from_seed(999)) is LOST


@pytest.mark.parametrize("draw", [3, 7])
def test_each_redeal_counts_up_to_one_for_each_card(draw):
    for seed in range(12):
        deals = [Klondike.from_seed(seed, KlondikeRules(draw, redeals)) for redeals in (6, 8, 23, 24, None)]
        verdicts = [verdict(deal, nodes=20_000) for deal in deals]
        assert (WON, LOST) not in pairwise(verdicts), seed
        assert verdicts[-2] is verdicts[-1]


@pytest.mark.parametrize("seed", [910, 2817, 4283, 5828, 8703])
def test_deals_that_need_worry_back(seed):
    assert decide(Klondike.from_seed(seed), Limits()).uses_worry_back
    assert verdict(Klondike.from_seed(seed, KlondikeRules(worry_back=False))) is LOST


def test_the_rungs_with_real_foundations_lose_no_win():
    # These are won only after the ladder's hopes have failed often enough to bring those rungs in.
    for seed in (158, 461, 846):
        result = decide(Klondike.from_seed(seed, KlondikeRules(worry_back=False)), Limits())
        assert result.verdict is WON
        assert not result.uses_worry_back


def test_the_rungs_let_spares_come_back_from_home():
    assert pinned_verdict(Klondike.from_seed(229)) is WON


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
    for _ in range(30):
        position = Klondike.from_seed(rng.randrange(10**9), rng.choice(KLONDIKE_RULES))
        both = {verdict(position, nodes=20_000), verdict(swap_suits(position, order), nodes=20_000)}
        assert both != {WON, LOST}, position


def test_easier_rules_lose_no_win():
    chain = [KlondikeRules(3, 1, False), KlondikeRules(3, 2), KlondikeRules(3, 7), KlondikeRules(3)]
    wins = 0
    for seed in range(40):
        deal = Klondike.from_seed(seed)
        verdicts = [verdict(replace(deal, rules=rules), nodes=20_000) for rules in [*chain, KlondikeRules(1)]]
        assert (WON, LOST) not in pairwise(verdicts), seed
        wins += verdicts[0] is WON
    assert wins > 5


@pytest.mark.parametrize("rules", RULES[::4], ids=str)
def test_shared_tables_give_the_verdicts_of_fresh_ones(rules):
    rng = random.Random(str(rules))
    for _ in range(3):
        position = half_played(rng, rules)
        decider = open_decider(position)
        for _ in range(40):
            assert decider.decide(Run(Limits()), position).verdict is verdict(position)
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
