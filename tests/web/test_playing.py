"""Playing a game in the page."""

import re
from datetime import UTC, datetime

import pytest

import solver
from solver import Cats, Klondike, KlondikeRules

pytest.importorskip("playwright")
from web.visitor import at_one_size, expect, on_every_phone, piles_of, spoken

SEED_1 = Klondike.from_seed(1)


def test_moves_by_tap_drag_and_keyboard_survive_a_reload(visitor):
    page = visitor.page
    visitor.open(SEED_1)
    visitor.tap_card("AH")
    visitor.has_played(["AH-f"])
    visitor.drag("2S", visitor.card("JS"))
    visitor.drag("2S", visitor.card("3D"))
    visitor.has_played(["AH-f", "2S-3"])
    page.keyboard.type("4d")
    line = ["AH-f", "2S-3", "JD-2", "draw"]
    visitor.has_played(line)
    expect(page.locator(".scores")).to_have_text("Moves4Score25Vegas\N{MINUS SIGN}47")
    visitor.press("Undo", "Undo", "Redo")
    visitor.has_played(line[:3])
    page.reload()
    visitor.press("Redo")
    visitor.has_played(line)
    assert visitor.piles == piles_of(SEED_1.play(*line))
    expect(visitor.button("Column 2")).to_have_accessible_name(
        "Column 2: 1 face-down card, queen of clubs, jack of diamonds"
    )
    page.keyboard.type("d" * 8)
    visitor.has_played([*line, *["draw"] * 7, "recycle"])
    visitor.check_screen()
    visitor.open()
    visitor.press("Carry on")
    visitor.has_played([*line, *["draw"] * 7, "recycle"])


@at_one_size
def test_a_card_with_two_places_to_go_waits_for_the_choice(visitor):
    columns = (("KS",), ("KC",), ("QH", "JS"), ("KD",), ("KH",), (), ())
    visitor.open(Klondike(columns, (0,) * 7, ("QC", "QS", "QD"), (), (11, 11, 11, 10)))
    visitor.tap_card("QH")
    visitor.sees("Now choose where it goes")
    expect(visitor.page.locator(".slot.target")).to_have_count(2)
    visitor.tap_card("KC")
    visitor.has_played(["QH-2"])
    visitor.page.keyboard.type("da")
    visitor.sees("You won, in 11 moves!")
    visitor.in_view("Review this game")
    visitor.press("Home")
    visitor.sees("Won, 11 moves")


@at_one_size
def test_a_tap_moves_only_the_card_that_was_tapped(visitor):
    visitor.open(Klondike.from_seed(97), "play", ["AH-f"])
    visitor.tap_card("7H")
    visitor.sees("That card is face down")
    visitor.has_played(["AH-f"])
    visitor.open(SEED_1, "play", ["2S-3", "draw"])
    for stuck in ("3D", "4C"):  # One lies under a card of its run, and one under the waste's top.
        visitor.tap_card(stuck)
        visitor.sees("cannot move")
    ace = visitor.spot(visitor.card("AH"))
    visitor.press("New deal")
    visitor.sees("Easy")
    visitor.tap_at(ace)  # This only closes the dialog.
    expect(visitor.page.locator("dialog")).to_have_count(0)
    visitor.press("The stock")
    visitor.has_played(["2S-3", "draw", "draw"])


@at_one_size
def test_a_double_tap_plays_one_move_but_draws_twice(visitor):
    visitor.open(SEED_1)
    visitor.double_tap(visitor.card("2S"))  # The card under it could move too.
    visitor.double_tap(visitor.card("8H"))
    visitor.has_played(["2S-3", "draw", "draw"])
    visitor.press("Hint")
    visitor.button("Play it").evaluate("(button) => (button.click(), button.click())")
    visitor.page.keyboard.press("u")
    visitor.sees("Move taken back")
    visitor.has_played(["2S-3", "draw", "draw"])
    assert visitor.page.get_by_role("alert").count() == 0


@at_one_size
def test_an_outlined_empty_pile_takes_a_tap(visitor):
    columns = (("KC",), ("KD",), ("KH",), (), (), (), ())
    table = Klondike(columns, (0,) * 7, (), ("QS", "KS"), (12, 12, 12, 11), 0, KlondikeRules(draw=1))
    visitor.open(table)
    visitor.page.keyboard.press("w")
    visitor.sees("Now choose where it goes")
    visitor.press("Column 6")
    visitor.has_played(["KS-6"])
    visitor.open(Cats.from_seed(1))
    visitor.press("Hint")
    visitor.tap(visitor.page.locator(".slot.target"))
    expect(visitor.page.locator(".scores")).to_contain_text("Moves1")


@pytest.mark.parametrize("context", ["desktop"], indirect=True)
def test_space_draws_after_a_click_and_a_hint_puts_down_the_card_in_hand(visitor):
    visitor.open(SEED_1, "play", ["AH-f", "2S-3"])
    visitor.press("Undo")
    visitor.has_played(["AH-f"])
    visitor.page.keyboard.press(" ")
    visitor.has_played(["AH-f", "draw"])
    columns = (("KS",), ("KC",), ("QH", "JS"), ("KD",), ("KH",), (), ())
    visitor.open(Klondike(columns, (0,) * 7, ("QC", "QS", "QD"), (), (11, 11, 11, 10)))
    visitor.sees("Tap a card")
    visitor.tap_card("QH")
    visitor.press("Hint")
    visitor.sees("Play it")
    visitor.tap_card("KC")
    visitor.has_played(["KC-6"])


