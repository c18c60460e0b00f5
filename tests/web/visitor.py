"""Works the page as a player would, by tapping places on the screen, and reads what is on it."""

import json
import math
import os
import re
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from solver import Klondike, answer, read_position, write_position
from solver.games.cards import SUITS, cards_home

WAIT_MS = int(os.environ.get("PATIENCE_PAGE_WAIT_MS", "60000"))
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PX = 0.42, 22
expect.set_options(timeout=WAIT_MS)

at_one_size = pytest.mark.parametrize("context", ["phone"], indirect=True)
"""For a test of what the size of the screen cannot change."""

on_every_phone = pytest.mark.parametrize("context", ["phone", "narrow", "sideways"], indirect=True)

_RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
_SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_PILES = """() => {
    const piles = {};
    for (const {dataset, classList} of document.querySelectorAll(".board .card")) {
        const {slot, row, card} = dataset;
        (piles[slot] ??= [])[row] = classList.contains("down") ? `(${card})` : card;
    }
    return piles;
}"""
_SPOT = """async (element, scroll) => {
    if (scroll) element.scrollIntoView({block: "nearest"});
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const {left, top, width, height} = element.getBoundingClientRect();
    const pile = element.matches(".slot") && element.dataset.slot;
    const reaches = ([x, y]) => {
        const hit = document.elementFromPoint(x, y);
        return element.contains(hit) || hit?.closest("[data-slot]")?.dataset.slot === pile;
    };
    const middle = [left + width / 2, top + height / 2];
    const spots = element.matches(".card") ? [middle, [left + 9, top + 8], [left + 9, top + 2]] : [middle];
    return element.isConnected && (spots.find(reaches) ?? []);
}"""
_IN_VIEW = """(element) => new Promise((tell) => {
    new IntersectionObserver(([seen]) => tell(seen.intersectionRatio > 0.98)).observe(element);
})"""
_SMALL_CONTROLS = """() => [...document.querySelectorAll("button, select, summary, .toggle")]
    .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 40)
    .map((each) => each.outerHTML)"""
_TOO_WIDE = """() => [...document.querySelectorAll("html, .bar, main, .notes, .dock, dialog")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.tagName + each.className)"""
_ILLEGIBLE = """(slots) => {
    const felt = document.querySelector(".felt");
    const cards = slots.flatMap((slot) => [...felt.querySelectorAll(`.card[data-slot="${slot}"]`)]);
    const cardAt = ([x, y]) => document.elementFromPoint(x, y)?.closest(".card");
    return cards.filter((card) => {
        felt.scrollTop += card.getBoundingClientRect().top - felt.getBoundingClientRect().top;
        return [...card.querySelectorAll("svg > use, .corner")].some((mark) => {
            const {left, right, top, bottom} = mark.getBoundingClientRect();
            const corners = [[left + 1, top + 1], [right - 1, bottom - 1]];
            return bottom - top < 8.5 || corners.some((corner) => cardAt(corner) !== card);
        });
    }).map((card) => card.dataset.card);
}"""


def spoken(card):
    return f"{_RANKS.get(card[0], card[0])} of {_SUITS[card[1]]}"


def piles_of(position):
    """What should be on the table, worked out without the page's own layout code."""

    def pile(cards, down):
        return [f"({card})" if index < down else card for index, card in enumerate(cards)]

    klondike = isinstance(position, Klondike)
    piles = {suit: [card for card in cards_home(position.foundations) if card[1] == suit] for suit in SUITS}
    piles["stock"] = pile(position.stock[::-1], len(position.stock) - (not klondike))
    piles["waste"] = list(position.waste)
    for index, cards in enumerate(position.columns if klondike else position.piles):
        piles[str(index + 1)] = pile(cards, position.face_down[index] if klondike else 0)
    return {name: cards for name, cards in piles.items() if cards}


