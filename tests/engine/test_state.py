"""State, the public door to the compiled steps and bounds."""

import copy
import random
import sys
import threading
from dataclasses import replace

import pytest
from support import CATS_RULES, EVERY_RULE, cats_endgame, klondike_endgame, own_known, unpruned, wander

from solver import Cats, InputError, Klondike, KlondikeRules, State, solve, verify
from solver.examples import astar, beam, dfs
from solver.studies.bench import SUITES


def everything_from(start):
    seen, queue = {start}, [start]
    for state in queue:
        fresh = set(state.children()) - seen
        seen |= fresh
        queue += fresh
    return queue


def small(seed):
    rng = random.Random(seed)
    if seed % 3:
        return klondike_endgame(rng, rng.choice(EVERY_RULE), rng.randint(9, 16))
    return wander(cats_endgame(rng, rng.choice(CATS_RULES), 18, 5), rng, rng.choice([0, 0, 12]))


def test_a_star_gets_the_lengths_of_the_search_with_no_pruning():
    truths = [(position, truth) for position in map(small, range(240)) if (truth := unpruned(position, 3000))]
    truths += [(row.position, row) for name in ("edges", "cats") for row in own_known(name)[::3]]
    for position, truth in truths:
        won = astar(State(position))
        assert (won and won.cost) == truth.shortest, position
        assert not won or (verify(position, won.line()).won and State(position).bound <= won.cost)
    assert sum(truth.shortest is None for _, truth in truths) > 30 < sum(bool(t.shortest) for _, t in truths)


@pytest.mark.parametrize("search", [dfs, beam])
@pytest.mark.parametrize("suite", ["small-draw3", "small-cats"])
def test_the_examples_are_complete(search, suite):
    positions = [SUITES[suite].deal(seed) for seed in range(40)]
    wins = [bool(search(State(position))) for position in positions]
    assert wins == [solve(position, shorten=False).verdict == "winnable" for position in positions]
    assert set(wins) == {True, False}


def test_breadth_first_search_ends_on_a_lost_position_with_endless_redeals():
    lost = [deal for deal in map(SUITES["small-draw3"].deal, range(100)) if not solve(deal).moves]
    sizes = [
        len(states) for states in map(everything_from, map(State, lost)) if not any(s.is_won for s in states)
    ]
    assert len(sizes) == len(lost)
    assert max(sizes) > 10


@pytest.mark.parametrize("seed", range(24))
def test_equality_is_that_of_positions_however_they_were_reached(seed):
    rng = random.Random(seed)
    start = (
        Cats.from_seed(seed, rng.choice(CATS_RULES))
        if seed % 4 == 0
        else klondike_endgame(rng, rng.choice(EVERY_RULE), 22)
    )
    layer, by_position = [State(start)], {}
    for _ in range(6):
        children = [child for state in layer for child in state.children()]
        layer = rng.sample(children, min(len(children), 8))
        for state in layer:
            position = state.position()
            piles = (
                position.piles if seed % 4 == 0 else zip(position.columns, position.face_down, strict=True)
            )
            left = getattr(position.rules, "redeals", None)
            left = left and min(left - position.redeals_used, len(position.stock + position.waste))
            by_position.setdefault((tuple(sorted(piles)), position.stock, position.waste, left), set()).add(
                state
            )
            assert State(position) == state
            assert hash(State(position)) == hash(state)
    assert all(len(states) == 1 for states in by_position.values())
    assert len(set().union(*by_position.values())) == len(by_position)


def test_states_of_other_deals_rules_and_games_differ():
    deal = Klondike.from_seed(1)
    others = Klondike.from_seed(2), deal.under(KlondikeRules(1)), deal.play("draw"), Cats.from_seed(1)
    assert all(State(deal) != State(other) for other in others)
    assert State(deal) != deal
    assert State(deal) == State(deal.play(*["draw"] * 8, "recycle"))
    assert State(deal) == State(replace(deal, columns=deal.columns[::-1], face_down=deal.face_down[::-1]))


def test_a_won_state_has_no_children():
    state = State((deal := Cats.from_seed(1)).play(*solve(deal, shorten=False).moves))
    assert (state.is_won, state.home, state.bound, state.children(), state.line()) == (True, 52, 0, [], ())


def test_misuse_raises():
    state = State(Klondike.from_seed(1))
    for bad in (None, "AS", Klondike.from_seed(1).as_seen(), replace(Klondike.from_seed(1), stock=())):
        with pytest.raises(InputError):
            State(bad)
    with pytest.raises(AttributeError):
        state.cost = 3
    with pytest.raises(TypeError):
        copy.copy(state)
    blank = State.__base__.__new__(State)
    for use in (blank.children, blank.line, blank.position, blank.__hash__, lambda: state == blank):
        with pytest.raises(AttributeError):
            use()


def test_a_state_is_small():
    assert sys.getsizeof(State(Klondike.from_seed(1))) <= 80


def test_a_very_long_line_is_written_and_freed():
    """Worry-back lets play go round for ever."""
    states = everything_from(State(SUITES["small-draw3"].deal(1)))
    state = next(one for one in states if any(one in two.children() for two in one.children()))
    start, other = state, next(two for two in state.children() if state in two.children())
    for target in [other, start] * 50_000:
        state = next(child for child in state.children() if child == target)
    assert len(state.line()) == state.cost > 100_000
    del state


def test_threads_can_share_states():
    start, results = State(SUITES["small-draw1"].deal(2)), []

    def search():
        won = astar(start)
        results.append((won.cost, won.position().is_won, len(everything_from(start))))

    search()
    interval, threads = sys.getswitchinterval(), [threading.Thread(target=search) for _ in range(4)]
    sys.setswitchinterval(1e-6)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert results == results[:1] * 5
