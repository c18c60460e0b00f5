"""In a batch, each deal gets the rules that stand over it, and no row vanishes or waits."""

import os
import sys
from itertools import islice
from threading import Thread

import pytest
from samples import CATS, CATS_LINE, DEAL, LINE, MIDGAME, PILES, SIGODEN_BOARD, deals, under

from solver.errors import InputError
from solver.formats import read_position, write_position
from solver.formats.batch import iter_deals, read_entry


def test_rules_hold_until_they_are_stated_again(batch):
    found = deals(batch(f"draw: 1\nredeals: 2\n{LINE}\n{CATS_LINE}\n\ndraw: 2\n{LINE}\n{LINE}\n\ndraw: 3"))
    assert found[:4] == [under(DEAL, draw=1, redeals=2), CATS, *[under(DEAL, draw=2, redeals=2)] * 2]
    assert found[4] == "line 10: 'draw: 3' has no deal below it"


def test_a_later_or_nearer_preset_replaces_older_rules(batch):
    found = deals(batch(f"draw 3, unlimited redeals\n{LINE}\nVegas\n{LINE}\n{LINE}\npreset: pysolfc\n{LINE}"))
    assert found == [DEAL, under(DEAL, redeals=2), under(DEAL, redeals=2), under(DEAL, draw=1)]
    found = deals(batch(f"draw: 2\nid,deck,preset\na,{LINE},pysolfc\nb,{LINE},"))
    assert found == [under(DEAL, draw=1), under(DEAL, draw=2)]


@pytest.mark.parametrize("format", ["deck", "digits", "pysol", "solvitaire"])
def test_a_rule_that_could_be_for_either_deal_is_refused_for_both(batch, format):
    text = write_position(DEAL, format)
    for both in (f"{text}\ndraw: 1\n\n{text}", f"{PILES}draw: 1\n{text}"):
        assert ["may be for the deal above it" in error for error in deals(batch(both))] == [True, True]
        assert [position.rules.draw for position in deals(batch(both, draw=1))] == [1, 1]
    assert deals(batch(f"{text}\ndraw: 1\n")) == [under(DEAL, draw=1)]
    assert deals(batch(f"{text} # draw: 1\n{text}")) == [under(DEAL, draw=1), DEAL]
    assert deals(batch(f"{PILES}draw: 1\n\n{text}")) == [under(MIDGAME, draw=1), DEAL]


def test_a_whole_positions_rules_are_its_own(batch):
    expected = [under(MIDGAME, draw=1, spaces="any"), MIDGAME, under(MIDGAME, runs="whole")]
    assert deals(batch("\n".join([*map(write_position, expected), LINE]))) == [*expected, DEAL]


@pytest.mark.parametrize("heading", ["Draw count", "DRAW", "draw_count"])
def test_a_column_gives_the_draw(batch, heading):
    table = f"name,{heading},deck,won,when\nx,1,{LINE},yes,May"
    assert batch(table) == [("x", under(DEAL, draw=1))]
    assert "line 1: these columns are not used: 'won' and 'when'." in batch.notes
    assert read_position(table) == read_position(table.replace(",", "\t")) == under(DEAL, draw=1)


def test_other_columns_of_rules(batch):
    table = f"deck;passes;preset;rules\n{LINE};3;;\n{LINE};;pysolfc;\n{LINE};;;no worry back\n{LINE};;;house"
    *good, bad = deals(batch(table))
    assert good == [under(DEAL, redeals=2), under(DEAL, draw=1), under(DEAL, worry_back=False)]
    assert bad.startswith("line 5: 'rules: house' has a word about the rules")
    for table in (
        f"deck,cards per draw setting\n{LINE},1",
        f"id,deck,note\nx,{LINE},draw 1",
        f"draw=1\t{LINE}",
        f"id,deck,turns\nx,{LINE},5",
        f"deck,draw1\n{LINE},winnable",
        f"id,deck,Draw (1 or 3)\na,{LINE},1",
        f"id,deck,Draw 1?\na,{LINE},yes",
        f"id,deck,Vegas\na,{LINE},TRUE",
        f"id,deck,,draw 1\na,{LINE}",
    ):
        assert "State it exactly" in batch(table)[0][1]
        with pytest.raises(InputError, match="State it exactly"):
            read_position(table)
    assert deals(batch(f"game,deck,title,moves\nMonday,{LINE},Turn 5,97")) == [DEAL]


def test_a_table_with_no_deck_column_is_told_to_name_one(batch):
    assert "one of them 'deck'" in batch(f"name,shuffle,won\nx,{LINE},yes")[0][1]


def test_a_line_that_holds_a_deal_is_never_a_comment(batch):
    assert batch(f"#1\t{LINE}\n# remark\n#N/A,{LINE}\n# old: {LINE}\n#{LINE}") == [
        (name, DEAL) for name in ("#1", "#N/A", "# old:", "#")
    ]
    first, second = batch(f"#,deck,draw\n#1,{LINE},1\n# remark\n#2,oops,1")
    assert (first, second[0]) == (("#1", under(DEAL, draw=1)), "#2")
    assert "found 'oops'" in second[1]
    assert read_position(f"#1\t{LINE}") == DEAL
    assert read_position(f"#\tdraw\tdeck\n1\t1\t{LINE}") == under(DEAL, draw=1)


@pytest.mark.parametrize("text", ["", "# nothing\n", "id,deck\n"])
def test_an_empty_batch_gets_a_message(batch, text):
    ((_, error),) = batch(text)
    assert "the input is empty" in error


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot watch a pipe")
@pytest.mark.parametrize(
    "text", [write_position(MIDGAME), PILES, SIGODEN_BOARD, "\n".join(CATS.stock)], ids=len
)
def test_a_deal_of_several_lines_does_not_wait_for_the_next(monkeypatch, text):
    source, sink = os.pipe()
    with open(source) as stdin, open(sink, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        pipe.write(f"{text}\n".encode())
        found = []
        reader = Thread(target=lambda: found.append(read_entry(next(iter_deals(["-"])))))
        reader.start()
        reader.join(20)
        assert found == [read_position(text)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot watch a pipe")
def test_a_line_that_is_no_deal_does_not_wait_for_the_next(monkeypatch):
    source, sink = os.pipe()
    with open(source) as stdin, open(sink, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        pipe.write(f"{LINE}\nnonsense\n".encode())
        found = []
        reader = Thread(target=lambda: found.extend(islice(iter_deals(["-"]), 2)))
        reader.start()
        reader.join(20)
        assert [entry.id for entry in found] == ["1", "2"]
