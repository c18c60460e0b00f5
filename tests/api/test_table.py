"""The requests that only the page makes."""

import json
import re

import pytest

from solver import Cats, CatsRules, Klondike, KlondikeRules, answer, read_position, solve, write_position
from solver.games import GAMES, RULES
from solver.games.unseen import blank

SEED_1 = Klondike.from_seed(1)


def ask(command, position=None, **keys):
    reply = answer({"command": command, **({"deal": write_position(position)} if position else {}), **keys})
    assert json.loads(json.dumps(reply)) == reply
    return reply


def test_every_choice_in_the_menus_is_accepted():
    menus = ask("games")
    assert [game["name"] for game in menus["games"]] == list(GAMES)
    assert [rule["name"] for game in menus["games"] for rule in game["rules"]] == list(RULES)
    for game in menus["games"]:
        for rule in game["rules"]:
            for value in [choice["value"] for choice in rule["choices"]] + [rule["least"]] * (
                rule["least"] == 0
            ):
                assert (
                    ask("setup", game=game["name"], **{rule["name"]: value})["rules"][rule["name"]] == value
                )
        for preset in game["presets"]:
            assert "error" not in ask("setup", game=game["name"], preset=preset)
    for numbering in menus["numberings"]:
        assert "error" not in ask(
            "table", seed=10**30 if numbering == "microsoft" else 1, numbering=numbering
        )


@pytest.mark.parametrize(
    "deal", [Klondike.from_seed(1, KlondikeRules(1, 5)), Cats.from_seed(1, CatsRules("top-first"))]
)
def test_a_table_entered_as_it_is_drawn_is_the_same_position(deal):
    line = solve(deal, shorten=False).moves
    for length in range(0, len(line), 9):
        table = ask("table", deal, after=" ".join(line[:length]))
        keys = {"piles": table["frame"]["piles"], "counter": table["counter"]["value"], **table["rules"]}
        assert read_position(ask("enter", game=deal.game, **keys)["deal"]) == deal.play(*line[:length])


def test_reading_offers_the_choices_that_a_note_or_an_error_mentions():
    text = write_position(SEED_1, "columns")
    (remark,) = ask("read", text=text)["remarks"]
    assert {"option": "format", "value": "columns"} in remark["parts"]
    chosen = ask("read", text=text, options={"format": "columns", "draw": 1, "after": "draw"})
    assert (chosen["played"], chosen["remarks"]) == (["draw"], [])
    assert read_position(chosen["deal"]) == Klondike.from_seed(1, KlondikeRules(draw=1))
    assert list(ask("read", number="1e3")) == list(ask("read", text="AH AH")) == ["remarks"]


def test_rules_name_the_presets_that_they_fit():
    assert ask("setup", redeals=2)["presets"][0] == ask("setup", draw=1, redeals=0)["presets"][0] == "vegas"
    assert ask("setup", draw=1)["presets"][:2] == ["kpatience", "pysolfc"]
    assert ask("setup", spaces="any")["presets"] == ask("setup", game="cats")["presets"] == []


def test_the_legal_moves_do_not_name_a_hidden_card():
    table = ask("table", SEED_1, redeals=2)
    assert [move["move"] for move in table["legal"]] == SEED_1.legal_moves()
    named = re.findall(r"\b[A2-9TJQK][CDHS]\b", " ".join(move["text"] for move in table["legal"]))
    assert set(named) == {"AH", "2S", "3D"}
    assert (table["stock_known"], ask("table", SEED_1)["stock_known"]) == (False, True)


def test_a_line_goes_on_from_the_moves_played():
    line = ask("line", SEED_1, after="AH-f", moves="draw draw 2S-3")
    assert [frame["score"]["standard"] for frame in line["frames"]] == [15, 15, 15, 20]
    assert [(told["first"], told["last"]) for told in line["sentences"]] == [(1, 2), (3, 3)]
    assert line["frames"][-1]["piles"]["3"] == ["QHTH", "3D2S"]
    assert "move 2 (KS-f) is illegal" in ask("line", SEED_1, after="AH-f", moves="KS-f")["error"]


def test_a_line_is_cut_at_the_first_move_that_does_not_fit():
    assert ask("fit", SEED_1, line="AH-f draw KS-f draw")["played"] == ["AH-f", "draw"]


def test_a_table_says_whether_it_began_fresh_and_which_cards_it_needs():
    table = ask("table", SEED_1.as_seen(), after="AH-f")
    assert (table["fresh"], table["wanted"]) == (True, [{"pile": "6", "row": 4, "covered": False}])
    assert not ask("table", SEED_1.play("draw"))["fresh"]


def test_cards_are_turned_up():
    turned = ask("turn_up", SEED_1.as_seen(), after="AH-f", cards="8D")
    assert read_position(turned["deal"]).columns[5][-3:] == ("??", "8D", "AH")
    assert "column 1" in ask("turn_up", SEED_1.as_seen(), after="AH-f", cards="JS")["error"]


@pytest.mark.parametrize(
    ("command", "position", "keys"),
    [
        ("enter", None, {}),
        ("enter", None, {"piles": {"1": 7}}),
        ("enter", None, {"piles": dict.fromkeys([*"1234567CDHS", "stock", "waste"], ("", "X"))}),
        ("enter", None, {"game": "cats", "counter": 3}),
        ("decode", None, {"file": {"base64": "abc"}}),
        ("decode", None, {"file": {"base64": "AAEC"}}),
        ("read", None, {"text": 7}),
        ("read", None, {"text": "", "usual": 7}),
        ("read", None, {"number": "1", "options": {"after": []}}),
        ("turn_up", blank(CatsRules()), {"cards": 7}),
    ],
)
def test_bad_input_is_refused(command, position, keys):
    assert ask(command, position, **keys)["status"] == 2
