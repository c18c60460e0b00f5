"""The fair review. No test here depends on which of two close moves the weights prefer."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from solver import Cats, InputError, Klondike, KlondikeRules, answer, read_position, review, write_position
from solver.analysis import fair_review
from solver.analysis.fair import follow
from solver.engine.base import Comparison
from solver.games.unseen import renamed

CATS = "game: cats\nfoundations: 9C KD KH KS\n1: TC JC\nstock: QC KC"


def hinted(deal, length, seed=0):
    return [move.move for move, _ in islice(follow(deal, seed=seed), length)]


def careless(position, length, rng):
    moves = []
    while len(moves) < length and (legal := position.legal_moves()):
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return moves


def never_seen(deal, moves):
    """The deal with "??" for each card that the moves never brought into view."""
    seen, position = set(), deal
    for move in (*moves, None):
        shown = position.as_seen()
        if isinstance(shown, Klondike):
            shown = replace(shown, stock=())
        renamed(shown, lambda card: seen.add(card) or card)
        position = position.play(move) if move else position
    return renamed(deal, lambda card: card if card in seen else "??")


@pytest.mark.parametrize(
    ("deal", "seed"),
    [
        (Klondike.from_seed(23), 0),
        (Klondike.from_seed(33), 7),
        (Klondike.from_seed(28, KlondikeRules(1, 1)), 7),
        (Cats.from_seed(4), 7),
    ],
)
def test_following_fair_hints_is_no_mistake_whatever_they_guessed(deal, seed):
    moves = hinted(deal, 20, seed)
    found = review(deal, moves, fair=True)
    assert [move.move for move in found.moves] == moves
    assert not {"mistake", "blunder"} & {move.label for move in found.moves}
    assert found.given_up == 0 or seed


@pytest.mark.parametrize(
    "deal", [Klondike.from_seed(5, KlondikeRules(3, 2)), Cats.from_seed(5)], ids=["k", "c"]
)
def test_a_move_is_judged_on_what_was_known_and_the_account_adds_up(deal):
    moves = careless(deal, 16, random.Random(2))
    found = review(deal, moves, fair=True)
    assert {move.label for move in found.moves} != {"best"}
    assert found.start_chance - found.given_up + found.luck == pytest.approx(found.chance, abs=0.002)
    assert all(0 <= move.chance <= move.best_chance <= 1 for move in found.moves)
    early = never_seen(deal, moves[:10])
    assert early.unknown > 15
    # A node limit keeps the review from using the answers of the last one.
    assert review(early, moves[:10], fair=True, nodes=10**12).moves == found.moves[:10]


@pytest.mark.parametrize("draw", [1, 3])
def test_free_turns_of_the_stock_cost_nothing_and_cards_seen_before_bring_no_luck(draw):
    one_pass = ["draw"] * (24 // draw) + ["recycle"]
    found = review(Klondike.from_seed(1, KlondikeRules(draw)), one_pass * 2, fair=True)
    assert (found.given_up, {move.label for move in found.moves}) == (0, {"best"})
    assert any(move.luck for move in found.moves[: len(one_pass)])
    assert not any(move.luck for move in found.moves[len(one_pass) :])


def test_turning_past_everything_costs_where_the_redeals_are_limited():
    found = review(Klondike.from_seed(2, KlondikeRules(1, 0)), ["draw"] * 24, fair=True)
    assert found.given_up > 0


def test_a_blunder_has_its_reason_and_a_better_move(patience):
    deal = write_position(read_position(CATS))
    outcome = patience("review", deal, "--moves", "QC-2 KC-3 gather-2314", "--fair", "--json")
    (moment,) = outcome.json["moments"]
    assert (outcome.status, outcome.json["play"], outcome.json["given_up"]) == (0, "fair", 1)
    assert [moment[key] for key in ("number", "label", "best_chance", "chance")] == [3, "blunder", 1, 0]
    assert moment["best"].startswith("gather-1")
    assert "when KC lands above it" in moment["reason"]
    text = patience("review", deal, "--moves", "QC-2 KC-3 gather-2314", "--fair").out
    assert "Move 3, blunder: your chance fell from 100% to 0%." in text
    request = {"command": "review", "deal": deal, "moves": "QC-2 KC-3 gather-2314", "fair": True}
    assert answer(request) == outcome.json


def test_a_sound_move_that_lost_is_bad_luck():
    deal, moves = Klondike.from_seed(97), ["AH-f", "KD-1"]
    assert review(deal, moves).lost_at == 2
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fair_review, "compare", lambda *_, **__: Comparison(0.5, 0.5, 0.01))
        found = review(deal, moves, fair=True, nodes=10**12)
    assert found.bad_luck_at == 2
    assert "move 2 lost the game, but it was sound on what you knew: that was bad luck" in found.text
    assert review(Klondike.from_seed(29), ["draw"], fair=True).bad_luck_at == 0


@pytest.mark.parametrize(("error", "accused", "efforts"), [(0.2, False, 3), (0.01, True, 2)])
def test_a_doubtful_move_gets_more_guesses_and_then_the_benefit_of_the_doubt(error, accused, efforts):
    deal, asked = Klondike.from_seed(97, KlondikeRules(3, 5)).play("AH-f"), set()

    def compare(*_, effort, **__):
        asked.add(effort)
        return Comparison(0.6, 0.3, error)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fair_review, "compare", compare)
        found = [review(deal, [move], fair=True, nodes=10**12) for move in ("KD-1", "KH-1")]
    assert (any(each.given_up for each in found), len(asked)) == (accused, efforts)


def test_a_limit_ends_the_review_and_progress_counts_moves():
    deal, told = Klondike.from_seed(2), []
    assert review(deal, ["draw"] * 3, fair=True, progress=lambda moves, _: told.append(moves)).stopped is None
    assert told == [1, 2, 3]
    cut = review(deal, ["draw"] * 3, fair=True, nodes=1)
    assert (cut.stopped, cut.moves) == ("nodes", ())


def test_what_cannot_be_reviewed_is_explained(patience):
    shown = Klondike.from_seed(97).as_seen()
    assert review(shown, ["AH-f", "KD-1"], fair=True).moves[-1].luck == 0
    with pytest.raises(InputError, match=r"face up before move 3 \(AC-f\) is given as \?\?"):
        review(shown, ["AH-f", "KD-1", "AC-f"], fair=True)
    outcome = patience("review", write_position(shown), "--moves", "AH-f")
    assert (outcome.status, "--fair" in outcome.err) == (2, True)
    assert patience("review", "--seed", 97, "--moves", "AH-f", "--fair", "--thorough").status == 2
