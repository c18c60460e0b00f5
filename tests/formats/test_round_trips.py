"""All that we write can be read back."""

import json
from dataclasses import replace

import pytest
from samples import CATS, DEAL, LINE, MIDGAME, played

from solver.api.reading import read_game
from solver.errors import InputError
from solver.formats import WRITABLE, read_position, write_position
from solver.formats.batch import iter_deals, read_entry
from solver.formats.saved import Saved, write_saved
from solver.games import Cats, CatsRules, Klondike, KlondikeRules
from solver.games.ink import Ink
from solver.games.rules import rules_text
from solver.output.board import board_text

HOUSE = KlondikeRules(5, 9, False, "any", "whole-or-top")
POSITIONS = [
    DEAL,
    MIDGAME,
    replace(MIDGAME, rules=HOUSE, redeals_used=2),
    played(Klondike.from_seed(4, KlondikeRules(1, 2)), 1, 70),
    CATS,
    played(Cats.from_seed(2, CatsRules("top-first")), 1, 44),
    played(CATS, 1, 65),
]


def batch(text):
    return [read_entry(entry) for entry in iter_deals([text])]


@pytest.mark.parametrize("position", POSITIONS, ids=range(len(POSITIONS)))
def test_show_and_convert(patience, position):
    text = write_position(position)
    painted = f"{rules_text(position.rules)}\n{board_text(position, ink=Ink(True, True))}\n"
    commands = [["show"], ["show", "--json"], ["convert", "--to", "position", "--json"]]
    outputs = [painted, *(patience(command, text, *flags).out for command, *flags in commands)]
    for output in outputs:
        assert read_position(output) == position
    assert batch("".join(outputs)) == [position] * len(outputs)


@pytest.mark.parametrize("format", WRITABLE)
def test_every_format_with_its_flag_or_in_json(patience, format):
    assert read_position(write_position(DEAL, format), format=format) == DEAL
    report = patience("convert", "--seed", 1, "--draw", 1, "--to", format, "--json").out
    assert read_position(report) == Klondike.from_seed(1, KlondikeRules(1))


def test_what_a_player_cannot_see_is_unseen():
    position = Klondike.from_seed(1, KlondikeRules(3, 2)).play("draw")
    board = board_text(position, reveal=False)
    assert read_position(board) == position.as_seen()
    typed = write_position(position.as_seen()).replace("??)", "##)").replace(" ??" * 21, " 21")
    assert "stock: 21\n" in typed
    assert read_position(typed) == position.as_seen()
    cats = played(CATS, 1, 20)
    assert read_position(board_text(cats, reveal=False)) == cats.as_seen()


@pytest.mark.parametrize("flags", [["--draw", 1, "--redeals", 2], ["--game", "cats"]])
def test_solves_text_is_a_deal_and_a_line(patience, flags):
    text = patience("solve", "--seed", 1, *flags).out
    report = patience("solve", "--seed", 1, *flags, "--json").json
    for reading in (read_game(text, moves=text), read_game(seed=1, moves=text)):
        assert (reading.start.rules.to_json(), list(reading.moves)) == (report["rules"], report["moves"])
    assert batch(text * 2) == [reading.start] * 2


@pytest.mark.parametrize("command", ["hint", "analyze", "scout"])
def test_a_board_above_any_answer(patience, command):
    for position in (MIDGAME, Klondike.from_seed(29), *[DEAL.as_seen()] * (command == "scout")):
        assert read_position(patience(command, write_position(position)).out) == position


def test_the_deals_that_deal_prints(patience):
    expected = [Klondike.from_seed(seed, KlondikeRules(1)) for seed in (1, 2)]
    for flags in (["--json"], ["--to", "position"], ["--to", "pysol", "--json"]):
        assert batch(patience("deal", "--seed", 1, "--count", 2, "--draw", 1, *flags).out) == expected


def test_a_saved_game_is_a_deal_and_a_line():
    start, moves = Klondike.from_seed(1, HOUSE), ("AH-f", "draw")
    saved = write_saved(Saved(start, start, moves, table=False, scouting=False))
    assert [read_position(saved)] == batch(saved) == [start.play(*moves)]
    assert read_game(saved, after="draw").played == (*moves, "draw")
    for reading in (read_game(saved, moves=saved), read_game(moves=saved), read_game(LINE, moves=saved)):
        assert (reading.position, reading.moves) == (start, moves)
    with pytest.raises(InputError, match="starts from another position"):
        read_game(seed=2, moves=saved)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("stock", ["1D"], "found '1D' in \"stock\""),
        ("face_down", [True] * 7, "found true"),
        ("rules", {"draw": 9}, "1 to 7"),
        ("game", [], "klondike or cats"),
        ("columns", [], "7 columns"),
        ("draw", 1, 'the key "draw"'),
    ],
)
def test_damaged_json_is_refused(key, value, message):
    with pytest.raises(InputError, match=message):
        read_position(json.dumps(DEAL.to_json() | {key: value}))