class Visitor:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.faults = []
        self._touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._last_tap = (0, 0), 0
        page.set_default_timeout(WAIT_MS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_message)
        page.on("request", self._note_request)

    def _note_message(self, message):
        # Chromium itself logs the status with which the server refuses bad input.
        if message.type == "error" and "status of 400" not in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        if request.url.startswith("http") and not request.url.startswith(self.address):
            self.faults.append(request.url)

    def open(self, position=None, view="play", moves=(), **fields):
        game = position and {"v": 1, "deal": write_position(position), "moves": " ".join(moves), "view": view}
        self.page.goto(self.address + (f"#{urlencode(game | fields)}" if game else ""))
        if position:
            self.page.locator(".board .card").first.wait_for(state="attached")

    def enter(self, position, **draft):
        """Opens the entry screen with this position's cards tapped in, and nothing else said."""
        table = answer({"command": "table", "deal": write_position(position)})
        rules = {"game": position.game, **table["rules"]}
        draft = {"purpose": "solve", "rules": rules, "piles": table["frame"]["piles"]} | draft
        self.page.goto(f"{self.address}#{urlencode({'v': 1, 'draft': json.dumps(draft), 'view': 'enter'})}")

    def replace_backend(self, script):
        """The script may import the real one as ./backend.js?real."""
        self.page.route(
            "**/backend.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
        )

    def choose_rules(self, **rules):
        """As if they had been chosen on an earlier visit."""
        self.open()
        self.page.evaluate("(rules) => localStorage['patience-1'] = JSON.stringify({rules})", rules)
        self.page.reload()

    def button(self, name):
        scope = self.page.locator("dialog, body:not(:has(dialog))")
        return scope.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def spot(self, target, scroll=False):
        """A point where a finger would reach the target. It must be on the screen, and not covered."""
        while (spot := target.filter(visible=True).first.evaluate(_SPOT, scroll)) is False:
            pass  # It was drawn afresh meanwhile.
        assert spot, f"{target} is covered or off the screen"
        return spot

    def tap_at(self, spot):
        """A tap on the spot of the last one waits, so that the two are no double tap."""
        last, when = self._last_tap
        if math.dist(spot, last) < DOUBLE_TAP_PX:
            time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*spot)
        self._last_tap = spot, time.monotonic()

    def tap(self, target, scroll=False):
        self.tap_at(self.spot(target, scroll))

    def double_tap(self, target):
        """The events carry their own times, 150 ms apart, however slow the machine is."""
        x, y = self.spot(target)
        time.sleep(max(0, self._last_tap[1] + DOUBLE_TAP_SECONDS - time.monotonic()))
        session, began = self.page.context.new_cdp_session(self.page), time.time()
        for count in (1, 2):
            click = {"x": x, "y": y, "button": "left", "clickCount": count}
            for kind in ("mousePressed", "mouseReleased"):
                when = began + 0.15 * (count - 1)
                session.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": when, **click})
            time.sleep(0.15)
        self._last_tap = (x, y), time.monotonic()

    def press(self, *names, scroll=False):
        """Taps each button in turn. Only in a dialog does a player scroll to one without being told to."""
        for name in names:
            button = self.button(name)
            expect(button).to_be_enabled()
            self.tap(button, scroll or self.page.locator("dialog").count() > 0)

    def tap_in(self, cards):
        """Taps keys of the pad. Their places are found once, as waiting on each is most of a test's time."""
        pad = self.page.locator(".pad")
        pad.wait_for()
        centres = pad.locator("button").evaluate_all("""(keys) => Object.fromEntries(keys.map((key) => {
            const {x, y, width, height} = key.getBoundingClientRect();
            return [key.ariaLabel, [x + width / 2, y + height / 2]];
        }))""")
        for card in cards:
            self.tap_at(centres[spoken(card)])

    def card(self, name):
        return self.page.locator(f'.board [data-card="{name}"]')

    def tap_card(self, name):
        self.tap(self.card(name))

    def drag(self, name, target):
        """By touch where there is a touch screen, which Playwright's own dragging does not use."""
        self.page.evaluate(_SETTLED)
        if not self._touch:
            self.card(name).drag_to(target)
            return
        boxes = (self.card(name).bounding_box(), target.bounding_box())
        start, end = (
            [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}] for box in boxes
        )
        session = self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", start), ("touchMove", end), ("touchEnd", [])):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def in_view(self, *texts):
        """Each text can be read whole, with no scrolling."""
        for text in texts:
            found = self.page.get_by_text(text).filter(visible=True).first
            assert found.evaluate(_IN_VIEW), f"{text!r} is not in view"

    def has_played(self, moves):
        self.page.wait_for_url(lambda url: _fields(url).get("moves", "").split() == list(moves))

    def has_opened(self, view):
        self.page.wait_for_url(lambda url: _fields(url).get("view") == view)

    def marked(self, mark="marked"):
        return set(self.page.locator(f".card.{mark}").evaluate_all("(all) => all.map((c) => c.dataset.card)"))

    @property
    def fields(self):
        return _fields(self.page.evaluate("location.href"))

    @property
    def deal(self):
        return read_position(self.fields["deal"])

    @property
    def piles(self):
        return self.page.evaluate(_PILES)

    def illegible(self, slots):
        """The cards of these piles whose rank or suit is covered, off the felt or tiny."""
        self.page.evaluate(_SETTLED)
        return self.page.evaluate(_ILLEGIBLE, list(slots))

    def too_wide(self):
        return self.page.evaluate(_TOO_WIDE)

    def check_screen(self):
        """The screen passes axe, fits the width, and has targets that a thumb can hit."""
        if not self.page.evaluate("Boolean(window.axe)"):
            self.page.evaluate(AXE_SCRIPT)
        violations = self.page.evaluate("axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
        assert [(found["id"], [node["html"] for node in found["nodes"]]) for found in violations] == []
        assert self.too_wide() == []
        assert self.page.evaluate(_SMALL_CONTROLS) == []


def _fields(url):
    return dict(parse_qsl(urlsplit(url).fragment))
