"""Getting a deal into the page and out of it as text: pasted, dropped, numbered or exported."""

import json
import re
from dataclasses import replace

import pytest

from solver import Cats, CatsRules, Klondike, KlondikeRules, read_position, write_position
from solver.formats import numbered_deal
from solver.formats.saved import read_saved

pytest.importorskip("playwright")
from web.visitor import at_one_size, expect

SEED_1 = Klondike.from_seed(1)
SEED_17 = write_position(Klondike.from_seed(17), "deck")  # It is lost at draw 3, and won at draw 1.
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
    expect(page.get_by_label("Play as in")).to_have_value("vegas")
    page.get_by_role("combobox", name="Spaces").select_option("any")
    expect(page.get_by_label("Play as in")).to_have_value("")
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
def test_a_programs_number_offers_its_rules_whichever_game_is_chosen(visitor):
    visitor.choose_rules(game="cats")
    visitor.press("Paste or open")
    visitor.page.get_by_label("Numbered by").select_option("pysolfc")
    visitor.page.get_by_label("Number", exact=True).fill("24")
    visitor.press("Open", "Use the rules of PySolFC")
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
    visitor.press("Read it column by column, then the stock")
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


def paste(visitor, text):
    visitor.press("Paste or open")
    visitor.page.get_by_label("Paste a deal").fill(text)
    visitor.press("Open")


@at_one_size
def test_a_pasted_deal_gets_the_chosen_draw_unless_it_states_one(visitor):
    visitor.choose_rules(game="klondike", draw=1)
    paste(visitor, SEED_17)
    visitor.press("Go on as it is")
    visitor.in_view("You can win", "Klondike, draw 1")
    visitor.press("Home")
    paste(visitor, write_position(Klondike.from_seed(17)))
    visitor.in_view("This deal cannot be won", "Klondike, draw 3")
    assert "assumed" not in visitor.fields


@at_one_size
def test_a_loss_under_a_draw_that_nobody_chose_says_that_draw_1_wins(visitor):
    visitor.open()
    paste(visitor, f"Turn 5\n{SEED_17}")
    visitor.sees(re.compile("Line 1, “Turn 5”.* as in “draw: "))
    visitor.press("It is only a title", "Go on as it is")
    visitor.in_view("This deal cannot be won", "At draw 1 it can be won")
    visitor.press("Solve at draw 1")
    visitor.in_view("You can win", "Klondike, draw 1")


@at_one_size
def test_a_pasted_table_that_leaves_out_its_counter_is_asked_for_it(visitor):
    visitor.open()
    paste(visitor, "game: cats\nfoundations: KC KD KH 10S\nstock: QS KS JS")
    visitor.page.get_by_role("spinbutton", name="Pass").fill("2")
    visitor.tap(visitor.page.get_by_role("button", name="Go on"))
    visitor.in_view("cannot be won from this table")


@at_one_size
def test_what_cannot_be_opened_is_told_in_a_players_words(visitor):
    page = visitor.page
    visitor.open()
    paste(visitor, "7H XX")
    visitor.sees("such as 7H, TS")
    picture = {"name": "deal.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"}
    page.locator("[type=file]").set_input_files(picture)
    visitor.sees("a picture")
    expect(page.get_by_label("Paste a deal")).to_have_value("7H XX")
    page.get_by_label("Paste a deal").fill("1")
    visitor.press("Open")
    visitor.sees("That is a deal's number")
    visitor.tap(page.get_by_text("I have played some moves"), scroll=True)
    page.get_by_label("Moves played so far").fill("draw KS-f")
    visitor.press("Open")
    expect(page.get_by_role("alert")).to_have_text(
        "Move 2, KS-f, cannot be played: KS is face down in column 6."
    )
    said = "Not proved best: the time limit was reached; raise `time`. Read it with `format='columns'`"
    words = page.evaluate("async (said) => (await import('./parts/messages.js')).plainSentence(said)", said)
    assert words == "Not proved best: the time limit was reached. Read it with the format “columns”."


@at_one_size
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
