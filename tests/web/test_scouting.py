"""Stuck in an app, as a player uses it. PATIENCE_SCOUT_SEEDS=100-199 plays more of the random games."""

import json
import os
import re
from dataclasses import replace
from random import Random
from urllib.parse import urlencode

import pytest

from solver import Klondike, KlondikeRules, read_position, solve
from solver.games.cards import DECK
from solver.games.unseen import missing, renamed
from solver.output.page.frames import frame
from solver.studies.seeds import seed_range

pytest.importorskip("playwright")
from web.app import App, Player, face_up, hiding, mirrored, random_game
from web.eyes import Eyes
from web.visitor import at_one_size

pytestmark = at_one_size

SEEDS = os.environ.get("PATIENCE_SCOUT_SEEDS")
ENDGAME = """
draw: 1
foundations: TC 9D TH TS
1: KC
2: (KD) JS
3: (JH) (KH) QH
4: (TD) JC
5: QS
stock: KS QC JD QD
"""
FIRST_RELEASE = (
    "#v=1&deal=game%3A+klondike%0Adraw%3A+3%0Aredeals%3A+unlimited%0Aworry+back%3A+yes%0Afoundations%3A%0A"
    "1%3A+AH%0A2%3A+%28JC%29+TC%0A3%3A+%28QS%29+%284H%29+AC%0A4%3A+%286H%29+%289H%29+%287H%29+KD%0A"
    "5%3A+%28KS%29+%283S%29+%28TD%29+%289D%29+KH%0A6%3A+%282D%29+%282S%29+%289C%29+%286S%29+%286D%29+TS%0A"
    "7%3A+%28%3F%3F%29+%28%3F%3F%29+%28%3F%3F%29+%28AS%29+%289S%29+%286C%29+7C%0A"
    "stock%3A+4S+AD+QD+4D+QC+7D+3D+8D+8C+5H+3H+5C+5S+JS+5D+8S+3C+TH+2C+JH+4C+JD+2H+KC%0A"
    "waste%3A%0Aredeals+used%3A+0&moves=AH-f+KD-1&step=2&view=scout"
)
"""Seed 97, two moves into a list. That release did not store the list."""


@pytest.fixture
def eyes(visitor):
    return Eyes(visitor.page.evaluate, visitor.page.touchscreen.tap, visitor.page.reload)


def exchanging(deal, one, other):
    return renamed(deal, lambda card: {one: other, other: one}.get(card, card))


def sit_down(visitor, eyes, real, shown, moves=(), seed=0, automatic=False, **habits):
    """A player whose app has `real`, and who has entered `shown`."""
    app = App(real, automatic)
    for move in moves:
        app.play(move)
    app.move_by_itself()
    visitor.open(shown, "scout", moves)
    return Player(eyes, app, set(DECK) - set(missing(shown)), Random(seed), **habits)


def enter(eyes, cards, *more):
    eyes.press("I'm stuck in an app", *more, *cards, "Done")
    eyes.wait_for("Fix a card")


@pytest.mark.parametrize("seed", seed_range(SEEDS) if SEEDS else [3, 12, 18])
def test_slips_and_reloads_at_random_end_in_the_right_verdict(visitor, eyes, seed):
    real, shown = random_game(seed)
    habits = {"slips": 0.25, "whims": 0.15, "reloads": 0.1}
    player = sit_down(visitor, eyes, real, shown, seed=seed, automatic=seed % 4 == 2, **habits)
    verdict = player.play()
    print(verdict, dict(player.events))
    assert verdict == solve(real, shorten=False).verdict


@pytest.mark.parametrize("steps", [1, 0], ids=["stepping", "reading"])
def test_after_a_move_that_the_app_refuses_it_asks_how_far_they_got(visitor, eyes, steps):
    real = read_position(ENDGAME)
    player = sit_down(visitor, eyes, real, exchanging(real, "QH", "QS"), steps=steps)
    player.names |= {"QH": "QS", "QS": "QH"}
    player.play(until="How far did you get")
    assert player.events["refused"] == 1
    assert player.made > 0
    assert ("That is where I am" in eyes.look().buttons) == bool(steps)
    visitor.check_screen()
    player.steps = 0
    assert player.play() == "winnable"


