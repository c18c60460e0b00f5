"""Stuck in an app: the test is the app, and knows the cards that the page does not."""

import pytest

import solver
from solver import Cats, Klondike
from solver.games.layout import Place
from solver.games.unseen import card_at, missing, renamed

pytest.importorskip("playwright")
from web.visitor import at_one_size, expect, spoken


def hiding(deal, cards):
    return renamed(deal, lambda card: "??" if card in cards else card)


def obey(visitor, deal):
    """Follows one piece of advice, and taps the cards that it shows. Returns the advice."""
    page, fields = visitor.page, visitor.fields
    standing = fields.get("moves", "").split()
    advice = solver.scout(solver.read_position(fields["deal"]), standing).to_json()
    if advice["verdict"] == "open":
        onward = page.get_by_role("button", name="Done: enter")
        onward.or_(page.locator('.pad [aria-disabled="false"]')).first.wait_for()
        if advice["undo"]:
            visitor.sees(f"Undo {advice['undo']} move")
        if onward.count():
            onward.click()
        table = deal.play(*standing[: len(standing) - advice["undo"]], *advice["moves"])
        visitor.tap_in([card_at(table, Place(**place)) for place in advice["ask"]])
        page.wait_for_function(
            "(deal) => new URLSearchParams(location.hash.slice(1)).get('deal') !== deal", arg=fields["deal"]
        )
    return advice


def test_seven_cards_begin_it_and_a_mistyped_one_is_mended(visitor):
    deal = Klondike.from_seed(1)
    tops = [column[-1] for column in deal.columns]
    visitor.open()
    visitor.press("I'm stuck in an app")
    visitor.tap_in([*tops[:-1], "9D"])
    expect(visitor.page.locator(".pad")).to_be_hidden()
    visitor.press("Done", "Fix a card")
    visitor.sees("Which card")
    visitor.press(spoken("9D"), spoken(tops[-1]))
    visitor.sees("The card is changed")
    visitor.check_screen()
    assert [column[-1] for column in visitor.deal.columns] == tops
    assert visitor.deal.unknown == 45
    for _ in range(2):
        obey(visitor, deal)
    visitor.page.reload()
    obey(visitor, deal)
    assert visitor.deal == hiding(deal, missing(visitor.deal))
    assert visitor.deal.unknown <= 42


@at_one_size
@pytest.mark.parametrize(
    ("deal", "played", "unseen", "ending"),
    [
        (Klondike.from_seed(97), ["AH-f"], lambda deal: deal.columns[6][:3], "This deal can be won"),
        (Klondike.from_seed(3), [], lambda deal: deal.columns[1][:1] + deal.columns[6][:2], "cannot be won"),
        (Cats.from_seed(1), [], lambda deal: deal.stock[-3:], "This deal can be won"),
    ],
    ids=["won", "lost", "cats"],
)
def test_the_advice_ends_in_a_win_or_a_proof(visitor, deal, played, unseen, ending):
    visitor.open(hiding(deal, unseen(deal)), "solve", played)
    visitor.button("Fix a card").wait_for()
    while (advice := obey(visitor, deal))["verdict"] == "open":
        pass
    visitor.sees(ending)
    if advice["verdict"] == "winnable":
        visitor.press("To the end")
        visitor.sees("Won!")


@at_one_size
def test_it_says_how_far_to_go_back(visitor, losing_line):
    deal, line = losing_line
    visitor.open(deal, "scout", line)
    visitor.sees(f"Undo {solver.scout(deal, line).to_json()['undo']} move")
    visitor.sees("Go back until your app looks like this")
