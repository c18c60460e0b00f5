"""The answer and its line, in the page and in the file that `solve --html` writes."""

import pytest

import solver
from solver import Cats, Klondike, solve
from solver.engine.lines import WHOLE_RUNS, relied_on
from solver.output.page import render_page

pytest.importorskip("playwright")
from web.visitor import at_one_size, expect, piles_of

SEED_1 = Klondike.from_seed(1)
AWKWARD_TITLE = "</title></script><script>document.title='x'</script> & \"$script\" <!--"
# Each search's reply waits in `held` until it is released, even if it has been aborted since.
HOLDING_BACKEND = """
    import * as real from "./backend.js?real";
    export const whileLoading = real.whileLoading;
    window.held = [];
    export async function ask(request, signal) {
        const reply = await real.ask(request, signal);
        if (signal) await new Promise((release) => held.push({ release, request, reply, signal }));
        return reply;
    }
"""


def held(page, index):
    return page.wait_for_function("(index) => held[index]", arg=index)


def test_a_win_is_stepped_through_played_back_and_shortened(visitor):
    page, start = visitor.page, SEED_1.play(*solve(SEED_1).moves[:50])
    line = solve(start).moves
    visitor.open(start, "solve")
    visitor.sees(f"You can win in {len(line)} moves")
    visitor.press("Next move", "Next move")
    assert visitor.piles == piles_of(start.play(*line[:2]))
    assert visitor.marked() == set(start.replay(line[:2])[1][-1].cards)
    visitor.check_screen()
    page.reload()
    visitor.sees(f"2 / {len(line)}")
    visitor.press("Play back")
    page.wait_for_function("() => document.querySelector('[type=range]').value >= 4")
    visitor.press("To the end")
    visitor.sees("Won!")
    visitor.press("Shortest win")
    visitor.sees("No win is shorter")
    shortest = solve(start, shortest=True).moves
    visitor.sees(f"You can win in {len(shortest)} moves")
    visitor.press("Next move", "Play from here")
    visitor.has_played(shortest[:1])


def test_a_loss_marks_what_blocks_and_gives_the_best_score(visitor):
    lost = Klondike.from_seed(3)
    visitor.open(lost, "solve")
    visitor.sees("This deal cannot be won")
    visitor.sees("The best score is 15 of 52 cards home (Vegas score 23)")
    visitor.in_view("This deal cannot be won", "Klondike, draw 3")
    assert visitor.marked("blocking") == set(solver.analyze(lost).to_json()["reason"]["blocking"]) != set()
    assert visitor.illegible([*"1234567", "stock"]) == []
    visitor.check_screen()
    visitor.press("To the end")
    assert sum(len(visitor.piles.get(suit, ())) for suit in "CDHS") == 15


@at_one_size
def test_a_win_that_some_apps_forbid_can_be_sought_without_that(visitor):
    deals = map(Klondike.from_seed, range(1, 99))
    deal = next(deal for deal in deals if WHOLE_RUNS in relied_on(deal, solve(deal).moves))
    visitor.open(deal, "solve")
    visitor.press("Solve with whole runs only", scroll=True)
    visitor.sees("worry-back allowed, whole runs only")
    assert visitor.deal.rules.runs == "whole"


@at_one_size
def test_a_search_can_be_stopped_and_given_longer(visitor):
    page = visitor.page
    visitor.replace_backend(HOLDING_BACKEND)
    visitor.open(SEED_1.play(*solve(SEED_1).moves[:70]), "solve")
    visitor.sees("Looking for a win")
    first = held(page, 0)
    visitor.press("Stop")
    assert first.evaluate("(search) => (search.release(), search.signal.aborted)")
    visitor.press("Try again")
    time_out = """(search) => {
        Object.assign(search.reply, {verdict: "undecided", stopped: "time", moves: []});
        search.release();
        return search.request.time;
    }"""
    seconds = held(page, 1).evaluate(time_out)
    visitor.sees("No answer yet")
    visitor.press("Search longer")
    assert held(page, 2).evaluate("(search) => (search.release(), search.request.time)") > seconds
    visitor.sees("You can win")
    visitor.press("Shortest win")
    shortest = held(page, 3)
    visitor.press("Stop")
    shortest.evaluate("(search) => search.release()")
    visitor.sees("Stopped.")
    visitor.in_view("You can win")


@at_one_size
def test_an_old_answer_is_never_shown_for_a_new_position(visitor):
    page = visitor.page
    visitor.replace_backend(HOLDING_BACKEND)
    visitor.open(SEED_1)
    page.get_by_label("Hints may see").check()
    page.get_by_label("Show whether I can still win").check()
    visitor.press("Hint")
    held(page, 1)
    visitor.tap_card("AH")
    held(page, 2)
    page.evaluate("held[0].release(), held[1].release()")
    expect(page.locator(".light")).to_have_text("Checking…")
    assert page.get_by_text("Play it").count() == 0
    page.evaluate("held[2].release()")
    expect(page.locator(".light")).to_have_text("Can be won")


@pytest.mark.parametrize(
    ("context", "deal"), [("phone", Cats.from_seed(1)), ("desktop", SEED_1)], indirect=["context"]
)
def test_the_file_of_a_line_follows_the_referee(visitor, deal, tmp_path):
    page, result = visitor.page, solve(deal, shorten=False)
    (path := tmp_path / "line.html").write_text(render_page(result, AWKWARD_TITLE), "utf-8")
    page.goto(f"{path.as_uri()}#40")
    assert page.title() == page.locator("h1").inner_text() == AWKWARD_TITLE
    assert visitor.piles == piles_of(deal.play(*result.moves[:40]))
    assert visitor.illegible("1234" * isinstance(deal, Cats)) == []
    for act, played in [
        (lambda: page.keyboard.press("ArrowLeft"), 39),
        (lambda: visitor.tap(page.locator(".board")), 40),
        (lambda: page.keyboard.press("Home"), 0),
        (lambda: page.get_by_label("Moves played").fill("7"), 7),
        (lambda: visitor.tap(page.locator(".moves button").last, scroll=True), len(result.moves)),
    ]:
        act()
        assert visitor.piles == piles_of(deal.play(*result.moves[:played]))
    visitor.sees("Won!")
