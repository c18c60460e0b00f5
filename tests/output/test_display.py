"""Boards and sentences."""

import io
import re
import sys

import pytest

from solver import Cats, CatsRules, Klondike, read_position
from solver.cli import render
from solver.games.cats.words import gathering_text
from solver.games.ink import Ink
from solver.games.words import sentence, sentences
from solver.output.board import wrapped

PLAIN_BOARD = """\
Foundations:         --  --  AH  --

   1     2     3     4     5     6     7
  JS   (TC)  (QH)  (TD)  (3C)  (KH)  (7D)
        QC   (TH)  (6C)  (4H)  (KS)  (5S)
              3D   (JD)  (8S)  (9S)  (9D)
                    2S   (AS)  (KC)  (QS)
                          7H    8D   (KD)
                                     (9H)
                                      JC

Stock (next first):  2D  5D  6S  AC  2H  4S  2C  7S  7C  AD  QD  3S
                     5H  3H  6H  8C  4D  5C  TS  JH  9C
Waste (top last):    8H  4C  6D"""
CATS_BOARD = """\
1 top left (top card last):             2 top right (top card last):
  TS  5D  JS  JC  7C  KH  4C              --
  4D

              Foundations:         AC  AD  AH  AS

3 bottom left (top card last):          4 bottom right (top card last):
  9D                                      QH  JH

Next card:           QS
Stock:               36 face down"""
POSITION = Klondike.from_seed(1).play("AH-f", "draw")


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture
def terminal(monkeypatch):
    def attach(encoding="utf-8"):
        monkeypatch.delenv("NO_COLOR", raising=False)
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys, "stdout", Terminal(io.BytesIO(), encoding))

    return attach


def without_colour(text):
    return re.sub("\x1b\\[\\d+m", "", text)


def test_a_pipe_or_no_color_gets_a_plain_board(terminal, monkeypatch):
    assert render.board(POSITION) == PLAIN_BOARD
    terminal()
    monkeypatch.setenv("NO_COLOR", "1")
    assert render.board(POSITION) == PLAIN_BOARD


def test_a_terminal_gets_symbols_and_colour_in_the_same_places(terminal):
    terminal()
    board = render.board(POSITION)
    assert "\x1b[31m7♥" in board
    rows = without_colour(board).splitlines()
    assert rows[3].rstrip() == "  J♠  (10♣)  (Q♥) (10♦)  (3♣)  (K♥)  (7♦)"
    assert (
        without_colour(Ink(True, True).prose("Play TH-3: TH onto JS. See AS.txt"))
        == "Play TH-3: 10♥ onto J♠. See AS.txt"
    )


def test_a_terminal_without_the_symbols_gets_letters(terminal):
    terminal("latin-1")
    assert [
        row.rstrip() for row in without_colour(render.board(POSITION)).splitlines()
    ] == PLAIN_BOARD.splitlines()


def test_the_piles_of_cats_stand_in_the_corners():
    deal = Cats.from_seed(1)
    position = deal.play(*(f"{card}-{pile}" for card, pile in zip(deal.stock, "11111111344", strict=False)))
    assert render.board(position, reveal=False) == CATS_BOARD


def test_long_lines_break_between_words_even_with_tens():
    text = wrapped("12. Move TH from column 1 onto JS, then TD, TC and TS.", 30)
    assert Ink(symbols=True).prose(text).splitlines() == [
        "12. Move 10♥ from column 1",
        "    onto J♠, then 10♦, 10♣",
        "    and 10♠.",
    ]


def test_a_players_board_shows_no_hidden_card():
    def shown(position):
        return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", render.board(position, reveal=False)))

    assert shown(POSITION) == {"AH", "JS", "QC", "3D", "2S", "7H", "8D", "JC", "8H", "4C", "6D"}
    assert shown(Cats.from_seed(1).play("TS-2")) == {"AC", "AD", "AH", "AS", "TS", "5D"}


@pytest.mark.parametrize(
    ("run", "words"), [("KS QH", "KS and the QH on it"), ("KS QH JC", "KS and the 2 cards on it")]
)
def test_a_run_is_named_by_its_lowest_card(run, words):
    stock = "QC KC JD QD KD JH KH JS QS" + ("" if "JC" in run else " JC")
    position = read_position(f"foundations: TC TD TH TS\n1: {run}\nstock: {stock}")
    assert sentence(position, "KS-2") == f"Move {words} from column 1 to empty column 2."


def test_sentences_name_both_cards_and_merge_draws():
    assert sentences(Klondike.from_seed(1), ["2S-3", "AH-f", "draw", "draw", "draw"]) == [
        (1, 1, "Move 2S from column 4 onto 3D in column 3, and turn up JD."),
        (2, 2, "Move AH from column 6 to its foundation, and turn up 8D."),
        (3, 5, "Draw 3 times, to show 4S."),
    ]
    cats = Cats.from_seed(1)
    assert sentence(cats, "TS-2") == "Turn TS and start pile 2 (top right)."
    assert sentence(cats.play("TS-2"), "5D-2") == "Turn 5D and put it on TS in pile 2 (top right)."


@pytest.mark.parametrize(
    ("gather", "how"),
    [
        ("bottom-first", "lay on top of it pile 1 (top left), and turn the stack over."),
        ("top-first", "slide under it pile 1 (top left), and deal from the top of the face-up stack."),
    ],
)
def test_gathering_is_told_for_the_rule_in_force(gather, how):
    position = Cats((("KC",), (), ("KD",), ()), foundations=(12, 12, 13, 13), rules=CatsRules(gather))
    assert gathering_text(position, "2341") == f"Pick up pile 3 (bottom left), {how}"