def test_a_grey_key_offers_the_fix_and_the_card_is_asked_for_again(visitor, eyes):
    real = Klondike.from_seed(1)
    shown = renamed(real.as_seen(), lambda card: "8D" if card == "2S" else card)
    player = sit_down(visitor, eyes, real, shown, ["AH-f"])
    player.names["2S"] = player.names.pop("8D")
    assert "8D before: it is in column 4" in player.play(until="really there").text
    eyes.press("2S")
    sight = eyes.look()
    assert sight.text == "The card is changed to 2S. Tap the card that turns up in column 6."
    assert (sight.piles["H"], sight.piles["4"][-1], "8D" in sight.keys) == (["AH"], "2S", True)


def test_a_reload_at_every_step_of_going_back_changes_nothing(visitor, eyes):
    real = Klondike.from_seed(97)
    moves = ["AH-f", "KD-1", "AC-f", "draw"]
    player = sit_down(visitor, eyes, real, hiding(real, real.columns[6][:2]), moves, steps=0, reloads=1)
    assert "king of diamonds was on top of column 4" in player.play(until="Undo 3 moves").text
    player.play(until="Tap the card")
    assert player.app.moves[:2] != moves[:2]
    player.reload(eyes.look())
    player.check_picture(eyes.look())


def test_moves_that_a_fix_rules_out_are_undone_once_with_the_others(visitor, eyes):
    real = Klondike.from_seed(97)
    player = sit_down(
        visitor, eyes, real, hiding(real, real.columns[6][:2]), ["AH-f", "KD-1", "AC-f", "draw"]
    )
    eyes.press("Fix a card", "No, I have undone nothing", "AC")
    assert "Can't see it" not in eyes.look().buttons  # It was face up from the start.
    eyes.press("QH")
    sight = eyes.look()
    # The last two moves do not fit, and the one before them loses.
    assert re.findall(r"Undo \d+", sight.text) == ["Undo 3"]
    assert (sight.piles["H"], sight.piles["3"][-1], sight.piles["4"][-1]) == (["AH"], "QH", "KD")
    player.reload(sight)
    eyes.press("Fix a card", "Cancel")
    assert eyes.look() == sight


def test_going_back_can_be_taken_back_or_replaced_by_a_restart(visitor, eyes):
    real = Klondike.from_seed(97)
    player = sit_down(visitor, eyes, real, real, ["AH-f", "KD-1", "AC-f", "draw"], steps=0)
    sight = eyes.look()
    assert "This deal can be won. Go back to" in sight.text
    eyes.press("Done", "Back")
    assert eyes.look() == sight
    eyes.press("Restart instead")
    assert player.play(until="Make these").current == "1 Move AH from column 1 to its foundation."
    eyes.press("More", "I have lost my place")
    assert player.play() == "winnable"
    assert player.events["restart"] == 2


def test_stricter_rules_take_back_the_moves_that_they_forbid(visitor, eyes):
    real = read_position(ENDGAME)
    sit_down(visitor, eyes, real, real, ["JC-f", "TD-f", "JC-3"])
    eyes.press("Klondike, draw 1")
    visitor.page.get_by_role("combobox", name="Worry-back").select_option("no")
    eyes.press("Use these rules", "None of them", "That is where I am")
    sight = eyes.look()
    assert re.match("Undo 1 move in your app. .*no worry-back", sight.text)
    assert sight.piles["C"][-1] == "JC"


def test_a_change_of_draw_forgets_the_stock_and_begins_again(visitor, eyes):
    real = Klondike.from_seed(1, KlondikeRules(1))
    visitor.open()
    enter(eyes, face_up(real))
    assert "Only one card? Change the rules" in eyes.look().text
    eyes.press("Can't see it", "Can't see it")
    sight = eyes.look()
    eyes.reload()
    assert eyes.look() == sight
    eyes.press("8H")
    eyes.look()
    eyes.press("More", "Klondike, draw 3")
    visitor.page.get_by_label("Draw").select_option("1")
    eyes.press("Use these rules")
    eyes.wait_for("Restart the deal")
    player = Player(eyes, App(real), face_up(real), Random(0))
    player.play(until=r"2\. Draw")
    assert visitor.deal.stock[:3] == ("8H", "??", "??")


