"""The reasons for Klondike losses are claims about many deals, so they are tried on many."""

import re
from itertools import chain
from random import Random

import pytest
from support import HOUSE_RULES, KLONDIKE_RULES, ever_in_view, klondike_endgame, own_known, unpruned

from benchmarks.analyze_shares import reshuffled
from solver.analysis.klondike.core import LARGEST_CORE, find_core, find_reach
from solver.analysis.klondike.obstacles import Scene, obstacle
from solver.analysis.klondike.reason import explain
from solver.engine.decide import decide
from solver.engine.klondike.easier import Core, EasierGame, card_set
from solver.engine.limits import Limits, Run
from solver.engine.result import Verdict
from solver.formats import read_position
from solver.games import Klondike, KlondikeRules
from solver.games.cards import RANK, is_red

QUICK = Limits(nodes=30_000)
RULES = KLONDIKE_RULES[::3] + HOUSE_RULES


def cards_left(position):
    return [card for pile in (*position.columns, position.stock, position.waste) for card in pile]


def reason_for(position, effort=1.0):
    core = find_core(position, Run(Limits()), effort)
    return core and explain(position, core)


def wins(rules, seeds):
    results = (decide(Klondike.from_seed(seed, rules), QUICK) for seed in seeds)
    return (result for result in results if result.verdict is Verdict.WINNABLE)


def check_facts(position, reason):
    """Read the text back, and look at the board."""
    columns = position.columns
    for card, number in re.findall(r"(\w\w) \(column (\d)\)", reason.text):
        assert card in columns[int(number) - 1]
    for card, number in re.findall(r"(\w\w) \(stock card (\d+)\)", reason.text):
        assert position.stock[int(number) - 1] == card
    for sentence in reason.text.split("."):
        subject = re.search(r"(\w\w) \([^)]*\)[^(]* needs", sentence)
        for cards, cover in re.findall(r"((?:\w\w, )*(?:\w\w and )?\w\w) lies? under (\w\w)", sentence):
            cover = subject[1] if cover == "it" else cover
            (column,) = [column for column in columns if cover in column]
            assert cards[-2:] in column[: column.index(cover)]
            assert {cover, cards[-2:]} <= set(reason.cards)
    for card, colour in re.findall(r"(\w\w) \([^)]*\) needs a (red|black)", reason.text):
        assert is_red(card) == (colour == "black")
    for card, before in re.findall(r"(\w\w) \([^)]*\) needs [a-z ]+,? or (\w\w) home first", reason.text):
        assert card[1] == before[1]
        assert RANK[before] < RANK[card]


def test_a_card_over_both_parents_and_a_lower_card_is_the_whole_reason():
    reason = reason_for(Klondike.from_seed(56))
    assert reason.cards == ("QD", "QH", "7S", "JS")
    assert reason.blocking == ("JS",)
    assert reason.text.splitlines() == [
        "JS can never move, so QH, 7S and QD stay buried. "
        "JS (column 7) needs a red queen or 7S home first, but QD, QH and 7S lie under it.",
        "These 4 cards lose the game, however the others lie:",
        "- column 7, top card last: QH 7S QD JS",
        "Why:",
        "- JS (column 7) needs a red queen, or 7S home first, but QD, QH and 7S lie under it.",
    ]


@pytest.mark.parametrize(
    ("seed", "words"),
    [
        (
            3,
            "QD and 2H can never move, so AH, KS, 3C and 3S stay buried. 2H (column 7) needs a black",
        ),
        (36, "TD (stock card 4) or TH (stock card 11) would in turn need a black jack"),
        (39, "never brings JS (stock card 1) to the top of the waste"),
        (60, "5S (column 7), which has to move first, takes up a red six"),
        (209, "Only 1 column can be emptied"),
        (665, "JD has to stay on the table"),
        (1004, "one of 2 dead ends"),
        (1044, "If 5C (column 7) moved, 4H would have no place"),
    ],
)
def test_each_kind_of_obstacle_is_told_and_survives_reshuffling(seed, words):
    position = Klondike.from_seed(seed)
    reason = reason_for(position)
    assert words in reason.text
    assert len(reason.cards) <= LARGEST_CORE
    check_facts(position, reason)
    rng = Random(seed)
    verdicts = [decide(reshuffled(position, reason.cards, rng), QUICK).verdict for _ in range(4)]
    assert Verdict.WINNABLE not in verdicts
    assert Verdict.UNWINNABLE in verdicts


