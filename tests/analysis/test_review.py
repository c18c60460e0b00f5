import random

import pytest
from support import CATS_RULES, HOUSE_RULES, KLONDIKE_RULES

from solver import Cats, Klondike, Verdict, analyze, read_position
from solver.analysis.review import review
from solver.engine.decide import decide
from solver.engine.limits import Limits

LIMITS = Limits()
CATS = "game: cats\nfoundations: 9C KD KH KS\n1: TC JC\nstock: QC KC"


def winnable(position):
    return decide(position, LIMITS).verdict is Verdict.WINNABLE


def careless_game(position, rng, length):
    moves = []
    while len(moves) < length and (legal := position.legal_moves()):
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return moves


def test_agrees_with_deciding_every_position_in_turn(monkeypatch):
    monkeypatch.setattr("solver.analysis.review._REASON_EFFORT", 0.001)
    rng = random.Random(3)
    deals = [
        Klondike.from_seed(seed, rules) for seed, rules in enumerate(KLONDIKE_RULES[8::2] + HOUSE_RULES[::2])
    ]
    deals += [Cats.from_seed(1, rules) for rules in CATS_RULES]
    blamed = 0
    for start in deals:
        moves = careless_game(start, rng, 40)
        found = review(start, moves, LIMITS)
        if found.lost_at is None:
            assert not winnable(start) or winnable(start.play(*moves))
            assert (found.first_lost == 0) == (not winnable(start))
            assert found.instead == ()
            continue
        blamed += 1
        before = start.play(*moves[: found.lost_at - 1])
        assert not winnable(before.play(moves[found.lost_at - 1]))
        assert found.instead
        assert set(found.instead) == {move for move in before.legal_moves() if winnable(before.play(move))}
    assert blamed >= 5


def test_a_limit_blames_no_move():
    start = Klondike.from_seed(1)
    found = review(start, ["draw"] * 5, Limits(nodes=1))
    assert (found.lost_at, found.first_lost) == (None, None)
    assert found.text.startswith("Undecided")


@pytest.mark.parametrize(
    ("deal", "moves", "lost_at", "text"),
    [
        (CATS, "QC-2 KC-3 gather-2314", 3, "Move 3 of 3 lost the game"),
        (CATS, "QC-2", None, "it can still be won"),
        (CATS, "QC-2 KC-3 gather-1234 TC-f JC-f QC-f KC-f", None, "it was won in 7 moves"),
        ("game: cats\npass: 2\nfoundations: TC KD KH KS\nstock: QC KC JC", "QC-w", None, "from the start"),
    ],
)
def test_the_command(patience, deal, moves, lost_at, text):
    outcome = patience("review", deal, "--moves", moves, "--json")
    assert (outcome.status, outcome.json["lost_at"]) == (0, lost_at)
    assert ("gather-1234" in outcome.json["instead"]) == (lost_at is not None)
    assert text in patience("review", deal, "--moves", moves).out


def test_an_illegal_move_is_bad_input(patience):
    outcome = patience("review", CATS, "--moves", "QC-2 KC-3 TC-f")
    assert outcome.status == 2
    assert "move 3 (TC-f) is illegal" in outcome.err


def test_the_scores_go_with_the_moves_and_the_better_move_has_its_plan(patience):
    arguments = "review", "--seed", 97, "--moves", "AH-f KD-1 AC-f draw"
    report = patience(*arguments, "--json").json
    assert [score["vegas"] for score in report["scores"]] == [-52, -47, -47, -42, -42]
    assert report["score"] == {"standard": 30, "vegas": -42}
    assert (report["move"], report["plan"]) == ("KD-1", ["AC-f"])
    assert report["better"].startswith("Move AC from column 3")
    assert "Score: standard 30, Vegas -42." in patience(*arguments).out
    assert "score" not in patience("review", CATS, "--moves", "QC-2", "--json").json


def test_the_table_of_scores_is_shown_only_when_asked_for(patience):
    arguments = "review", "--seed", 97, "--moves", "AH-f KD-1 AC-f draw"
    assert "1. AH-f" not in patience(*arguments).out
    assert "3. AC-f            30       -42" in patience(*arguments, "--scores").out


def test_the_losing_move_has_the_reason_of_the_position_that_it_left(patience):
    deal, moves = Klondike.from_seed(97), ["AH-f", "KD-1", "AC-f"]
    reason = review(deal, moves, LIMITS).reason
    assert reason.blocking
    assert reason.cause == analyze(deal.play(*moves[:2])).reason.cause
    assert reason.cause in patience("review", "--seed", 97, "--moves", " ".join(moves)).out
    assert review(Klondike.from_seed(29), ["draw"], LIMITS).reason.blocking == ("QH", "JH")
    assert review(deal, moves[:1], LIMITS).reason is None


def test_a_won_game_is_compared_with_the_shortest_win():
    start = read_position("game: klondike\ndraw: 1\nfoundations: JC KD KH KS\nstock: QC KC")
    slow = review(start, ["draw", "draw", "recycle", "draw", "QC-f", "draw", "KC-f"], LIMITS)
    assert slow.text.endswith("won in 7 moves. The shortest win takes 4, which is 3 fewer.")
    shortest = slow.to_json()["shortest"]
    assert (shortest["length"], shortest["optimal"]) == (4, True)
    assert review(start, shortest["moves"], LIMITS).text.endswith("won in 4 moves. No win is shorter.")


def test_a_saved_game_brings_its_own_moves(patience, tmp_path):
    saved = tmp_path / "game.json"
    patience("play", "--seed", 97, "--save", saved, stdin="AH-f\nKD-1\nquit\n")
    assert patience("review", saved, "--json").json["lost_at"] == 2
    outcome = patience("review", "--seed", 97)
    assert (outcome.status, "give --moves" in outcome.err) == (2, True)
