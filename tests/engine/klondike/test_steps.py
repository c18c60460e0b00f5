"""The steps and bounds on real piles, under every rule. Each search runs alone."""

import random
from dataclasses import replace

import pytest
from support import EVERY_RULE, KLONDIKE_RULES, klondike_endgame, own_known, unpruned

from solver._native.core.astar import AStar
from solver._native.core.beam import Beams
from solver._native.klondike.optimal.score import ScoreSearch
from solver.engine.codec import decode_moves
from solver.engine.decide import encode
from solver.engine.klondike.shortest import fewest_moves, native_game
from solver.engine.limits import Limits, Run
from solver.engine.result import length_of
from solver.formats import read_position
from solver.games import Klondike, KlondikeRules
from solver.games.cards import DECK, RANK, SUIT


class TooLargeError(Exception):
    pass


def finish(search, nodes=20_000):
    run = Run(Limits(nodes=nodes))
    run.drive(search)
    if run.stopped:
        raise TooLargeError
    return search


def length(position, free_recycles=False):
    search = finish(AStar(native_game(position, free_recycles), 500, 1))
    if search.line() is None:
        return None
    line = decode_moves(search.line())
    assert (position.play(*line).home, length_of(line, free_recycles)) == (52, search.length)
    assert fewest_moves(position, free_recycles) <= search.length
    return search.length


def score(position, plain_nodes=0):
    search = ScoreSearch(encode(position))
    search.plain_nodes = plain_nodes
    assert position.play(*decode_moves(finish(search).line())).home == search.home
    return search.home


