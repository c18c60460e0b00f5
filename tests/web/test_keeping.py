"""Addresses, kept games and chosen rules: nothing that the player did is lost."""

import json

import pytest

from solver import Klondike

pytest.importorskip("playwright")
from web.visitor import Visitor, at_one_size, expect, piles_of

pytestmark = at_one_size
SEED_1 = Klondike.from_seed(1)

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
DRAFT_ADDRESS = (
    "#v=1&draft=%7B%22purpose%22%3A%22solve%22%2C%22rules%22%3A%7B%22game%22%3A%22klondike%22%2C%22draw%22%3A"
    "1%2C%22redeals%22%3A2%2C%22worry_back%22%3Atrue%2C%22spaces%22%3A%22king%22%2C%22runs%22%3A%22any%22%7D"
    "%2C%22free%22%3Atrue%2C%22piles%22%3A%7B%221%22%3A%5B%22%22%2C%22KSQH%22%5D%2C%222%22%3A%5B%22%3F%3F%22"
    "%2C%22KH%22%5D%2C%223%22%3A%5B%22%22%2C%22%22%5D%2C%224%22%3A%5B%22%22%2C%22%22%5D%2C%225%22%3A%5B%22%22"
    "%2C%22%22%5D%2C%226%22%3A%5B%22%22%2C%22%22%5D%2C%227%22%3A%5B%22%22%2C%22%22%5D%2C%22C%22%3A%5B%22%22"
    "%2C%22%22%5D%2C%22D%22%3A%5B%22%22%2C%22%22%5D%2C%22H%22%3A%5B%22%22%2C%22AH%22%5D%2C%22S%22%3A%5B%22%22"
    "%2C%22%22%5D%2C%22waste%22%3A%5B%22%22%2C%22%22%5D%2C%22stock%22%3A%5B%22%22%2C%22%22%5D%7D%2C%22counter"
    "%22%3A1%7D&view=enter"
)
SCOUT_ADDRESS = (
    "#v=1&deal=game%3A+klondike%0Adraw%3A+1%0Aredeals%3A+unlimited%0Aworry+back%3A+yes%0Afoundations%3A+QC+JD"
    "+JH+JS%0A1%3A+KS%0A2%3A+%28%3F%3F%29+KH%0A3%3A+%28%3F%3F%29+KD%0A4%3A+KC%0A5%3A%0A6%3A%0A7%3A%0Astock%3A"
    "%0Awaste%3A+QH&moves=QH-f&step=1&view=scout"
)
# What the first release kept in the browser.
STORAGE = {
    "rules": {"game": "cats", "gather": "top-first"},
    "theme": "light",
    "light": True,
    "allSeeing": False,
    "games": [
        {"id": f"1797768000000 0.{index}", "fragment": fragment}
        for index, fragment in enumerate([KLONDIKE_ADDRESS, DRAFT_ADDRESS, SCOUT_ADDRESS, CATS_ADDRESS])
    ],
}


def kept(visitor):
    visitor.press("Home")
    return visitor.page.locator(".choice").filter(has_text="move").all_text_contents()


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

    visitor.page.goto(visitor.address + SCOUT_ADDRESS)
    visitor.button("Fix a card").wait_for()
    assert (visitor.deal.unknown, visitor.fields["moves"].split()[0]) == (2, "QH-f")


def test_what_the_first_release_kept_opens(visitor):
    visitor.open()
    visitor.page.evaluate("(text) => localStorage['patience-1'] = text", json.dumps(STORAGE))
    visitor.page.reload()
    visitor.sees("piles redealt top card first")
    visitor.press("Carry on: Mine")
    visitor.has_played(["QH-f", "KH-f"])
    visitor.sees("Can be won")
    assert len(kept(visitor)) == 3
    visitor.tap(visitor.page.get_by_text("Earlier games"), scroll=True)
    visitor.tap(visitor.page.get_by_text("Entering cards, 4 cards"), scroll=True)
    visitor.press("Done")
    assert visitor.piles == {"1": ["KS", "QH"], "2": ["(??)", "KH"], "H": ["AH"]}
    expect(visitor.page.get_by_label("Redeals used")).to_have_value("1")


def test_a_bad_address_says_what_is_wrong(visitor):
    for fragment, words in [
        (KLONDIKE_ADDRESS[:-30], "cut short"),
        (KLONDIKE_ADDRESS.replace("v=1", "v=2"), "newer release"),
        (KLONDIKE_ADDRESS.replace("KH-f", "KS-f"), "cannot be played"),
        ("#v=1&draft=%7B&view=enter", "cut short"),
        ("#v=1&draft=%7B%22piles%22%3A7%7D&view=enter", "cut short"),
    ]:
        visitor.page.goto(visitor.address + fragment)
        expect(visitor.page.get_by_role("alert")).to_contain_text(words)
        visitor.press("Dismiss")
        visitor.sees("Play a game")
        assert visitor.page.get_by_text("Carry on").count() == 0


def test_a_game_that_goes_on_in_two_tabs_is_kept_twice(visitor, context):
    visitor.open(SEED_1, "play", ["AH-f"])
    visitor.button("Undo").wait_for()
    with context.new_page() as page:
        other = Visitor(page, visitor.address)
        other.open()
        other.press("Carry on")
        other.tap_card("2S")
        other.has_played(["AH-f", "2S-3"])
    visitor.page.reload()
    visitor.button("Undo").wait_for()
    here, there = kept(visitor)
    assert "Playing, 1 move" in here
    assert "Playing, 2 moves" in there
    assert "Klondike, draw 3" in there


def test_chosen_rules_outlast_a_change_of_game(visitor):
    visitor.choose_rules(game="klondike", draw=1)
    visitor.press("Klondike", "Cats in the Corner")
    visitor.sees("piles redealt")
    visitor.page.reload()
    visitor.press("Klondike")
    visitor.sees("Klondike, draw 1")


def test_the_page_goes_on_while_the_browser_refuses_changes_of_address(visitor):
    """WebKit refuses more than 100 in 10 seconds."""
    page = visitor.page
    visitor.open(SEED_1, "solve")
    visitor.sees("You can win")
    changes = page.evaluate("""() => {
        const [slider, replace] = [document.querySelector("[type=range]"), history.replaceState];
        let changes = 0;
        history.replaceState = (...given) => (changes++, replace.apply(history, given));
        for (let step = 120; step >= 0; step--) {
            slider.value = 1 + (step % 2);
            slider.dispatchEvent(new Event("input"));
        }
        history.replaceState = history.pushState = () => { throw new DOMException("", "SecurityError"); };
        return changes;
    }""")
    assert 0 < changes < 50
    visitor.press("Play from here")
    expect(page.locator(".scores")).to_contain_text("Moves1")
    page.evaluate("delete history.replaceState")
    visitor.has_opened("play")


def test_a_browser_that_is_too_old_is_told_so(visitor):
    visitor.page.add_init_script("delete AbortSignal.any")
    visitor.open()
    visitor.in_view("This browser is too old")
