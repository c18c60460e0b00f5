import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import solver
from solver import Cats, InputError, Klondike, KlondikeRules, solve
from solver.cli.play import quoted_for_shell
from solver.cli.play_console import Console
from solver.formats import read_position
from solver.formats.saved import write_saved
from solver.games.unseen import blank, card_at
from solver.play.game import Sitting
from solver.play.saves import load
from solver.play.typed import typed_moves

BOARD = """
game: klondike
draw: 1
foundations: 8C 7D KH 9S
1: TD
2: KC QD JS
5: (8D) (KS) (QC) (JC) 9C
6: QS
stock: TC KD 9D JD
waste: TS
"""
CATS = "game: cats\nfoundations: 9C KD KH KS\n1: JC TC\nstock: QC KC"
TOPS = "ah 9d 10s 4c kd 7s 2c"
SAVE = "patience-game.json"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def play(patience):
    def session(arguments, *lines):
        outcome = patience("play", *arguments, "--effort", 0.05, stdin="".join(f"{line}\n" for line in lines))
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out

    return session


@pytest.mark.parametrize(
    ("deal", "text", "moves"),
    [
        (BOARD, "d", "draw"),
        (BOARD, "9c", "9C-f"),
        (BOARD, "10d", "TD-2"),
        (BOARD, "9c 1", "9C-1"),
        (BOARD, "9♣1", "9C-1"),
        (BOARD, "10S to home", "TS-f"),
        (BOARD, "5 1", "9C-1"),
        (BOARD, "12", "TD-2"),
        (BOARD, "5f", "9C-f"),
        (BOARD, "w f", "TS-f"),
        (BOARD, "kh", "KH-3"),
        (BOARD, "draw TD-2", "draw TD-2"),
        (BOARD, "auto", "TS-f JS-f 9C-f QS-f"),
        (CATS, "3", "QC-3"),
        (CATS, "home", "TC-f"),
        (CATS, "1 f", "TC-f"),
        (CATS, "3 1 4 2", "gather-3142"),
        (CATS, "gather 3142", "gather-3142"),
    ],
)
def test_short_moves(deal, text, moves):
    assert typed_moves(read_position(deal), text) == moves.split()


@pytest.mark.parametrize(
    ("deal", "text", "cause"),
    [
        (BOARD, "3 1", "column 3 is empty"),
        (BOARD, "qs", "QS cannot move now"),
        (BOARD, "dance", "Type help"),
        (CATS, "qc", "say where QC goes"),
        (CATS, "1123", "each pile once"),
    ],
)
def test_a_move_that_means_nothing_is_explained(deal, text, cause):
    with pytest.raises(InputError, match=cause):
        typed_moves(read_position(deal), text)


@pytest.mark.parametrize("game", [Klondike, Cats])
def test_a_whole_game_saved_half_way(play, game):
    moves = solve(game.from_seed(1)).moves
    assert f"--resume {SAVE}" in play(["--game", game.game, "--seed", 1], *moves[:40])
    assert f"You won, in {len(moves)} moves" in play(["--resume", SAVE], "undo 2", *moves[38:])
    assert os.listdir() == [SAVE]


def test_hints_are_played_by_enter(play):
    assert "You won" in play([BOARD], *["hint", ""] * 60)
    assert "You won" in play([CATS], *["fair", ""] * 4)
    assert os.listdir() == []


def test_can_i_still_win_shows_the_way_back(play):
    deal = "game: cats\nfoundations: 9C KD KH KS\nstock: JC QC KC TC\npass: 1"
    out = play([deal], "can I still win?", *"1111", "1234", "w", "win?", "undo", "win")
    assert out.count("Yes, you can still win.") == 1
    assert "Type undo 2 to go back" in out
    assert "Type undo to go back" in out


def test_mistakes_change_nothing_and_show_no_hidden_card(play):
    out = play([BOARD], "9c 2", "8d 1", "draw draw 8D-1", "undo", "undo x", "", "\x00", "fix 7h", "moves")
    assert out.count("Sorry") == 8
    assert not {"KS", "QC", "JC"} & set(out.replace("(", " ").replace(")", " ").split())
    assert "face down in column" not in out
    assert os.listdir() == []


