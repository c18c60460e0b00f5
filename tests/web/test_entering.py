"""Getting a deal into the page and out of it: by tapping, pasting, a number or an address."""

import json
from dataclasses import replace

import pytest

from solver import Cats, CatsRules, Klondike, KlondikeRules, read_position, write_position
from solver.formats import numbered_deal
from solver.formats.saved import read_saved

pytest.importorskip("playwright")
from web.visitor import at_one_size, expect, piles_of

SEED_1 = Klondike.from_seed(1)
MARKUP = '<img src=x onerror="document.title=1">'

# Version 1 of the address. These must open in every later release, so never change them.
KLONDIKE_ADDRESS = (
    "#v=1&name=Mine&deal=game%3A+klondike%0Adraw%3A+1%0Aredeals%3A+2%0Aworry+back%3A+no%0Afoundations%3A+"
    "JC+JD+JH+JS%0A1%3A+KS%0A2%3A+%28QS%29+KH%0A3%3A+KD+QC%0A4%3A%0A5%3A%0A6%3A%0A7%3A%0Astock%3A+QD+KC"
    "%0Awaste%3A+QH%0Aredeals+used%3A+1&moves=QH-f+KH-f&undone=QS-f&view=play"
)
CATS_ADDRESS = (
    "#v=1&deal=game%3A+cats%0Agather%3A+top-first%0Afoundations%3A+QC+QD+QH+JS%0A1%3A+QS+KS%0A2%3A%0A3%3A+KD"
    "%0A4%3A%0Astock%3A+KC+KH%0Apass%3A+1&goal=shortest&step=1&view=solve"
)


@at_one_size
def test_the_first_screen_is_drawn_before_the_solver_answers(visitor):
    silent = (
        "export const ask = () => new Promise(() => {}); export const whileLoading = (tell) => tell(0.25);"
    )
    visitor.page.route(
        "**/backend.js", lambda route: route.fulfill(body=silent, content_type="text/javascript")
    )
    visitor.open()
    visitor.sees("Loading the solver")
    visitor.press("Play a game")
    visitor.sees("Waiting for the solver")


def test_a_fresh_deal_takes_one_tap_a_card_and_can_be_corrected(visitor):
    cards = [card for column in SEED_1.columns for card in column] + list(SEED_1.stock)
    visitor.open()
    visitor.button("Rules").wait_for()
    visitor.check_screen()
    visitor.press("Can my deal be won?")
    visitor.tap_in([cards[0], cards[9], cards[2]])
    visitor.tap_card(cards[9])
    visitor.tap_in([cards[1], cards[3]])
    expect(visitor.button("jack of spades")).to_be_disabled()
    visitor.check_screen()
    visitor.page.reload()
    visitor.tap_in(cards[4:-1])
    visitor.press("Done")
    visitor.sees("You can win")
    assert visitor.deal == SEED_1


def test_a_half_played_position(visitor):
    visitor.open()
    visitor.press("Can my deal be won?", "Half-played")
    visitor.sees("the deepest")
    visitor.page.keyboard.type("ksqh")
    visitor.press(
        "Next pile", "king of hearts", "Turn over", "queen of spades", "Next pile", "Unseen", "Done"
    )
    visitor.press("Done")
    visitor.sees("face-down card on top")
    visitor.press("Column 3", "Unseen")
    visitor.press("king of diamonds", *["Next pile"] * 5)
    visitor.tap_in(["JC", "JD", "JH", "JS", "QD"])
    visitor.press("Done")
    visitor.sees("The other 1 card")
    visitor.page.get_by_label("Redeals used").fill("2")
    visitor.press("Done")
    visitor.button("Fix a card").wait_for()
    columns = (("KS", "QH"), ("KH", "QS"), ("??", "KD"), (), (), (), ())
    assert visitor.deal == Klondike(columns, (0, 1, 1, 0, 0, 0, 0), ("??",), ("QD",), (11,) * 4, 2)


