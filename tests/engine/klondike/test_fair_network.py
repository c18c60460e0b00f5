"""The fair Klondike player's networks, and the learner that made them."""

import pytest

from solver._native.klondike.fair.learn import Learner
from solver._native.klondike.fair.plans import Network
from solver.engine.decide import encode
from solver.engine.klondike.fair import stored_weights
from solver.games import Klondike, KlondikeRules

FEATURES, PHASES, WIDTH = Network.shape()


def deal(rules):
    return encode(Klondike.from_seed(0, KlondikeRules(*rules)))


def win_rate(network, rules, games):
    return Learner(network, 7).play([deal(rules)], games, 0, 0) / games


@pytest.mark.parametrize(
    ("name", "rules", "least"),
    [("draw3", (3, None, True), 0.4), ("draw1", (1, None, True), 0.58), ("limited", (1, 2, True), 0.42)],
)
def test_the_stored_weights_fit_the_features(name, rules, least):
    assert win_rate(Network(stored_weights(name).read()), rules, 300) > least


def test_self_play_teaches_a_blank_network():
    outputs = bytes([16, *[64, 192] * (WIDTH // 2)]) * PHASES
    network = Network(bytes(FEATURES * (WIDTH + 1)) + outputs)
    rules = (3, None, True)
    before = win_rate(network, rules, 200)
    Learner(network, 1).play([deal(rules)], 1000, 0.07, 0.4)
    assert win_rate(network, rules, 200) > before + 0.05


def test_weights_of_another_size_are_refused():
    with pytest.raises(ValueError, match="another network"):
        Network(b"short")
