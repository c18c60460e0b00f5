"""Every short walk by the steps of the optimal searches, against the referee: all legal, and none missing."""

import random

import pytest
from support import HOUSE_RULES, klondike_endgame, position_key, unpruned, wander

from solver import Klondike, State


def walks(state, depth):
    yield state
    for child in state.children() if depth else ():
        yield from walks(child, depth - 1)


def some_start(rng, rules):
    start = rng.choice([Klondike.from_seed(rng.randrange(1000), rules), klondike_endgame(rng, rules, 24)])
    return wander(start, rng, rng.randrange(30))


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_steps_are_legal_and_their_keys_and_lengths_are_right(rules):
    rng, count = random.Random(repr(rules)), 0
    while count < 100:
        by_state = {}
        for state in walks(State(some_start(rng, rules)), 3):
            end = state.position()
            assert (end.is_won, end.home, len(state.line())) == (state.is_won, state.home, state.cost)
            assert by_state.setdefault(state, position_key(end)[:3]) == position_key(end)[:3]
            count += 1


def irreversible(position):
    """By the referee: each line of draws and then one move that takes a card from the waste or a base."""
    bases = [cards[down] for cards, down in zip(position.columns, position.face_down, strict=True) if down]
    yield from ((move,) for move in position.legal_moves() if move[:2] in bases)
    turns, seen = (), set()
    while position.waste not in seen:
        seen.add(position.waste)
        legal = position.legal_moves()
        yield from ((*turns, move) for move in legal if move[:2] in position.waste[-1:])
        if legal[-1:] not in (["draw"], ["recycle"]):
            return
        turns, position = (*turns, legal[-1]), position.play(legal[-1])


def may_be_safe(position, move):
    """The card can go home, and no card that could lie on it is more than one from home."""
    rank, red = "A23456789TJQK".index(move[0]) + 1, move[1] in "DH"
    others = [
        height for suit, height in zip("CDHS", position.foundations, strict=True) if (suit in "DH") != red
    ]
    return position.foundations["CDHS".index(move[1])] == rank - 1 and min(others) >= rank - 2


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_no_move_is_missing(rules):
    """Each is the end of some step, unless a safe card comes first or the bound shows that it loses."""
    rng, count = random.Random(repr(rules)), 0
    while count < 60:
        for state in walks(State(some_start(rng, rules)), 1):
            position, lines = state.position(), [child.line()[state.cost :] for child in state.children()]
            for line in irreversible(position) if state.cost else ():
                passed = [position.play(*line[:at]).waste[-1:] for at in range(len(line))]
                excused = [card for top in passed for card in top] if rules.draw == 1 else []
                if any(may_be_safe(position, card) for card in excused + [line[-1]] * (line[-1][-1] != "f")):
                    continue
                if State(after := position.play(*line)).children() or after.is_won:
                    assert any(same_move(position, line, step) for step in lines), (position, line)
                    count += 1


def same_move(position, line, step):
    """Empty columns are alike."""
    empty = [str(number) for number, cards in enumerate(position.columns, 1) if not cards]
    places = empty if line[-1][-1] in empty else line[-1][-1]
    return any(move[:2] == line[-1][:2] and move[-1] in places for move in step)


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_from_every_state_of_a_walk_some_step_begins_a_shortest_win(rules):
    """The steps leave out moves that can wait. The search with no pruning shows that they can."""
    rng, count = random.Random(repr(rules)), 0
    while count < 12:
        for state in walks(State(klondike_endgame(rng, rules, 10)), 1):
            truths = [unpruned(one.position(), 1500) for one in (state, *state.children())]
            if all(truths) and truths[0].shortest:
                costs = [child.cost - state.cost for child in state.children()]
                rest = [
                    cost + truth.shortest
                    for cost, truth in zip(costs, truths[1:], strict=True)
                    if truth.shortest is not None
                ]
                assert min(rest) == truths[0].shortest >= state.bound
                count += 1
