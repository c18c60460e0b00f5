"""Two moves compared on common guesses."""

from dataclasses import replace
from statistics import fmean, stdev

import pytest

from solver.engine.fair import advise, compare
from solver.engine.limits import Limits, Run
from solver.formats import read_position
from solver.games import Cats, Klondike, KlondikeRules
from solver.games.cards import UNKNOWN


def compared(position, first, second, **options):
    return compare(position.as_seen(), first, second, Run(Limits()), **options)


def careless_cats():
    deal = Cats.from_seed(2)
    return deal.play(*(f"{card}-{place % 4 + 1}" for place, card in enumerate(deal.stock[:7])))


def test_turning_the_stock_costs_nothing_where_that_is_free():
    deal = Klondike.from_seed(97).play("AH-f")
    first, second, error = compared(deal, "AC-f", "draw")
    assert (second, error) == (first, 0)
    assert 0.1 < first < 0.6


@pytest.mark.parametrize(
    "position", [Klondike.from_seed(97).play("AH-f"), careless_cats()], ids=["klondike", "cats"]
)
def test_the_error_is_about_the_spread_between_seeds(position):
    best, *_, worst = (move for move, chance in advise(position, Run(Limits())).options if chance)
    found = [compared(position, best, worst, seed=seed, effort=0.5) for seed in range(12)]
    leads = [each.first - each.second for each in found]
    assert fmean(leads) > 0
    assert 0.3 < stdev(leads) / fmean(each.error for each in found) < 2.5
    assert 0 < compared(position, best, worst, effort=4).error < fmean(each.error for each in found)


def test_with_nothing_unseen_a_comparison_is_exact():
    position = read_position("game: klondike\nredeals: 0\nfoundations: KC JD KH KS\nstock: KD\nwaste: QD")
    position = replace(position, redeals_used=1, rules=KlondikeRules(3, 1, worry_back=False))
    assert compared(position, "QD-f", "draw") == (1, 1, 0)
    buried = replace(position, foundations=(13, 9, 13, 13), stock=("JD", "QD"), waste=("KD", "TD"))
    assert compared(buried, "TD-f", "draw") == (0, 0, 0)
    assert compared(replace(buried, stock=("QD", "JD")), "TD-f", "draw") == (1, 0, 0)


@pytest.mark.parametrize("redeals", [None, 2])
def test_a_draw_is_rated_before_its_cards_are_seen(redeals):
    deal = Klondike.from_seed(97, KlondikeRules(3, redeals))
    first, second, _ = compared(replace(deal, stock=(UNKNOWN,) * 24), "AH-f", "draw")
    assert 0 < first < 1
    assert 0 < second < 1
