"""Entering a deal by tapping or typing its cards."""

from dataclasses import replace

import pytest

from solver import Cats, Klondike, KlondikeRules

pytest.importorskip("playwright")
from web.visitor import at_one_size, expect, on_every_phone, piles_of

SEED_1 = Klondike.from_seed(1)
TOPS = [column[-1] for column in SEED_1.columns]
# The queen buries the jack, so this is won only if a redeal is left.
COLUMNS = (("KS",), *[()] * 6)
LAST_PASS = Klondike(
    COLUMNS, (0,) * 7, ("JS", "QS", "TS"), (), (13, 13, 13, 9), 2, KlondikeRules(1, 2, False)
)
SECOND_PASS = Cats(stock=("QS", "KS", "JS"), foundations=(13, 13, 13, 10), second_pass=True)


@at_one_size
def test_the_first_screen_is_drawn_before_the_solver_answers(visitor):
    silent = (
        "export const ask = () => new Promise(() => {}); export const whileLoading = (tell) => tell(0.25);"
    )
    visitor.replace_backend(silent)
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


@at_one_size
def test_a_half_played_position(visitor):
    visitor.open()
    visitor.press("Can my deal be won?", "Half-played")
    visitor.sees("the deepest")
    visitor.page.keyboard.type("ksqh")
    visitor.press(
        "Next pile", "king of hearts", "Turn over", "queen of spades", "Next pile", "Unseen", "Done"
    )
    visitor.in_view("Column 3 needs its face-up card")
    visitor.press("Column 3", "Unseen", "king of diamonds", "The clubs foundation")
    visitor.tap_in(["JC", "JD", "JH", "JS", "QD"])
    visitor.press("Done")
    visitor.page.get_by_label("left in the stock").fill("1")
    visitor.press("Done")
    visitor.has_opened("scout")
    columns = (("KS", "QH"), ("KH", "QS"), ("??", "KD"), (), (), (), ())
    assert visitor.deal == Klondike(columns, (0, 1, 1, 0, 0, 0, 0), ("??",), ("QD",), (11,) * 4)


@at_one_size
@pytest.mark.parametrize(("table", "label"), [(LAST_PASS, "Redeals used"), (SECOND_PASS, "Pass")])
def test_a_counter_is_asked_for_though_every_card_is_placed(visitor, table, label):
    visitor.enter(table, free=True)
    visitor.press("Done", "Done")
    visitor.in_view(f"{label}: give a number from")
    visitor.page.get_by_label(label).fill("2")
    visitor.check_screen()
    visitor.press("Done")
    visitor.in_view("cannot be won from this table")
    assert visitor.deal == table


@at_one_size
def test_rules_that_make_the_counter_matter_ask_for_it(visitor):
    visitor.open(replace(LAST_PASS, redeals_used=0, rules=KlondikeRules(1, None, False)), "solve")
    visitor.sees("You can win")
    visitor.press("Rules")
    visitor.page.get_by_role("textbox", name="Redeals").fill("2")
    visitor.press("Use these rules")
    visitor.page.get_by_label("Redeals used").fill("2")
    visitor.tap(visitor.page.get_by_role("button", name="Go on"))
    visitor.sees("cannot be won")
    assert visitor.deal == LAST_PASS


@at_one_size
def test_the_cards_under_the_waste_are_counted_and_the_draft_can_be_had_back(visitor):
    table = SEED_1.play("draw", "draw", "draw")
    seen = replace(table.as_seen(), stock=("??",) * 15, waste=("??",) * 6 + table.waste[-3:])
    piles = {name: ["??" * index, top] for index, (name, top) in enumerate(zip("1234567", TOPS, strict=True))}
    visitor.enter(seen, free=True, piles=piles | {name: ["", ""] for name in [*"CDHS", "waste", "stock"]})
    visitor.press("The waste")
    visitor.tap_in(table.waste[-3:])
    visitor.sees("Waste 3")
    visitor.press("Done")
    visitor.in_view("Cards left in the stock", "counting the cards")
    visitor.page.get_by_label("left in the stock").fill("15")
    visitor.press("Done")
    visitor.has_opened("scout")
    assert visitor.deal == seen
    visitor.page.go_back()
    expect(visitor.page.get_by_label("left in the stock")).to_have_value("15")
    assert visitor.piles["waste"] == list(table.waste[-3:])


@at_one_size
def test_a_mirrored_table_keeps_the_players_column_numbers(visitor):
    visitor.open()
    visitor.press("I'm stuck in an app")
    visitor.tap_in(TOPS[:2])
    visitor.press("My table is mirrored")
    visitor.tap_in(TOPS[2:])
    visitor.press("Done")
    visitor.has_opened("scout")
    assert visitor.deal.columns == tuple(("??",) * (6 - index) + (top,) for index, top in enumerate(TOPS))


@at_one_size
def test_typed_cards_keep_their_places_and_one_typed_twice_is_reported(visitor):
    visitor.open()
    visitor.press("Can my deal be won?")
    visitor.sees("Column 1")
    visitor.page.keyboard.type("JS, 10C, QC ?? 10c 3d")
    assert [visitor.piles[name] for name in "123"] == [["JS"], ["(TC)", "QC"], ["(??)", "(3D)", "??"]]
    visitor.in_view("is in column 2 already")
    visitor.press("Done")
    visitor.in_view("Column 3 needs its face-up card")
    visitor.tap_in(["JS"])
    visitor.press("Move it here")
    assert (visitor.piles["1"], visitor.piles["3"][-1]) == (["??"], "JS")


@at_one_size
def test_two_cards_of_a_full_deal_are_exchanged(visitor):
    visitor.open(SEED_1, "solve")
    visitor.press("Edit cards")
    visitor.sees("Tap any card to change it")
    visitor.tap_card("JS")
    visitor.tap_in(["QC"])
    assert visitor.piles == piles_of(SEED_1) | {"1": ["QC"], "2": ["(TC)", "JS"]}
    visitor.double_tap(visitor.button("Done"))
    visitor.sees("0 / ")
    assert visitor.deal.columns[:2] == (("QC",), ("TC", "JS"))


@at_one_size
def test_no_switch_correction_or_reload_disturbs_a_draft(visitor):
    visitor.open()
    visitor.press("Can my deal be won?")
    visitor.tap_in(["KS"])
    visitor.press("Half-played")
    visitor.sees("Column 2: card 1")
    assert visitor.piles == {"1": ["KS"], "2": ["??"]}  # The second is the cursor.
    visitor.press("Fresh deal")
    visitor.sees("Column 2: face-down card 1")
    visitor.press("Half-played")
    visitor.sees("the deepest")
    visitor.tap_in(["9S", "8D", "7S"])
    visitor.tap_card("8D")
    visitor.tap_in(["8H", "6H"])
    visitor.page.reload()
    visitor.tap_in(["5C"])
    visitor.press("Fresh deal", "Stay here")
    assert visitor.piles == {"1": ["KS"], "2": ["9S", "8H", "7S", "6H", "5C", "??"]}


@on_every_phone
def test_the_instructions_are_in_view_and_a_double_tap_enters_nothing(visitor):
    visitor.open()
    visitor.button("Rules").wait_for()
    visitor.double_tap(visitor.button("I'm stuck in an app"))
    visitor.in_view("Restart the deal in your app", "Column 1: the face-up card", "Done")
    assert "piles" not in visitor.fields["draft"]
    visitor.press("Half-played")
    visitor.in_view("Turn over lays a known one face down", "Column 1: card 1", "Done")
    assert visitor.too_wide() == []