def cards_turned_up(game, real):
    """What a player at the real table would type."""
    return [card_at(real, place) for place in game.wanted]


@pytest.mark.parametrize(
    "deal", [Klondike.from_seed(1), Klondike.from_seed(1, KlondikeRules(1, 2)), Cats.from_seed(1)]
)
def test_real_cards_are_learnt_as_they_turn_up(deal):
    game, real = Sitting(blank(deal.rules), table=True), deal
    for number, move in enumerate(solve(deal, shorten=False).moves):
        if number % 20 == 0:
            Path(SAVE).write_text(write_saved(game.saved))
            assert load(SAVE).saved == game.saved
        if game.wanted:
            game.turn_up(cards_turned_up(game, real))
        game.position.check()
        assert game.position.legal_moves() == real.legal_moves()
        game.play([move])
        real = real.play(move)
    assert game.position.is_won


def test_a_table_game_asks_for_cards_and_advises(play):
    tops = "ah 9d 10s 4c kd 7s"
    out = play(
        ["--table"], tops, f"{tops} ah", f"{tops} 2c", "fix 2c 2d", "9d 3", "ah", "5h", "d", "?? ?? 8c"
    )
    assert "that is 6 cards, where I need 7" in out
    assert "AH is already on top of column 1, so it cannot also be on top of column 7" in " ".join(
        out.split()
    )
    assert "Which card is face up in column 2?" in out
    assert out.count("Advice:") == 4
    assert out.count("The last advice counts as not followed") == 1
    position = load(SAVE).position
    assert [column[-1] for column in position.columns] == ["AH", "5H", "9D", "4C", "KD", "7S", "2D"]
    assert position.waste == ("??", "??", "8C")


def test_cards_once_seen_are_never_asked_for_again(play):
    play(["--table"], TOPS, "9d 3", "5h", "d", "2h 3h 8c", "restart")
    assert load(SAVE).moves == ()
    out = play(["--resume", SAVE], "d", "9d 3", "5h 6")
    assert "Which" not in out
    assert "cards are still unseen" in out
    assert load(SAVE).position.waste == ("2H", "3H", "8C")


def test_a_memory_that_contradicts_the_turns_names_both_places(play, patience):
    play(["--table"], TOPS, "9d 3", "5h", "undo")
    record = json.loads(Path(SAVE).read_text())
    record["seen"] = record["seen"].replace("(5H) 9D", "(9D) 5H")
    Path(SAVE).write_text(json.dumps(record))
    outcome = patience("play", "--resume", SAVE)
    assert outcome.status == 2
    assert "9D is on top of column 2 by the turns, but in column 2, under 1 card in `seen`" in outcome.err


def test_a_new_card_accepts_the_advice_and_a_wrong_one_changes_nothing(play):
    out = " ".join(play(["--table", "--game", "cats"], "jc", "5h", "jc", "9s 2", "3d1").split())
    assert "JC is already in pile 4, so it cannot also be the next card" in out
    assert [move[:2] for move in load(SAVE).moves] == ["JC", "5H", "9S", "3D"]
    assert load(SAVE).moves[2:] == ("9S-2", "3D-1")
    assert "about >" not in out


@pytest.mark.parametrize(
    ("real", "flag"),
    [(Klondike.from_seed(1), "--scout"), (Cats.from_seed(1), "--table")],
    ids=["klondike", "cats"],
)
def test_a_whole_game_takes_under_160_keys_and_80_columns(patience, monkeypatch, real, flag):
    consoles, typed = [], []
    monkeypatch.setattr(Console, "run", lambda self, run=Console.run: consoles.append(self) or run(self))

    def player(prompt):
        table = Sitting.restored(consoles[0]._game.saved)
        if not table.wanted:
            table.accept(consoles[0].offer)
        typed.append("".join(cards_turned_up(table, real.play(*table.moves))))
        print(prompt, end="")
        return typed[-1]

    monkeypatch.setattr("builtins.input", player)
    monkeypatch.setenv("COLUMNS", "80")
    out = patience("play", "--game", real.game, flag).out
    assert "You won" in out
    assert sum(len(line) + 1 for line in typed) < 160
    assert len("".join(typed)) == 2 * (51 - real.home)
    assert max(map(len, out.splitlines())) <= 80


