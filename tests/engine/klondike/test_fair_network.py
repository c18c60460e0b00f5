"""The fair Klondike player's networks, and the learner that made them."""

from pathlib import Path
from runpy import run_path

import pytest

from solver._native.klondike.fair.learn import Learner
from solver._native.klondike.fair.network import Network
from solver.engine.klondike.decide import encode
from solver.engine.klondike.fair import stored_weights
from solver.games import Klondike, KlondikeRules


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
