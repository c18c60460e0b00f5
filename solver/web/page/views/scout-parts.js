// What the screens of "Stuck in an app" share.

import { withCards } from "../table/cards.js";
import { make } from "../table/dom.js";

/** @import { Child } from "../table/dom.js" */
/** @import { Screen } from "./scout.js" */

/** @param {Child[]} children */
export function prompt(...children) {
  return make("div", { className: "prompt", ariaLive: "polite" }, ...children);
}

/** What the last correction did. @param {Screen} screen */
export function noteOf({ standing }) {
  return standing.note && make("p", "notice", withCards(standing.note));
}

/**
 * Shows a screen that has a list of rows between its notes and its dock, with the current row in view.
 * @param {Screen} screen
 * @param {{label: string, text: string, action: () => unknown, current?: boolean}[]} rows
 * @param {Child[]} notes
 * @param {Child[]} dock
 */
export function showList({ stage, show }, rows, notes, dock) {
  const entries = rows.map(({ label, text, action, current }) =>
    make(
      "button",
      { type: "button", onclick: action, ariaCurrent: current ? "step" : null },
      label && make("span", "number", label),
      withCards(text),
    ),
  );
  const list = make("ol", "moves", ...entries.map((entry) => make("li", {}, entry)));
  const old = stage.notes.querySelector(".moves");
  const scrolled = old?.textContent === list.textContent ? old.scrollTop : 0;
  show([...notes, list], dock);
  list.scrollTop = scrolled;
  const row = entries.find(({ ariaCurrent }) => ariaCurrent);
  if (!row) return;
  const lowest = row.offsetTop + 2 * row.offsetHeight - list.clientHeight; // The next row shows too.
  list.scrollTop = Math.min(Math.max(scrolled, lowest), row.offsetTop);
}
