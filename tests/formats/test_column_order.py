"""Columns may come in any order, as in a left-handed app, and moves keep the user's numbers."""

import re
from dataclasses import replace
from random import Random

import pytest
from samples import DEAL
from support import HOUSE_RULES, klondike_endgame

import solver
from solver import InputError, Klondike, Verdict, read_position, write_position

MIRROR = range(6, -1, -1)


def reordered(position, order=MIRROR):
    columns, face_down = zip(*((position.columns[at], position.face_down[at]) for at in order), strict=True)
    return replace(position, columns=columns, face_down=face_down)


@pytest.mark.parametrize("format", ["position", "solvitaire", "lonelybot", "pysol"])
def test_the_tallest_column_may_come_first(format):
    mirrored = reordered(DEAL)
    text = write_position(mirrored, format)
    assert read_position(text) == mirrored
    assert "AH-f" in mirrored.legal_moves()
    assert "2S-5" in mirrored.legal_moves()
    if format != "position":
        unmarked = re.sub(r'<(?!=)|(?<!=)>|[cdhs](?="[],])', lambda mark: mark[0].strip("<>").upper(), text)
        assert read_position(unmarked) == mirrored


def test_a_deck_line_cannot_keep_the_numbers():
    with pytest.raises(InputError, match="not in the order of their sizes"):
        write_position(reordered(DEAL), "deck")


def test_no_order_allows_more_face_down_cards_than_a_deal_has():
    columns = (("TC", "JS"), ("QH", "QC"), ("TH", "3D"), *DEAL.columns[3:6], DEAL.columns[6][1:])
    position = replace(DEAL, columns=(("7D", *columns[0]), *columns[1:]), face_down=(2, 1, 1, 3, 4, 5, 5))
    with pytest.raises(InputError, match="each have 1 or more face down, but a deal has only 6 such columns"):
        position.check()


def test_the_order_of_the_columns_changes_no_verdict():
    rng, verdicts = Random(1), set()
    for seed in range(1, 49):
        deal = Klondike.from_seed(seed)
        for other in (reordered(deal), reordered(deal, rng.sample(range(7), 7))):
            verdicts.add(verdict := solver.solve(other, shorten=False).verdict)
            assert verdict == solver.solve(deal, shorten=False).verdict
    assert verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}


def test_the_order_of_the_columns_changes_no_shortest_win():
    rng, lengths = Random(2), set()
    for rules in HOUSE_RULES * 2:
        ending = klondike_endgame(rng, rules, 18)
        usual, mirrored = (solver.solve(each, shortest=True) for each in (ending, reordered(ending)))
        assert (mirrored.verdict, mirrored.length) == (usual.verdict, usual.length)
        assert len({solver.solve(each, best_score=True).home for each in (ending, reordered(ending))}) == 1
        lengths.add(usual.length)
    assert len(lengths) > 5
