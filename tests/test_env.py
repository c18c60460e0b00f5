"""The Gymnasium environments."""

import random
from dataclasses import replace

import pytest
from support import HOUSE_RULES

from solver import Cats, CatsRules, InputError, Klondike, KlondikeRules, solve, survey
from solver.games import seeded
from solver.games.cards import DECK

gymnasium = pytest.importorskip("gymnasium")
env_checker = pytest.importorskip("gymnasium.utils.env_checker")
as_player = pytest.importorskip("solver.env").as_player


def make(rules, **options):
    return gymnasium.make(f"solver.env:{rules.game.title()}-v0", **rules.to_json(), **options)


def row(cards, width):
    return [53 if card == "??" else DECK.index(card) + 1 for card in cards] + [0] * (width - len(cards))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("thoughtful", [False, True])
@pytest.mark.parametrize("rules", [KlondikeRules(), CatsRules()], ids=repr)
def test_check_env(rules, thoughtful):
    env_checker.check_env(make(rules, thoughtful=thoughtful).unwrapped)


@pytest.mark.parametrize("rules", [*HOUSE_RULES[::2], CatsRules(), CatsRules("top-first")], ids=repr)
def test_masks_and_observations_are_the_referees(rules):
    for thoughtful in False, True:
        env, rng, position = make(rules, thoughtful=thoughtful), random.Random(1), seeded(7, rules)
        observation, info = env.reset(seed=7)
        for _ in range(150):
            seen = position if thoughtful else position.as_seen()
            piles = (*(seen.piles if rules.game == "cats" else seen.columns), seen.stock, seen.waste)
            assert observation[:-1].tolist() == [row(pile, observation.shape[1]) for pile in piles]
            assert tuple(observation[-1, :4]) == position.foundations
            legal = info["action_mask"].nonzero()[0]
            assert sorted(env.unwrapped.moves[action] for action in legal) == sorted(position.legal_moves())
            action, before = rng.choice(legal), position.home
            position = position.play(env.unwrapped.moves[action])
            observation, reward, ended, _, info = env.step(action)
            assert (reward, ended) == (position.home - before, not position.legal_moves())
            if ended:
                break


def test_the_numbering_of_actions_is_fixed():
    klondike, cats = make(KlondikeRules()).unwrapped.moves, make(CatsRules()).unwrapped.moves
    assert (len(klondike), klondike[0], klondike[111], *klondike[415:]) == (
        418,
        "AC-1",
        "AD-f",
        "KS-f",
        "draw",
        "recycle",
    )
    assert (len(cats), cats[0], cats[287], cats[288], cats[311]) == (
        312,
        "2C-1",
        "KS-f",
        "gather-1234",
        "gather-4321",
    )


def test_deals_that_look_alike_give_the_same_observation():
    deal, cats = Klondike.from_seed(1, KlondikeRules(redeals=2)), Cats.from_seed(1)
    columns = (*deal.columns[:6], deal.stock[:6] + deal.columns[6][6:])
    pairs = [
        (deal, replace(deal, columns=columns, stock=deal.stock[6:] + deal.columns[6][:6])),
        (cats, replace(cats, stock=cats.stock[:1] + cats.stock[:0:-1])),
    ]

    def view(position, thoughtful):
        env = make(position.rules, thoughtful=thoughtful, render_mode="ansi")
        observation, info = env.reset(options={"position": position})
        return observation.tolist(), {name: value.tolist() for name, value in info.items()}, env.render()

    for one, other in pairs:
        assert view(one, False) == view(other, False)
        assert view(one, True) != view(other, True)


def test_a_win_ends_the_game():
    env = make(KlondikeRules())
    env.reset(seed=1)
    steps = [env.step(env.unwrapped.moves.index(move)) for move in solve(Klondike.from_seed(1)).moves]
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert (sum(step[1] for step in steps), steps[-1][4]["won"]) == (52, True)


def test_an_illegal_action_changes_nothing_and_an_endless_game_is_truncated():
    env = make(KlondikeRules())
    first, _ = env.reset(seed=1)
    steps = [env.step(417) for _ in range(1000)]
    assert [step[3] for step in steps] == [False] * 999 + [True]
    assert all((step[0] == first).all() and step[1:3] == (0, False) and step[4]["illegal"] for step in steps)
    with pytest.raises(InputError, match="below 418"):
        env.step(418)


def test_bad_rules_and_positions_are_refused():
    with pytest.raises(InputError, match="draw"):
        gymnasium.make("solver.env:Cats-v0", draw=1)
    with pytest.raises(InputError, match="rules"):
        make(KlondikeRules(1)).reset(options={"position": Klondike.from_seed(1)})


def test_a_policy_plays_in_a_survey_as_it_does_in_the_environment():
    rules, shown = KlondikeRules(1, redeals=1), []

    def policy(observation, mask):
        shown.append(observation.tolist())
        legal = mask.nonzero()[0]
        return legal[len(shown) % len(legal)]

    survey(range(3, 4), rules=rules, player=as_player(policy), against="random")
    in_survey, env = shown.copy(), make(rules)
    shown.clear()
    observation, info = env.reset(seed=3)
    ended = truncated = False
    while not (ended or truncated):
        observation, _, ended, truncated, info = env.step(policy(observation, info["action_mask"]))
    assert shown == in_survey
    assert len(shown) > 50


def test_a_policy_that_goes_nowhere_loses_in_a_survey():
    assert survey(range(1, 3), player=as_player(lambda observation, mask: 417), against="random").wins == 0