@on_every_phone
def test_the_light_and_the_end_of_a_game_can_be_read_with_the_rules(visitor):
    columns = (("TS", "KS", "JS"), *[()] * 6)
    rules = KlondikeRules(redeals=2, worry_back=False)
    visitor.open(Klondike(columns, (2, *[0] * 6), (), ("QS",), (13, 13, 13, 9), 2, rules))
    visitor.in_view("No move is left", "Review this game")
    visitor.tap(visitor.page.get_by_label("Show whether I can still win"), scroll=True)
    visitor.sees("Cannot be won")
    visitor.page.reload()
    visitor.in_view("Cannot be won", "Klondike, draw 3, 2 redeals")
    assert visitor.page.locator(".light").bounding_box()["height"] < 40


@at_one_size
def test_word_of_a_silent_solver_goes_when_it_answers(visitor):
    page = visitor.page
    visitor.replace_backend("""
        import * as real from "./backend.js?real";
        export const whileLoading = real.whileLoading;
        export const ask = (...given) =>
            window.silent ? Promise.reject(new Error("The solver does not answer.")) : real.ask(...given);
    """)
    visitor.open(SEED_1)
    visitor.sees("Tap a card")
    page.evaluate("window.silent = true")
    visitor.tap(page.get_by_label("Show whether I can still win"), scroll=True)
    visitor.tap_card("AH")
    visitor.sees("The solver does not answer")
    expect(page.locator(".light")).to_have_text("No answer")
    page.evaluate("window.silent = false")
    visitor.tap_card("AH")
    expect(page.locator(".light")).to_have_text("Can be won")
    assert page.get_by_role("alert").count() == 0


@at_one_size
def test_a_fair_hint_gives_nothing_away_and_the_other_sees_all(visitor):
    visitor.open(SEED_1)
    visitor.press("Hint")
    visitor.sees("A fair hint knows what you have seen, and the order of the stock")
    notes = visitor.page.locator(".notes")
    named = set(notes.locator(".named").evaluate_all("(all) => all.map((card) => card.ariaLabel)"))
    assert {"ace of hearts"} <= named
    assert not named & {spoken(card) for column in SEED_1.columns for card in column[:-1]}
    visitor.check_screen()
    visitor.tap(visitor.page.get_by_label("Hints may see"), scroll=True)
    visitor.press("Hint")
    expect(notes.get_by_text("keeps the win")).to_have_count(4)
    visitor.press("Play it")
    visitor.has_played([solver.hint(SEED_1).to_json()["best"]])


def test_the_light_goes_out_at_the_losing_move(visitor, losing_line):
    deal, line = losing_line
    visitor.open(deal, "play", line[:-1], undone=line[-1])
    visitor.page.get_by_label("Show whether I can still win").check()
    light = visitor.page.locator(".light")
    expect(light).to_have_text("Can be won")
    visitor.press("Redo")
    expect(light).to_have_text("Cannot be won")


@at_one_size
def test_a_deal_by_difficulty_and_the_daily_one(visitor):
    visitor.page.clock.set_fixed_time(datetime(2027, 3, 4, 12, tzinfo=UTC))
    day = visitor.page.evaluate("new Date().toLocaleDateString('sv')")
    visitor.open()
    visitor.press("Today's deal")
    expect(visitor.page.locator("h1")).to_have_text(f"Daily deal, {day}")
    (daily,) = solver.find_deals(daily=day, winnable=True).to_json()["deals"]
    assert visitor.deal == Klondike.from_seed(daily["seed"])
    visitor.press("The stock")
    visitor.has_played(["draw"])
    visitor.press("Home", "Today's deal")
    visitor.has_played(["draw"])
    visitor.press("New deal")
    visitor.button("Easy").wait_for()
    visitor.check_screen()
    visitor.press("Easy")
    expect(visitor.page.locator("h1")).to_have_text(re.compile(r"Seed \d+, easy"))
    assert solver.grade(visitor.deal) == "easy"


def test_cats_is_dealt_to_the_corners(visitor):
    deal = Cats.from_seed(1)
    first, second, third = deal.stock[:3]
    visitor.open(deal)
    boxes = [visitor.button(f"Pile {name}").bounding_box() for name in "1234"]
    stock = visitor.card(first).bounding_box()
    assert boxes[0]["x"] == boxes[2]["x"] < stock["x"] < boxes[1]["x"] == boxes[3]["x"]
    assert boxes[0]["y"] == boxes[1]["y"] < boxes[2]["y"] == boxes[3]["y"]
    visitor.press("Pile 4")
    visitor.has_played([f"{first}-4"])
    visitor.drag(second, visitor.button("Pile 1"))
    visitor.page.keyboard.press("2")
    visitor.has_played([f"{first}-4", f"{second}-1", f"{third}-2"])


@pytest.mark.parametrize(
    ("context", "pattern"),
    [("phone", "4"), ("phone", "1114211143"), ("desktop", "12342")],
    indirect=["context"],
)
def test_long_cats_piles_can_be_read_and_each_gathering_is_rated(visitor, pattern):
    deal = Cats.from_seed(1)
    line = [f"{card}-{pattern[index % len(pattern)]}" for index, card in enumerate(deal.stock)]
    rated = solver.redeal(deal.play(*line)).to_json()
    visitor.open(deal, "play", line)
    choices = visitor.page.locator(".gatherings button")
    expect(choices).to_have_text(
        [f"{' '.join(each['order'])}{each['home']} home" for each in rated["orders"]]
    )
    assert visitor.illegible("1234") == []
    if pattern == "4":
        visitor.press("Hint")
        visitor.sees("Play it")
    visitor.tap(choices.last, scroll=True)
    visitor.has_played([*line, *rated["laying"], f"gather-{rated['orders'][-1]['order']}"])
    visitor.spot(visitor.button("The stock"))
