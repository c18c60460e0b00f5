"""The main paths of the page in Firefox and WebKit. `bash .ci/release browsers` runs them."""

import os
import shutil
from random import Random
from urllib.parse import urlencode

import pytest

from solver import Klondike, solve, write_position
from solver.games.cards import DECK
from solver.games.unseen import missing

if not os.environ.get("PATIENCE_BROWSERS"):
    pytest.skip("Firefox and WebKit are tried by .ci/release", allow_module_level=True)

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from web.app import App, Player, face_up, random_game
from web.eyes import Eyes
from web.visitor import WAIT_MS, piles_of

WIDTH, HEIGHT = 390, 720


def program(*names):
    """Its path, without which Selenium would download a program of its own."""
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"{names[0]} is not on the PATH"
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.enable_bidi = True  # Its window cannot be made as narrow as a phone, but its viewport can.
    driver = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))
    size = {"width": WIDTH, "height": HEIGHT}
    driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
    return driver


def webkit():
    """It needs a display, such as that of xvfb-run."""
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    driver.set_window_size(WIDTH, HEIGHT + driver.execute_script("return outerHeight - innerHeight"))
    return driver


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_script_timeout(2 * WAIT_MS / 1000)
        yield driver


@pytest.fixture
def arrive(driver, address):
    """Opens a game, or the first screen. No failure may be on show at the end."""

    def call(function, argument):
        return driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(x, y):
        actions = ActionBuilder(driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    eyes = Eyes(call, click, driver.refresh)

    def arrive(deal=None, view="play", moves=()):
        game = deal and {"v": 1, "deal": write_position(deal), "moves": " ".join(moves), "view": view}
        driver.get("about:blank")
        driver.get(address + (f"#{urlencode(game)}" if game else ""))
        eyes.look()
        return eyes

    yield arrive
    assert eyes.run("return [...document.querySelectorAll('.failure')].map(tidy);") == []
    assert eyes.run("return document.documentElement.scrollWidth <= innerWidth;")


def test_a_deal_is_entered_and_solved(arrive):
    deal, eyes = Klondike.from_seed(1), arrive()
    eyes.press(
        "Can my deal be won?", *(card for pile in (*deal.columns, deal.stock) for card in pile), "Done"
    )
    eyes.wait_for("You can win")
    sight = eyes.look()
    assert "draw 3" in sight.text
    assert sight.piles == piles_of(deal)
    eyes.press("To the end")
    eyes.wait_for("Won!")


def test_a_rush_of_steps_leaves_the_game_playable(arrive):
    """WebKit allows 100 changes of the address in 10 seconds."""
    eyes = arrive(Klondike.from_seed(1), "solve")
    eyes.wait_for("Play from here")
    eyes.run("""
        const slider = document.querySelector("input[type=range]");
        for (let step = 150; step > 0; step -= 1) {
            slider.value = step % 40;
            slider.dispatchEvent(new Event("input"));
        }""")
    shown = eyes.look().piles
    eyes.press("Play from here")
    eyes.wait_for("Hint")
    assert eyes.look().piles == shown != piles_of(Klondike.from_seed(1))


def test_a_game_is_played_and_survives_a_reload(arrive):
    deal = Klondike.from_seed(1)
    eyes = arrive(deal)
    for count, card in enumerate(["AH", "2S", "8H"], 1):
        eyes.tap_card(card)
        eyes.wait_for(f"Moves {count}")
    eyes.reload()
    eyes.press("Undo")
    eyes.wait_for("Moves 2")
    assert eyes.look().piles == piles_of(deal.play("AH-f", "2S-3"))
    eyes.press("Hint", "Play it")
    eyes.wait_for("Moves 3")


def test_a_game_is_reviewed(arrive):
    eyes = arrive(Klondike.from_seed(97), "play", ["AH-f", "KD-1"])
    eyes.press("Review")
    eyes.wait_for("Your chance began")
    eyes.press("Review with every card known", scroll=True)
    eyes.press("Show the better move")
    assert "Move 2 lost the game" in eyes.look().text


def test_scouting_begins_with_seven_cards(arrive):
    real, eyes = Klondike.from_seed(1), arrive()
    eyes.press("I'm stuck in an app", *face_up(real), "Done")
    eyes.wait_for("Fix a card")
    eyes.wait_for("Fix a card")
    player = Player(eyes, App(real), face_up(real), Random(1), reloads=0.2)
    player.play(until=r"3\. Draw")
    assert len(player.names) == 13


@pytest.mark.parametrize("seed", [3, 12, 18])
def test_scouting_ends_in_the_right_verdict(arrive, seed):
    real, shown = random_game(seed)
    app = App(real, automatic=seed == 18)
    app.move_by_itself()
    known = set(DECK) - set(missing(shown))
    player = Player(arrive(shown, "scout"), app, known, Random(seed), slips=0.25, whims=0.1, reloads=0.1)
    assert player.play() == solve(real, shorten=False).verdict