def test_the_score_is_shown_as_the_game_goes(play):
    out = play(["--seed", 1, "--spaces", "any", "--runs", "whole"], "ah", "undo")
    assert re.findall("Score: (.*)", out) == [
        "standard 0, Vegas -52",
        "standard 15, Vegas -47",
        "standard 0, Vegas -52",
    ]


def test_a_correction_takes_back_the_moves_that_do_not_fit():
    game = Sitting(blank(KlondikeRules()), table=True)
    game.turn_up(["9D", "TS", "4C", "KD", "7S", "2C", "AH"])
    game.play(["9D-2"])
    assert (game.correct("9D", "9H"), game.moves) == (0, ("9H-2",))
    assert (game.correct("TS", "TH"), game.moves) == (1, ())


def test_other_files_are_never_written_over(play, patience):
    Path(SAVE).write_text("mine")
    out = play([BOARD], "d", f"save {SAVE}", "quit")
    assert "exists already" in out
    assert "--resume patience-game-2.json" in out
    assert patience("play", BOARD, "--save", SAVE).status == 2
    assert Path(SAVE).read_text() == "mine"


def test_a_game_that_cannot_be_written_is_shown(play, monkeypatch):
    def full(*_):
        raise InputError("No space left on device")

    monkeypatch.setattr("solver.play.saves.write_file", full)
    out = play([BOARD], "d")
    Path("copied").write_text(out[out.index("{") :])
    assert load("copied").moves == ("draw",)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "needs a newer patience"),
        ({"format": "other"}, "not a whole saved game"),
        ({"turns": 7}, "damaged"),
        ({"turns": ["deal", "QS-1"]}, "turn 1 (QS-1)"),
        ({"turns": ["deal 7H"]}, "turn 0"),
        ({"rules": {"draw": [9]}}, "--draw must be"),
        ({"start": None}, "unknown"),
    ],
)
def test_a_bad_save_is_refused_and_left_alone(play, patience, change, cause):
    play([BOARD], "d")
    text = json.dumps(json.loads(Path(SAVE).read_text()) | change)
    Path(SAVE).write_text(text)
    outcome = patience("play", "--resume", SAVE, stdin="d\n")
    assert outcome.status == 2
    assert cause in outcome.err
    assert Path(SAVE).read_text() == text


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_a_signal_loses_nothing(name):
    number = getattr(signal, name)
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "solver", "play", BOARD],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": str(Path(solver.__file__).parents[1])},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        os.write(process.stdin.fileno(), b"d\n")
        said = b""
        while said.count(b"Your move") < 2:
            said += (more := os.read(process.stdout.fileno(), 4096))
            assert more
        process.send_signal(number)
        process.stdin.close()  # Python sees a signal that comes just before its read only when that ends.
        assert process.wait(60) == 128 + number
    assert load(SAVE).moves == ("draw",)


def test_a_signal_does_not_cut_the_last_save_short(play, monkeypatch):
    def disturbed(path, text):
        signal.raise_signal(signal.SIGINT)
        Path(path).write_text(text)

    monkeypatch.setattr("solver.play.saves.write_file", disturbed)
    play([BOARD], "d")
    assert load(SAVE).moves == ("draw",)


def test_review_goes_through_the_moves_so_far(patience, tmp_path):
    typed = "review\ndraw\ndraw\nreview\nquit\n"
    out = patience("play", "--seed", 97, "--save", tmp_path / "game.json", stdin=typed).out
    assert "no move to review yet" in out
    assert "No mistake in 2 moves." in out


def test_the_hint_to_resume_is_quoted_for_the_systems_shell(monkeypatch):
    assert quoted_for_shell("my game.json") == "'my game.json'"
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted_for_shell(r"C:\my games\a.json") == r'"C:\my games\a.json"'
