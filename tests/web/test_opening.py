"""Getting a deal into the page and out of it as text: pasted, dropped, numbered or exported."""

import json
from dataclasses import replace

import pytest

from solver import Cats, CatsRules, Klondike, KlondikeRules, read_position, write_position
from solver.formats import numbered_deal
from solver.formats.saved import read_saved

pytest.importorskip("playwright")
from web.visitor import at_one_size, expect

SEED_1 = Klondike.from_seed(1)
MARKUP = '<img src=x onerror="document.title=1">'


@at_one_size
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


@at_one_size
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
