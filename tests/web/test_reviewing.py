"""The two reviews, as a player uses them."""

import os

import pytest

pytest.importorskip("playwright")

from web.visitor import at_one_size, expect, piles_of

from solver import Klondike, read_position

CATS = read_position("game: cats\nfoundations: 9C KD KH KS\n1: TC JC\nstock: QC KC")
BLUNDER = ["QC-2", "KC-3", "gather-2314", "QC-w", "KC-w", "TC-f", "JC-f"]


def test_the_fair_review_leads_with_the_blunder_and_lets_it_be_tried_again(visitor):
    visitor.open(CATS, "review", BLUNDER)
    visitor.sees("1 blunder in 7 moves.")
    visitor.in_view("Move 3: Blunder", "100% → 0%")
    assert visitor.piles == piles_of(CATS.play(*BLUNDER[:3]))
    visitor.check_screen()

    graph = visitor.page.locator(".chances").bounding_box()
    for played, near in (6, 0), (3, 12):  # A tap near a dot lands on it.
        visitor.tap_at((graph["x"] + graph["width"] * played / 7 + near, graph["y"] + 10))
        expect(visitor.page.locator(".moment").first).to_contain_text(f"Move {played}:")
        assert visitor.piles == piles_of(CATS.play(*BLUNDER[:played]))

    visitor.press("Show the better move")
    expect(visitor.page.locator(".caption")).to_contain_text("Better: Pick up pile 1")
    visitor.press("Try this moment again")
    visitor.has_played(BLUNDER[:2])
    assert visitor.fields["view"] == "play"


@at_one_size
@pytest.mark.skipif("PATIENCE_PAGE_URL" in os.environ, reason="the static site sends no request to watch")
def test_a_game_with_unseen_cards_is_reviewed_in_parts_to_show_progress(visitor):
    asked = []
    visitor.page.on("request", lambda request: asked.append(request.post_data_json))
    visitor.open(Klondike.from_seed(1).as_seen(), "review", (["draw"] * 8 + ["recycle"]) * 2)
    visitor.sees("No mistake in 18 moves.")
    assert [len(each["moves"].split()) for each in asked if each and each.get("fair")] == [8, 16, 18]
    expect(visitor.button("Review with every card known")).to_have_count(0)


@at_one_size
def test_the_review_that_sees_all_says_why_and_plays_on_from_the_better_move(visitor):
    deal = Klondike.from_seed(97)
    visitor.open(deal, "review", ["AH-f", "KD-1"])
    visitor.sees("in 2 moves.")
    visitor.press("Review with every card known", scroll=True)
    visitor.sees("Move 2 lost the game")
    visitor.sees("can never move")
    expect(visitor.page.get_by_text("No play turns up")).to_be_hidden()
    expect(visitor.page.locator(".moves [aria-current]")).to_contain_text("loses")
    visitor.check_screen()
    visitor.press("Show the better move", scroll=True)
    better = visitor.piles
    visitor.press("Play on from it", scroll=True)
    visitor.has_played(["AH-f", "AC-f"])
    assert better == piles_of(deal.play("AH-f", "AC-f"))
