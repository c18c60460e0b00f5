from random import Random

import pytest
from cats_support import careless, from_row, table
from support import CATS_RULES, brute_force, cats_endgame, known

from solver.api.advice import redeal
from solver.engine.result import Verdict
from solver.formats import write_position
from solver.games import Cats
from solver.games.cats import ORDERS


def text(position):
    return write_position(position, "position")


def test_known_gatherings():
    for row in known("cats-redeal.tsv"):
        found = redeal(from_row(row))
        assert dict(found.orders) == dict(zip(ORDERS, map(int, row["home_by_order"].split()), strict=True))
        assert found.result.home == int(row["best_home"])


@pytest.mark.parametrize("rules", CATS_RULES, ids=lambda rules: rules.gather)
def test_the_laying_and_each_rating_agree_with_brute_force(rules):
    rng = Random(4)
    lost = 0
    for _ in range(14):
        position = cats_endgame(rng, rules, 14, rng.randint(0, 2))
        found = redeal(position)
        assert position.play(*found.laying) == found.laid
        assert not any(move.endswith("-f") for move in found.laid.legal_moves())
        if truth := brute_force(position, 1500):
            assert found.orders[0].home == position.play(*found.result.moves).home == truth.best_home
            lost += truth.best_home < 52
        for order, home in [] if found.laid.is_won else rng.sample(found.orders, 2):
            assert brute_force(found.laid.play(f"gather-{order}")).best_home == home
    assert lost


def test_json_for_a_fresh_deal(patience):
    answer = patience("redeal", "--seed", 1, "--json")
    report = answer.json
    assert (answer.status, report["game"], report["verdict"]) == (0, "cats", "winnable")
    assert report["orders"] == sorted(report["orders"], key=lambda rating: (-rating["home"], rating["order"]))
    assert sorted(rating["order"] for rating in report["orders"]) == list(ORDERS)
    assert report["orders"][0] == {"order": report["best"], "home": 52}
    moves = report["moves"]
    laid = Cats.from_seed(1).play(*moves[: moves.index(f"gather-{report['best']}")])
    assert [list(pile) for pile in laid.piles] == report["piles"]
    assert Cats.from_seed(1).play(*moves).is_won


def test_words_for_piles_that_one_order_wins(patience):
    answer = patience("redeal", text(table("QH KH", "", "JH QS KS KC", stock="")))
    assert answer.status == 0
    words = " ".join(answer.out.split())
    assert "Move KC from pile 3 (bottom left) to its foundation." in words
    assert "Best gathering: 2314. Pick up pile 3 (bottom left), lay on top of it pile 1 (top left)" in words


def test_a_lost_position_exits_1_with_its_best_line(patience):
    position = table("QH KH JH QS KS")
    answer = patience("redeal", text(position), "--json")
    assert (answer.status, answer.json["verdict"], answer.json["best"]) == (1, "unwinnable", "1234")
    assert position.play(*answer.json["moves"]).home == answer.json["orders"][0]["home"] == 50
    assert "50 of 52 cards home" in patience("redeal", text(position)).out
    assert patience("redeal", text(position), "--gather", "top-first").status == 0


def test_a_game_won_in_the_first_pass_has_nothing_to_gather(patience):
    position = text(table("KH QH"))
    assert "nothing to gather" in patience("redeal", position).out
    assert patience("redeal", position, "--json").json["moves"] == ["QH-f", "KH-f"]


def test_a_limit_still_lays_and_rates_the_piles():
    position = careless(1, CATS_RULES[0], left=30, slips=1)
    found = redeal(position, nodes=1)
    assert (found.result.verdict, found.result.optimal, found.laid.stock) == (Verdict.UNDECIDED, False, ())
    assert position.play(*found.result.moves).home == found.orders[0].home


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seed", 1, "--game", "klondike"], "only Cats"),
        ([text(table("QH KH")), "--after", "gather-1234"], "gathered already"),
        ([text(Cats(stock=("2H", *["??"] * 47)))], "hint --fair"),
    ],
)
def test_what_cannot_be_redealt_is_refused(patience, arguments, cause):
    answer = patience("redeal", *arguments)
    assert (answer.status, answer.out) == (2, "")
    assert cause in answer.err
