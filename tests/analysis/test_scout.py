import re
import tracemalloc
from itertools import permutations
from random import Random
from threading import Event

import pytest
from support import ever_in_view, own_known, unpruned

import solver
from solver import Cats, InputError, Klondike, KlondikeRules, Verdict, scout, solve, write_position
from solver.engine.decide import engine_of
from solver.engine.limits import Limits, Run
from solver.games.unseen import card_at, filled, learnt, missing, renamed, wanted
from solver.games.words import sentences


def hide(real, cards):
    return renamed(real, lambda card: "??" if card in cards else card)


def out_of_sight(real):
    if isinstance(real, Cats):
        return list(real.stock[1:])
    face_down = [
        card for pile, down in zip(real.columns, real.face_down, strict=True) for card in pile[:down]
    ]
    return [*face_down, *real.stock, *real.waste[:-1]]


def edges(step, unseen):
    """Small positions of both games, under every kind of rule, that are only just won or lost.

    Each comes with whether it is won, and with some of its cards unseen.
    """
    rng = Random(step)
    for row in (own_known("edges") + own_known("cats"))[::step]:
        if len(cards := out_of_sight(row.position)) >= unseen:
            yield row.position, row.best_home == 52, hide(row.position, rng.sample(cards, unseen))


def assert_lost_for_every_filling(deal):
    """By a search with no pruning. False if that is too large for some filling."""
    truths = [unpruned(filled(deal, order), 3000) for order in permutations(missing(deal))]
    assert all(truth.best_home < 52 for truth in truths if truth)
    return all(truths)


def follow(real, deal, moves=(), tops_only=False):
    """Every reply of a whole game, each held to the contract."""
    while True:
        found = scout(deal, moves)
        yield found
        assert found.undo <= len(moves)
        table = deal.play(*moves[: len(moves) - found.undo])
        moves = found.after
        if found.verdict != "open":
            assert real.play(*moves).is_won == (found.verdict is Verdict.WINNABLE)
            return
        for move in found.moves:
            assert not wanted(table)
            table = table.play(move)
        assert wanted(table) == (found.ask[-1],)
        seen = [
            "??" if tops_only and place.covered else card_at(real.play(*moves), place) for place in found.ask
        ]
        deal = learnt(deal, moves, seen)


def test_small_deals_are_won_or_lost_for_every_filling():
    won = proved = 0
    for real, is_winnable, deal in edges(7, 5):
        *_, last = follow(real, deal, tops_only=True)
        assert last.verdict is (Verdict.WINNABLE if is_winnable else Verdict.UNWINNABLE)
        won += is_winnable
        if not is_winnable and last.unseen:
            proved += assert_lost_for_every_filling(last.deal)
    assert min(won, proved) > 4


def test_a_hopeless_deal_is_lost_for_every_filling():
    proved = []
    for _, is_winnable, deal in edges(1, 2):
        if engine_of(deal).scouting().is_hopeless(deal, Run(Limits()), 10**5):
            assert not is_winnable
            proved.append((deal.game, assert_lost_for_every_filling(deal)))
    assert {game for game, _ in proved} == {"klondike", "cats"}
    assert sum(is_complete for _, is_complete in proved) > 3


def test_a_look_is_found_just_where_a_card_can_be_seen():
    answers = []
    for real, _, deal in edges(3, 2):
        if isinstance(deal, Klondike) and (visible := ever_in_view(real, 3000)):
            verdict, _ = engine_of(deal).scouting().look(deal, Run(Limits()), None)
            answers.append(verdict is Verdict.WINNABLE)
            assert answers[-1] == bool(visible & set(missing(deal)))
    assert min(answers.count(True), answers.count(False)) > 3


@pytest.mark.parametrize(
    ("real", "stock_seen"),
    [
        (Klondike.from_seed(2), True),
        (Klondike.from_seed(3), True),
        (Klondike.from_seed(17), False),
        (Klondike.from_seed(17, KlondikeRules(1, 2)), True),
        (Klondike.from_seed(4, KlondikeRules(3, 1, False, "any", "whole")), True),
        (Cats.from_seed(1), False),
    ],
)
def test_a_whole_deal_ends_as_it_would_with_every_card_known(real, stock_seen):
    deal = hide(real, set(out_of_sight(real)) - set(real.stock if stock_seen else ()))
    *_, last = follow(real, deal, tops_only=True)
    assert last.verdict is solve(real, shorten=False).verdict


def test_failed_guesses_prove_nothing(monkeypatch):
    monkeypatch.setattr("solver.analysis.scout.guesses.Guess.wins", lambda *_: False)
    real = Klondike.from_seed(1)
    *_, last = follow(real, real.as_seen())
    assert last.verdict is Verdict.WINNABLE