def test_an_app_that_moves_by_itself_is_followed(visitor, eyes):
    real = Klondike.from_seed(97)
    player = sit_down(visitor, eyes, real, hiding(real, [*real.stock[:6], "4H"]), automatic=True)
    player.play(until="What did your app do")
    visitor.check_screen()
    player.play(until="Tap the card that turns up in column 3")
    player.play(until=r"4\. |Make th")
    assert player.events["own move"] == 3
    assert player.app.moves == ["AH-f", "AC-f", "draw"]


@pytest.mark.parametrize("order", [1, -1], ids=["from the left", "from the shortest"])
def test_a_table_is_mirrored_however_its_cards_were_entered(visitor, eyes, order):
    real = mirrored(Klondike.from_seed(1))
    tops = [column[-1] for column in real.columns]
    visitor.open()
    enter(eyes, tops[::order])
    eyes.look()
    eyes.press("More", "My table is mirrored", "None of them", "That is where I am", tops[0])
    player = Player(eyes, App(real), tops, Random(0))
    player.play(until=r"2\. ")
    assert visitor.deal.face_down == real.face_down
    assert [column[-1] for column in visitor.deal.columns] == tops


def test_cards_under_the_waste_are_asked_for_as_they_show(visitor, eyes):
    real = read_position(ENDGAME).play("draw", "draw")
    unseen = hiding(real, real.stock + real.waste[:-1])
    piles = frame(replace(real, stock=(), waste=real.waste[-1:]))
    visitor.enter(unseen, purpose="scout", free=True, piles=piles)
    eyes.press("Done")
    visitor.page.get_by_label("Cards left in the stock").fill(str(len(real.stock)))
    eyes.press("Done")
    eyes.wait_for("Fix a card")
    assert Player(eyes, App(real), set(DECK) - set(missing(unseen)), Random(0), steps=0).play() == "winnable"


def test_a_loss_says_from_which_table_and_by_which_rules(visitor, eyes):
    table = Klondike.from_seed(97).play("AH-f", "KD-1")
    player = sit_down(visitor, eyes, table, hiding(table, table.columns[6][:2]))
    text = player.play(until="cannot be won").text
    assert text.startswith("It cannot be won from this table. Klondike, draw 3")
    assert "undo further, or restart" in text
    assert "You can stop" not in text
    visitor.check_screen()


def test_an_address_and_a_kept_game_of_the_first_release_open(visitor, eyes):
    visitor.page.goto(visitor.address + FIRST_RELEASE)
    assert "How far did you get?" in eyes.look().text
    eyes.press("I made other moves", "Done")
    real = Klondike.from_seed(97)
    Player(eyes, App(real), set(DECK) - set(real.columns[6][:3]), Random(0)).check_picture(eyes.look())

    kept = {"games": [{"id": "1 0.5", "fragment": FIRST_RELEASE.replace("&step=2", "")}]}
    visitor.page.evaluate("(text) => localStorage['patience-1'] = text", json.dumps(kept))
    visitor.open()
    eyes.press("Carry on")
    eyes.wait_for("Undo 1 move")


def test_a_standing_that_does_not_fit_its_moves_is_refused(visitor):
    advice = {
        "verdict": "open",
        "outlook": "",
        "landmark": "",
        "back": [],
        "undo": 0,
        "line": ["draw"],
        "made": 1,
    }
    for text in ("{", '{"named": 7}', json.dumps({"advice": advice})):
        visitor.page.goto(visitor.address + FIRST_RELEASE.replace("step=2", urlencode({"scouting": text})))
        visitor.sees("not a whole one")
        visitor.press("Dismiss")
