"""Daily deals are chosen by grade, so the simple players' results must never change."""

import pytest

from solver.analysis.fair import play_out
from solver.analysis.grade import difficulty
from solver.api.explaining import analyze, grade
from solver.games import Cats, CatsRules, Klondike, KlondikeRules, seeded

# The wins of seeds 1 to 8, then the sums of the seeds to 30 that each player wins.
PINNED = [
    (KlondikeRules(draw=3), [299, 370, 0, 77, 5, 1, 0, 143], [121, 131]),
    (KlondikeRules(draw=1), [204, 998, 0, 722, 831, 619, 52, 776], [121, 217]),
    (KlondikeRules(draw=2, redeals=1, worry_back=False), [30, 267, 0, 0, 0, 0, 0, 0], [0, 22]),
    (KlondikeRules(draw=1, redeals=2), [803, 946, 0, 256, 115, 171, 17, 490], [0, 221]),
    (CatsRules(gather="bottom-first"), [157, 277, 148, 225, 106, 56, 85, 52], [0, 2]),
    (CatsRules(gather="top-first"), [362, 70, 83, 203, 179, 110, 60, 267], [0, 17]),
    (KlondikeRules(draw=5, redeals=9), [0, 22, 0, 0, 0, 0, 0, 25], [0, 10]),
    (KlondikeRules(draw=3, spaces="any"), [655, 250, 216, 242, 7, 500, 70, 170], [48, 183]),
    (KlondikeRules(draw=1, runs="whole"), [205, 997, 0, 718, 834, 257, 50, 490], [73, 211]),
    (
        KlondikeRules(draw=1, redeals=2, spaces="any", runs="whole-or-top"),
        [997, 762, 724, 755, 153, 895, 317, 741],
        [53, 370],
    ),
]


@pytest.mark.parametrize(("rules", "wins", "sums"), PINNED, ids=[str(row[0]) for row in PINNED])
def test_the_simple_players_play_as_they_always_have(rules, wins, sums):
    assert [difficulty(seeded(seed, rules)).wins for seed in range(1, 9)] == wins
    for player, total in zip(("random", "tips"), sums, strict=True):
        assert sum(seed for seed in range(1, 31) if play_out(seeded(seed, rules), player, seed)) == total


@pytest.mark.parametrize(
    ("deal", "expected"),
    [(Klondike.from_seed(89), "expert"), (Klondike.from_seed(56), None), (Cats.from_seed(1), "medium")],
)
def test_grade_is_the_difficulty_of_analyze(deal, expected):
    assert grade(deal) == analyze(deal, effort=0.01).to_json()["difficulty"] == expected
