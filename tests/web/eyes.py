"""Reads the screen and taps it by position, in any browser that can run a script and click on a point."""

import math
import re
import time
from typing import NamedTuple

from web.visitor import DOUBLE_TAP_PX, DOUBLE_TAP_SECONDS, WAIT_MS, spoken

from solver.games.cards import DECK

_CARDS = {spoken(card): card for card in DECK}

_TEXT = """
const textOf = (node) => node.nodeType === Node.TEXT_NODE ? node.data
    : !node.checkVisibility() ? ""
    : node.matches(".named, .pad button") ? `[${node.ariaLabel}]`
    : [...node.childNodes].map(textOf).join("") + (node.matches("span:not(.number), b") ? "" : " ");
const tidy = (node) => node ? textOf(node).replace(/\\s+/g, " ").trim() : "";
const frame = () => new Promise(requestAnimationFrame);
const buttons = () => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll("button")];
"""
_LOOK = """
while (!document.querySelector(".notes > *, .dock > *") || document.querySelector("[aria-busy], .working"))
    await frame();
const all = (selector) => [...document.querySelectorAll(selector)];
const inView = (element) => {
    const box = element.getBoundingClientRect();
    const at = (y) => document.elementFromPoint(box.x + box.width / 2, y);
    return [box.top + 6, box.bottom - 6].every((y) => element.contains(at(y)));
};
const piles = {};
for (const {dataset: {slot, row, card}, classList} of all(".board .card"))
    (piles[slot] ??= [])[row] = classList.contains("down") ? `(${card})` : card;
return [
    all(".notes h2, .notes p, .rules-line, .prompt, .toast").filter(inView).map(tidy).join(" "),
    all(".moves button").map(tidy),
    all(".moves [aria-current]").filter(inView).map(tidy).join(""),
    all(".pad button[aria-disabled=false]").map((key) => key.ariaLabel),
    buttons().filter((each) => !each.closest(".pad, .moves") && each.ariaDisabled !== "true").map(tidy),
    piles,
];
"""
_SPOTS = """
const [label, scroll] = argument;
const find = () => buttons().find((each) => tidy(each).startsWith(label) && each.checkVisibility());
while (!find()) await frame();
const target = find();
if (scroll || target.closest(".moves, dialog")) target.scrollIntoView({block: "nearest"});
const {x, y, width, height} = target.getBoundingClientRect();
window.tapped = new Promise((done) => addEventListener("click", done, {capture: true, once: true}));
return [0.5, 0.2, 0.8].map((part) => [Math.round(x + part * width), Math.round(y + height / 2)])
    .filter((spot) => target.contains(document.elementFromPoint(...spot)));
"""
_CORNER = """
await Promise.allSettled(document.getAnimations().map((each) => each.finished));
const {x, y} = document.querySelector(`.board [data-card="${argument}"]`).getBoundingClientRect();
return [Math.round(x + 10), Math.round(y + 6)];
"""


class Sight(NamedTuple):
    """`text` and the `current` row are only what shows without scrolling. Cards are written as "7H"."""

    text: str
    rows: list[str]
    current: str
    keys: list[str]
    buttons: list[str]
    piles: dict[str, list[str]]


def _written(text):
    return re.sub(r"\[(.*?)\]", lambda match: _CARDS[match[1]], text)


class Eyes:
    """`call(function, argument)` awaits a JavaScript function in the page, and `click(x, y)` taps a point."""

    def __init__(self, call, click, reload):
        self._call, self._click, self.reload = call, click, reload
        self._last = (0, 0), 0

    def run(self, script, argument=None):
        late = (
            f"new Promise((_, fail) => setTimeout(() => fail(new Error(document.body.innerText)), {WAIT_MS}))"
        )
        return self._call(
            f"(argument) => Promise.race([(async () => {{{_TEXT}{script}}})(), {late}])", argument
        )

    def look(self):
        text, rows, current, keys, buttons, piles = self.run(_LOOK)
        rows, buttons = ([_written(each) for each in texts] for texts in (rows, buttons))
        return Sight(_written(text), rows, _written(current), [_CARDS[key] for key in keys], buttons, piles)

    def wait_for(self, text):
        self.run("while (!tidy(document.body).includes(argument)) await frame();", text)

    def press(self, *labels, scroll=False):
        """Taps the button whose label begins so. Unless told to, they scroll only a list or a dialog."""
        for label in labels:
            drawn = re.sub(r"\b[A2-9TJQK][CDHS]\b", lambda card: f"[{spoken(card[0])}]", label)
            spots = self.run(_SPOTS, [drawn, scroll])
            assert spots, f"{label} is covered or off the screen"
            self.tap(*spots)
            self.run("await window.tapped;")

    def tap_card(self, card):
        self.tap(self.run(_CORNER, card))

    def tap(self, *spots):
        """At one of these points, so that it makes no double tap with the last."""
        last, when = self._last
        spot = max(spots, key=lambda spot: math.dist(spot, last) >= DOUBLE_TAP_PX)
        if math.dist(spot, last) < DOUBLE_TAP_PX:
            time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        self._click(*spot)
        self._last = spot, time.monotonic()