def test_a_number_under_chosen_rules(visitor):
    page = visitor.page
    visitor.open()
    visitor.press("Rules")
    page.get_by_label("Play as in").select_option("vegas")
    expect(page.get_by_role("textbox", name="Redeals")).to_have_value("2")
    page.get_by_role("combobox", name="Draw").select_option("2")
    expect(page.get_by_role("textbox", name="Redeals")).to_have_value("1")
    page.get_by_role("combobox", name="Spaces").select_option("any")
    visitor.check_screen()
    visitor.press("Use these rules")
    visitor.sees("any card on a space")
    visitor.press("Paste or open")
    page.get_by_label("Numbered by").select_option("pysolfc")
    page.get_by_label("Number", exact=True).fill("12345678901234567891")
    visitor.check_screen()
    visitor.press("Open this number")
    visitor.button("Edit cards").wait_for()
    assert visitor.deal == numbered_deal(12345678901234567891, "pysolfc", KlondikeRules(2, 1, spaces="any"))


@at_one_size
def test_a_programs_number_offers_its_rules(visitor):
    visitor.open()
    visitor.press("Paste or open")
    visitor.page.get_by_label("Numbered by").select_option("pysolfc")
    visitor.page.get_by_label("Number", exact=True).fill("24")
    visitor.press("Open this number", "Use “pysolfc”")
    visitor.sees("Klondike, draw 1")


def test_pasted_and_dropped_deals_and_text_that_stays_text(visitor):
    page = visitor.page
    visitor.open()
    visitor.press("Paste or open")
    page.get_by_label("Paste a deal").fill(write_position(SEED_1).replace("draw: 3", f"draw: {MARKUP}"))
    visitor.press("Open")
    expect(page.get_by_role("alert")).to_contain_text("<img src")
    page.get_by_label("Paste a deal").fill(write_position(SEED_1, "columns"))
    visitor.press("Open")
    visitor.sees("taken row by row")
    visitor.press("Use “columns”")
    visitor.sees("You can win")
    assert visitor.deal == SEED_1

    cats = Cats.from_seed(2, CatsRules("top-first"))
    carrying = """([bytes, name]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        return data;
    }"""
    data = page.evaluate_handle(carrying, [list(write_position(cats).encode("utf-16")), MARKUP])
    page.dispatch_event(".felt", "drop", {"dataTransfer": data})
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert visitor.deal == cats
    visitor.press("Home")
    visitor.sees(f"Carry on: {MARKUP}")
    assert page.locator("img").count() == 0


@at_one_size
def test_addresses_of_version_1_open(visitor):
    visitor.page.goto(visitor.address + KLONDIKE_ADDRESS)
    visitor.sees("draw 1, 2 redeals, no worry-back")
    visitor.press("Redo")
    visitor.has_played(["QH-f", "KH-f", "QS-f"])
    columns = (("KS",), (), ("KD", "QC"), (), (), (), ())
    assert visitor.piles == piles_of(Klondike(columns, (0,) * 7, ("QD", "KC"), (), (11, 11, 13, 12)))

    visitor.page.goto(visitor.address + CATS_ADDRESS)
    visitor.sees("No win is shorter")
    visitor.sees("1 / 7")
    assert visitor.deal.piles == (("QS", "KS"), (), ("KD",), ())


@at_one_size
def test_a_bad_address_says_what_is_wrong(visitor):
    for fragment, words in [
        (KLONDIKE_ADDRESS[:-30], "cut short"),
        (KLONDIKE_ADDRESS.replace("v=1", "v=2"), "newer release"),
        (KLONDIKE_ADDRESS.replace("KH-f", "KS-f"), "is illegal"),
        ("#v=1&draft=%7B&view=enter", "cut short"),
        ("#v=1&draft=%7B%22piles%22%3A7%7D&view=enter", "cut short"),
    ]:
        visitor.page.goto(visitor.address + fragment)
        expect(visitor.page.get_by_role("alert")).to_contain_text(words)
        visitor.press("Dismiss")
        visitor.sees("Play a game")
        assert visitor.page.get_by_text("Carry on").count() == 0


def test_a_game_is_shared_and_exported(visitor):
    page, moves = visitor.page, ("AH-f", "draw")
    start = replace(SEED_1, rules=KlondikeRules(draw=1))
    visitor.open(start, "play", moves)
    visitor.press("Share or export")
    expect(page.get_by_label("This address")).to_have_value(page.evaluate("location.href"))
    with page.expect_download() as download:
        visitor.press("Download")
    saved = read_saved(json.loads(download.value.path().read_text()))
    assert (saved.deal, saved.moves) == (start, moves)
    visitor.check_screen()
    page.get_by_role("combobox", name="Export").select_option("deck")
    visitor.sees("does not record the rules")
    assert read_position(page.get_by_label("Exported text").input_value()) == SEED_1
