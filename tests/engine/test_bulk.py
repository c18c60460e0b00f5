"""The bulk path gives what `decide` gives, promptly."""

import random
import threading
from dataclasses import replace
from itertools import chain

import pytest
from support import CATS_RULES, HOUSE_RULES, own_known

from solver._native.bulk.block import Block
from solver._native.core.search import Stop as NativeStop
from solver._native.klondike.decide.dfs import KlondikeSearch
from solver.engine import bulk
from solver.engine.bulk import decide_decks, decide_positions, decide_seeds
from solver.engine.codec import pack
from solver.engine.decide import decide, encode
from solver.engine.limits import Limits, Technique
from solver.engine.result import Stop, Verdict
from solver.errors import InputError
from solver.games import GAMES, Klondike, KlondikeRules, seeded
from solver.games.cards import DECK, shuffled

STANDARD = KlondikeRules()
SLOW = 207801  # Over 100,000 nodes.


def flat(lists):
    return list(chain.from_iterable(lists))


def gist(result):
    return result.verdict, result.nodes, result.stopped, result.moves


@pytest.mark.parametrize("rules", [STANDARD, *HOUSE_RULES[::3], *HOUSE_RULES[1::6], *CATS_RULES], ids=repr)
def test_seeds_decks_and_positions_give_the_results_of_decide(rules):
    rng = random.Random(repr(rules))
    seeds = [0, 2**32 - 1, 2**32, 2**64 - 1, 2**64, *(rng.getrandbits(bits) for bits in range(4, 70, 6))]
    limits = Limits(nodes=3000)
    positions = [seeded(seed, rules) for seed in seeds]
    expected = [gist(decide(position, limits)) for position in positions]
    assert sum(stopped is None for _, _, stopped, _ in expected) >= 5
    decks = [shuffled(GAMES[rules.game].deck, seed) for seed in seeds]
    for decisions in (
        decide_seeds(seeds, rules, limits, lines=True),
        decide_decks(decks, rules, limits, lines=True),
        decide_positions(positions, limits, lines=True),
    ):
        assert [gist(d.result(p)) for d, p in zip(flat(decisions), positions, strict=True)] == expected
    plain = flat(decide_seeds(seeds, rules, limits))
    assert [(d.verdict, d.nodes, d.stopped, d.line) for d in plain] == [(*e[:3], b"") for e in expected]


def test_positions_of_mixed_games_and_rules_get_their_known_verdicts():
    rows = own_known("edges") + own_known("cats")
    decisions = flat(decide_positions([row.position for row in rows], Limits()))
    assert [d.verdict for d in decisions] == ["winnable" if row.shortest else "unwinnable" for row in rows]


def test_pauses_and_blocks_change_no_search(monkeypatch):
    whole = flat(decide_seeds(range(980, 1000), STANDARD, Limits()))
    monkeypatch.setattr(bulk, "_SECONDS", 0)
    monkeypatch.setattr(bulk, "_BLOCK", 7)
    lists = list(decide_seeds(range(980, 1000), STANDARD, Limits()))
    assert [] in lists
    assert {d.verdict for d in whole} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
    assert [d[:2] for d in flat(lists)] == [d[:2] for d in whole]


def test_a_slow_deal_holds_back_no_finished_one_and_can_be_cancelled():
    cancel, decisions = threading.Event(), []
    for finished in decide_seeds([1, 2, SLOW, 4], STANDARD, Limits(cancel=cancel)):
        decisions += finished
        if len(decisions) == 2:
            cancel.set()
    assert [d.stopped for d in decisions] == [None, None, Stop.CANCELLED, Stop.CANCELLED]


@pytest.mark.parametrize(
    ("limits", "stop"),
    [(Limits(time=1e-6), Stop.TIME), (Limits(memory=0.3), Stop.MEMORY), (Limits(nodes=5000), Stop.NODES)],
)
def test_a_limit_ends_one_deal_and_the_rest_go_on(limits, stop):
    decisions = flat(decide_seeds([1, SLOW, 3], STANDARD, limits))
    assert [d.verdict for d in decisions] == [Verdict.WINNABLE, Verdict.UNDECIDED, Verdict.UNWINNABLE]
    assert [d.stopped for d in decisions] == [None, stop, None]


def test_ctrl_c_in_a_search_is_raised():
    def press(nodes, seconds):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        flat(decide_seeds([SLOW], STANDARD, Limits(progress=press)))


def test_a_win_that_breaks_the_rules_is_a_fault():
    """This search splits runs whatever the rules say."""
    row = next(
        r for r in own_known("edges") if "splitting a run" in r.needs and r.position.rules.runs == "any"
    )
    strict = encode(replace(row.position, rules=replace(row.position.rules, runs="whole")))
    block = Block(KlondikeSearch(strict, Technique.ALL), strict, pack(DECK), [strict], 10**6, 10**8, False)
    assert [finished[1] for finished in block.run(lambda: True, 60)] == [NativeStop.FAULT]


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        (lambda: decide_seeds([-1], STANDARD, Limits()), "seed"),
        (lambda: decide_seeds([True], STANDARD, Limits()), "seed"),
        (lambda: decide_decks([["AS", *DECK[1:]]], STANDARD, Limits()), "AS appears twice"),
        (lambda: decide_decks([[*DECK, "AS"]], STANDARD, Limits()), "not 53"),
        (lambda: decide_positions([Klondike.from_seed(1).as_seen()], Limits()), "unknown"),
    ],
)
def test_a_bad_deal_is_refused(deals, cause):
    with pytest.raises(InputError, match=cause):
        flat(deals())