def test_a_lost_game_of_cats_is_begun_again():
    real = Cats.from_seed(1)
    moves = tuple(f"{card}-1" for card in real.stock[:44])
    first, *_, last = follow(real, hide(real, real.stock[45:]), moves)
    assert first.undo > len(first.kept) + 1
    assert first.restart == moves[: -first.undo]
    assert "restart the deal" in first.words.restart
    assert last.verdict is Verdict.WINNABLE


def test_going_back_is_told_by_a_card():
    found = scout(Klondike.from_seed(97), ["AH-f", "KD-1", "AC-f", "draw"])
    assert (found.verdict, found.undo, found.restart, found.chance) == ("winnable", 3, ("AH-f",), 1)
    assert found.words.undo == "Undo 3 moves, back to where the king of diamonds was on top of column 4."


def test_a_restart_cannot_lead_to_a_half_played_position():
    found = scout(Klondike.from_seed(97).play("AH-f"), ["KD-1", "AC-f", "draw"])
    assert (found.undo, found.restart) == (3, None)


def test_a_loss_from_a_half_played_table_says_nothing_of_the_deal(patience):
    table = Klondike.from_seed(97).play("AH-f", "KD-1")
    for position in (table, hide(table, table.columns[6][:2])):
        found = scout(position)
        assert found.verdict == "unwinnable"
        assert found.text == found.to_json()["text"]
        assert found.text.startswith("It cannot be won from this table")
    out = " ".join(patience("scout", write_position(table)).out.split())
    assert "from this table. The deal may still be won: undo further, or restart." in out
    assert scout(Klondike.from_seed(3)).text == "This deal cannot be won. That is proved, so you can stop."


def test_a_run_of_draws_to_an_unseen_card_names_the_last_card_that_is_known():
    real = Klondike.from_seed(1)
    draws = sentences(hide(real, real.stock[9:]), ["draw"] * 4)
    assert [said.text for said in draws] == [
        f"Draw 4 times: until {real.stock[8]} shows, and then once more."
    ]


def test_the_moves_after_a_restart_are_in_words():
    found = scout(Klondike.from_seed(97), ["AH-f", "KD-1", "AC-f", "draw"])
    assert found.words.restart.endswith("do this again: Move AH from column 1 to its foundation.")


def test_a_long_line_takes_little_memory():
    real = Klondike.from_seed(1)
    deal, line = hide(real, real.columns[6][:2]), (["draw"] * 8 + ["recycle"]) * 300
    tracemalloc.start()
    found = scout(deal, line)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (found.verdict, found.undo) == ("open", 0)
    assert peak < 4 * len(line) ** 2 / 5  # A fifth of what every prefix of the line would take.


def test_a_card_that_is_in_view_is_asked_for_first():
    found = scout(Klondike.from_seed(1).as_seen(), ["AH-f"])
    assert (found.verdict, found.undo, found.moves) == ("open", 0, ())
    assert found.words.ask == "Tell me the card that turns up in column 6."


def test_cards_that_were_drawn_past_stay_unseen():
    real = Klondike.from_seed(1)
    *_, last = follow(real, hide(real, real.stock[:3]), ("draw", "draw"))
    assert last.verdict is Verdict.WINNABLE


@pytest.mark.parametrize("unseen", [0, 21])
def test_a_limit_gives_no_verdict(unseen):
    deal = Klondike.from_seed(3).as_seen() if unseen else Klondike.from_seed(3)
    cancel = Event()
    cancel.set()
    found = scout(deal, cancel=cancel)
    assert (found.verdict, found.stopped, found.moves, found.chance) == ("undecided", "cancelled", (), None)
    assert scout(deal, nodes=1).verdict == "undecided"


def test_the_command_and_the_request_give_the_functions_answer(patience):
    deal = Klondike.from_seed(1).as_seen()
    expected = scout(deal, ["draw"]).to_json()
    outcome = patience("scout", write_position(deal), "--after", "draw", "--json")
    reply = solver.answer({"command": "scout", "deal": write_position(deal), "after": "draw"})
    assert outcome.status == 0
    assert outcome.json | {"seconds": 0} == expected | {"seconds": 0} == reply | {"seconds": 0}
    assert (expected["verdict"], expected["unseen"]) == ("open", 21)


def test_the_text_says_what_to_do_next(patience):
    text = write_position(Klondike.from_seed(1).as_seen())
    out = patience("scout", text, "--after", "AH-f").out
    assert "21 cards are still unseen" in out
    assert "the ?? that is in column 6, under 1 card" in out
    assert re.search('--after "AH-f"', out)
    assert patience("scout", "--seed", 3).status == 1
    twice = patience("scout", text.replace("(??) QC", "(7H) QC"))
    assert twice.status == 2
    assert "7H appears twice (column 2 and column 5)" in twice.err


@pytest.mark.parametrize("moves", ["draw", ["8D-f"], [7]])
def test_wrong_moves_are_refused(moves):
    with pytest.raises(InputError):
        scout(Klondike.from_seed(1).as_seen(), moves)