def cramped(seed, fewest, most):
    """An endgame under random rules that begins with no space, and has runs and cards brought back."""
    rng = random.Random(seed)
    rules, heights = rng.choice(EVERY_RULE), [13] * 4
    for _ in range(rng.randint(fewest, most)):
        heights[rng.choice([suit for suit in range(4) if heights[suit]])] -= 1
    left = [card for card in DECK if RANK[card] > heights[SUIT[card]]]
    rng.shuffle(left)
    talon = [left.pop() for _ in range(rng.randint(max(len(left) - 28, 0), len(left) // 2))]
    columns = [[] for _ in range(7)]
    for card in sorted(left, key=lambda card: RANK[card] + rng.uniform(0, rng.choice([5, 30]))):
        room = [column for index, column in enumerate(columns) if len(column) <= index]
        rng.choice([column for column in room if not column] or room).append(card)
    turned = rng.randint(0, len(talon))
    face_down = tuple(max(len(column) - 1, 0) for column in columns)
    piles = tuple(map(tuple, columns)), face_down, tuple(talon[turned:]), tuple(talon[:turned])
    position = Klondike(*piles, tuple(heights), 0, rules)
    for _ in range(rng.randint(0, 14)):
        if moves := [move for move in position.legal_moves() if not move.endswith("f")]:
            position = position.play(rng.choice(moves))
    return position


def agrees_with_no_pruning(seed):
    position, free = cramped(seed, 9, 22), seed % 3 == 0
    if truth := unpruned(position, 4000, free_recycles=free):
        assert (length(position, free), score(position)) == truth, seed
    return bool(truth)


def agrees_with_its_moves(seed):
    """A best line begins with some legal move. An answer that obeys this everywhere is right."""
    position, free = cramped(seed, 18, 40), seed % 3 == 0
    try:
        after = {move: position.play(move) for move in position.legal_moves()}
        if (fewest := length(position, free)) is None:
            assert score(position) == max([position.home, *(score(one, 10**6) for one in after.values())]), (
                seed
            )
        else:
            rest = {move: length(one, free) for move, one in after.items()}
            totals = [more + length_of([move], free) for move, more in rest.items() if more is not None]
            assert (fewest, score(position)) == (min(totals), 52), seed
    except TooLargeError:
        return False
    return True


def test_small_endgames_agree_with_the_search_with_no_pruning():
    assert sum(map(agrees_with_no_pruning, range(120))) > 40


def test_larger_endgames_agree_with_their_own_moves():
    assert sum(map(agrees_with_its_moves, range(70))) > 45


@pytest.mark.parametrize(
    ("seed", "fewest"),
    [
        (168, 52),  # Where a space takes any card, both bare parents must be tried,
        (63, 46),  # and a floor may go home just to make one.
        (2191, 70),  # A card comes back so that a loose one can shift onto it.
        (13, 43),  # A called card that is in a column already costs nothing.
        (5, 42),  # A base serves as a parent.
        (31, 49),  # A called card may be one that had to go to a column anyway.
        (2924, 55),  # Under whole runs, a card that could be on either parent leaves each of them free.
        (1427, 42),  # A card that goes straight home before a recycle is not late.
        (2337, 37),  # One more pass may be cheaper than moving the late cards to columns.
        (3400, 46),  # A relative must pay for turning the stock.
    ],
)
def test_short_wins_that_unsound_rules_miss(seed, fewest):
    assert length(cramped(seed, 18, 40)) == fewest


def test_beams_alone_widen_until_they_prove_the_shortest_win():
    for seed, fewest in (168, 52), (63, 46), (13, 43), (5, 42), (31, 49):
        search = finish(Beams(native_game(cramped(seed, 18, 40)), 500, 1), 200_000)
        assert search.length == search.lower_bound == fewest


def test_part_of_a_run_goes_to_a_space_that_takes_any_card():
    assert agrees_with_its_moves(342)


def test_under_whole_runs_a_card_shifts_by_going_home_and_back():
    position = read_position(
        "game: klondike\ndraw: 1\nruns: whole\nfoundations: 8C QD TH TS\nstock: JC KC KS QH\n"
        "1: QC\n2:\n3: (JS) TC\n4: (KD) (KH) (9C) QS JH\n5:\n6:\n7:"
    )
    assert length(position) == unpruned(position).shortest


@pytest.mark.parametrize("draw", range(1, 8))
@pytest.mark.parametrize(("redeals", "free"), [(None, False), (None, True), (3, False)])
def test_a_relative_must_have_the_moves_in_hand_to_turn_the_stock(draw, redeals, free):
    deal = Klondike.from_seed(3, KlondikeRules(draw, redeals))
    game = native_game(deal, free)
    for start in range(25):
        position, line, turns = replace(deal, waste=deal.stock[:start], stock=deal.stock[start:]), [], {}
        while len(position.waste) not in turns and not (redeals and "recycle" in line):
            turns[len(position.waste)] = length_of(line, free)
            line.append("draw" if position.stock else "recycle")
            position = position.play(line[-1])
        assert [game.turns(start, end) for end in range(25)] == [turns.get(end) for end in range(25)]


def test_edge_positions():
    for row in own_known("edges"):
        assert (length(row.position), score(row.position)) == (row.shortest, row.best_home), row


@pytest.mark.parametrize(
    ("seed", "cards", "fewest"),
    [
        # A card is not safe until its twin suit has caught up.
        (624, 16, 28),
        (680, 16, 25),
        (1088, 16, 21),
        # A covering card may shift once its twin has gone home.
        (1133, 16, 24),
        (411, 20, 28),
        (1826, 20, 28),
    ],
)
def test_short_wins_that_unsound_steps_miss(seed, cards, fewest):
    assert length(klondike_endgame(random.Random(seed), KLONDIKE_RULES[seed % 24], cards)) == fewest


@pytest.mark.parametrize(("seed", "best"), [(3069, 15), (3091, 14), (3300, 33), (3941, 8)])
def test_a_loss_on_the_ladder_blames_the_cards_that_keep_it_from_scoring(seed, best):
    assert score(Klondike.from_seed(seed)) == best


def test_cards_that_could_be_home_but_must_carry_others_do_not_score():
    # A bound that counts them leaves this search 17 million nodes.
    assert finish(ScoreSearch(encode(Klondike.from_seed(1106))), 100_000).home == 22
