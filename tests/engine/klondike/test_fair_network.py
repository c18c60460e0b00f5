"""The fair Klondike player's networks, and the learner that made them."""

from dataclasses import replace
from pathlib import Path
from runpy import run_path
from statistics import fmean, pstdev

import pytest

from solver._native.klondike.fair.learn import Learner
from solver._native.klondike.fair.network import Network
from solver._native.klondike.fair.player import Planner
from solver.engine.klondike.decide import encode
from solver.engine.klondike.fair import _estimate, _network, stored_weights
from solver.games import Klondike, KlondikeRules
from solver.games.cards import UNKNOWN
from solver.games.unseen import missing


@pytest.fixture
def training():
    return run_path(str(Path(__file__).parents[3] / "benchmarks/klondike_fair_train.py"))


def win_rate(weights, rules):
    deal = encode(Klondike.from_seed(0, KlondikeRules(*rules)))
    return Learner(weights.astype("f").tobytes(), 7).play([deal], 400, 0)


@pytest.mark.parametrize(
    ("name", "rules", "least"),
    [
        ("draw3", (3, None), 0.47),
        ("draw1", (1, None), 0.7),
        ("limited", (3, 2), 0.1),
        ("limited", (1, 2), 0.52),
    ],
)
def test_the_stored_weights_fit_the_features(training, name, rules, least):
    assert win_rate(training["unpacked"](stored_weights(name).read()), rules) > least


def plans_with_top(shown, card):
    """The plans when this card lies face up on the last column. The budget is that of a play-out."""
    columns = *shown.columns[:-1], (*shown.columns[-1][:-2], card)
    position = replace(shown, columns=columns, face_down=(0, 1, 2, 3, 4, 5, 5))
    return Planner(encode(position)).plans(_network("draw3"), 320, 11)


@pytest.fixture
def turning():
    """A deal whose last column's top card has just gone home."""
    deals = (Klondike.from_seed(seed).as_seen() for seed in range(100))
    return replace(next(deal for deal in deals if deal.columns[-1][-1] == "AC"), foundations=(1, 0, 0, 0))


def test_play_outs_leave_out_the_luck_of_a_card_and_keep_the_mean(turning):
    cards = missing(turning)
    chances = [max((plan.chance for plan in plans_with_top(turning, card)), default=0) for card in cards]
    (plan,) = plans_with_top(turning, UNKNOWN)
    results = [result for (result,) in plan.play_outs(_network("draw3"), 0, 0, 1, 1)]
    assert len(results) == len(chances) == 21
    assert fmean(results) == pytest.approx(fmean(chances), abs=1e-5)
    assert pstdev(results) < 0.7 * pstdev(chances)


@pytest.mark.parametrize("horizon", [0, 17])
def test_a_play_out_of_no_plans_or_too_many_is_refused(turning, horizon):
    with pytest.raises(ValueError, match="horizon"):
        plans_with_top(turning, UNKNOWN)[0].play_outs(_network("draw3"), 0, 0, 1, horizon)


def test_what_later_plans_change_counts_for_more_the_more_play_outs_agree():
    short, rising = [[0.4], [0.6]], [[0.5, 0.7]]
    assert _estimate(short) == 0.5
    assert 0.5 < _estimate(short + rising) < _estimate(short + rising * 10) < 0.7
    assert _estimate(short + rising * 5000) == pytest.approx(0.7, abs=0.001)


def test_all_the_weights_take_under_a_megabyte():
    files = list(stored_weights("draw3").path.parents[1].glob("*/*.weights"))
    assert len(files) == 5
    assert sum(file.stat().st_size for file in files) < 1_000_000


def test_self_play_teaches_a_blank_network_and_resumes_to_the_same_weights(training, tmp_path, monkeypatch):
    train = training["train"]
    share = 800 / training["COURSES"]["draw3"].games
    monkeypatch.setitem(train.__globals__, "STAGES", 2)
    (tmp_path / "whole").mkdir()
    whole = train("draw3", share, tmp_path / "whole")
    assert (
        win_rate(training["unpacked"](whole), (3, None)) > win_rate(training["untrained"](), (3, None)) + 0.03
    )

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setitem(train.__globals__, "print", interrupt)
        with pytest.raises(KeyboardInterrupt):
            train("draw3", share, tmp_path)
    assert [path.name[-8:] for path in tmp_path.glob("*.notes")] == ["-1.notes"]
    assert train("draw3", share, tmp_path) == whole


@pytest.mark.parametrize("load", [Network, lambda weights: Learner(weights, 0)])
def test_weights_of_another_size_are_refused(load):
    with pytest.raises(ValueError, match="another network"):
        load(b"short")