def test_the_cores_of_endgames_lose_with_no_pruning_however_the_rest_lie():
    rng = Random(1)
    spaces = []
    for position in [row.position for row in own_known("edges") if row.best_home < 52][::4]:
        if reason := reason_for(position, 0.01):
            check_facts(position, reason)
            for other in filter(None, (reshuffled(position, reason.cards, rng) for _ in range(6))):
                if truth := unpruned(other, 10_000):
                    assert truth.shortest is None
                    spaces.append(position.rules.spaces)
    assert spaces.count("king") > 20
    assert spaces.count("any") > 3


def easier_verdicts(position, rng):
    game = EasierGame(position, Run(Limits()))
    cards, talon = cards_left(position), position.waste + position.stock
    for share, depth in (1, 24), (1, 6), (0.9, rng.choice([0, 24])):
        core = Core(
            card_set(c for c in cards if rng.random() < share), card_set(talon[:depth]), rng.random() < 0.5
        )
        yield game.decide(core, 1000)


def assert_not_lost(positions, rng):
    verdicts = [verdict for position in positions for verdict in easier_verdicts(position, rng)]
    assert Verdict.UNWINNABLE not in verdicts
    assert verdicts.count(Verdict.WINNABLE) > len(verdicts) / 2


def test_the_easier_game_loses_no_win_on_the_edge():
    rng = Random(2)
    edges = [row.position for row in own_known("edges") if row.best_home == 52]
    assert {position.rules.spaces for position in edges} == {"king", "any"}
    assert_not_lost(edges, rng)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_easier_game_is_never_lost_along_a_real_win(rules):
    rng = Random(str(rules))
    endgames = (decide(klondike_endgame(rng, rules, 24), QUICK) for _ in range(100))  # For harsh rules.
    win = next(result for result in chain(wins(rules, range(1, 20)), endgames) if result.moves)
    assert_not_lost([win.position.play(*win.moves[:played]) for played in range(0, len(win.moves), 20)], rng)


def test_with_any_card_on_a_space_a_deadlock_needs_every_column():
    stuck = read_position(
        "game: klondike\nspaces: any\nworry back: no\nfoundations: 2C KD KH KS\n"
        "1: 4C\n2: (3C) 5C\n3: (6C) 7C\n4: (8C) 9C\n5: (TC) JC\n6: QC\n7: KC"
    )
    reason = reason_for(stuck)
    assert len(reason.cards) == 8  # 3C, and a card to fill each column.
    check_facts(stuck, reason)
    every, nothing = frozenset(cards_left(stuck)), frozenset()
    assert obstacle(Scene(stuck, every, nothing, nothing, timeless=True), "5C")
    assert not obstacle(Scene(stuck, every - {"KC"}, nothing, nothing, timeless=True), "5C")


@pytest.mark.parametrize("rules", [KlondikeRules(), KlondikeRules(1, 2, False, "any")], ids=str)
def test_no_obstacle_is_claimed_for_a_move_that_a_real_win_makes(rules):
    rng = Random(1)
    moves = 0
    for win in wins(rules, range(1, 6)):
        start = win.position
        core = frozenset(card for card in cards_left(start) if rng.random() < 0.9)
        pinned = core.intersection(start.stock[: rng.choice([0, 24])])
        out = set()
        for move in win.moves:
            card = move[:2]
            if card in core and card not in out:
                if card in pinned or card not in start.stock:
                    assert obstacle(Scene(start, core, pinned, frozenset(out), timeless=False), card) is None
                    moves += 1
                out.add(card)
    assert moves > 80


def test_cards_said_to_be_out_of_reach_are_never_seen():
    rng = Random(5)
    turned = reached = 0
    while turned < 20 or reached < 5:
        position = klondike_endgame(rng, rng.choice(RULES), rng.randint(14, 24))
        reach = find_reach(position, Run(Limits()), 0.01)
        if any(reach) and (shown := ever_in_view(position, 2000)):
            assert not shown.intersection(reach.never_turned + reach.never_reached)
            turned += bool(reach.never_turned)
            reached += bool(reach.never_reached)


def test_a_core_is_the_same_on_every_run():
    position = Klondike.from_seed(29)
    assert reason_for(position) == reason_for(position)
