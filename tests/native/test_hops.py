"""The expander, on positions that need a shift or a space."""

import pytest

from solver.engine.codec import CODE
from solver.engine.klondike.simple import moves_for
from solver.errors import InternalError
from solver.formats import read_position

HOME, TURN = 64, 128
COVERED = "foundations: 8C 7D 7H 9S\n1: 9C 8D\n2: TD\n3: (QS) (KD) 9D\n4: (QC) (KS) (TC) JD\n"
REST = "5: (QD) (KC) (JC) (JS) JH\n6: (QH) (KH) (TS) (TH) 8H\n7: 9H\n"


def moves(text, *steps, rules=""):
    return moves_for(read_position(f"game: klondike\n{rules}\n{text}"), list(steps))[0]


def test_a_cover_crosses_to_the_twin():
    assert moves(COVERED + REST, CODE["9S"], CODE["9C"] + HOME) == ("9S-2", "8D-2", "9C-f")


def test_a_cover_stays_where_runs_move_whole():
    with pytest.raises(InternalError):
        moves(COVERED + REST, CODE["9S"], CODE["9C"] + HOME, rules="runs: whole")


def test_a_space_is_made_where_any_card_may_fill_it():
    assert moves(COVERED + REST, CODE["JD"], rules="spaces: any") == ("9C-2", "JD-1")
    with pytest.raises(InternalError):
        moves(COVERED + REST, CODE["JD"])


def test_the_stock_is_turned_to_a_card():
    talon = "foundations: KC KD KH 7S\nwaste: KS QS JS TS 8S 9S\n"
    assert moves(talon, CODE["8S"] + HOME, TURN, rules="draw: 5") == ("recycle", "draw", "8S-f", "draw")
    with pytest.raises(InternalError):
        moves(talon, CODE["8S"] + HOME, rules="draw: 4")
