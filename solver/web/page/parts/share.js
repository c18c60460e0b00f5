// Shares a game by its address, or exports it in one of our formats.

import { fragmentOf } from "../address.js";
import { latest, menus, positionOf, quickly } from "../solver.js";
import { button, enable, fill, make } from "../table/dom.js";
import { field, openDialog, select } from "./forms.js";
import { sentence } from "./messages.js";

/** @import { Stage, State } from "../types.js" */

/**
 * @param {State} state
 * @param {string} choice
 * @param {AbortSignal} signal
 * @returns {Promise<{text: string, notes?: string[]}>}
 */
async function exported(state, choice, signal) {
  if (choice === "moves") return { text: state.moves.join(" ") };
  if (choice === "game") return quickly({ command: "save", ...positionOf(state) }, signal);
  if (choice === "now") return quickly({ command: "convert", to: "position", ...positionOf(state) }, signal);
  return quickly({ command: "convert", to: choice, deal: state.deal }, signal);
}

/** @param {string} text @param {string} name */
function download(text, name) {
  const href = URL.createObjectURL(new Blob([`${text.trimEnd()}\n`], { type: "text/plain" }));
  make("a", { href, download: `${name}.${text.startsWith("{") ? "json" : "txt"}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Stage} stage */
export function share({ state, signal: leaving }) {
  const { body, signal, attempt } = openDialog("Share or export", leaving);
  const link = new URL(fragmentOf(state), location.href).href;
  const address = make("input", { type: "text", readOnly: true, value: link });
  const text = make("textarea", { rows: 6, readOnly: true });
  const status = make("p", { className: "quiet", role: "status" });
  /** @param {HTMLInputElement | HTMLTextAreaElement} source */
  const copy = (source) =>
    attempt(async () => {
      source.select();
      if (!navigator.clipboard) throw new Error("This browser lets only you copy it. It is selected.");
      await navigator.clipboard.writeText(source.value);
      fill(status, "Copied.");
    });

  return attempt(async () => {
    const { formats } = await menus();
    const choice = select([
      ["game", "The game, to carry on later"],
      ["now", "The table as it stands"],
      ["moves", "The moves played"],
      ...formats.map((format) => /** @type {[string, string]} */ ([format, `The deal, as ${format}`])),
    ]);
    const actions = [
      button("Copy", () => copy(text)),
      button("Download", () => download(text.value, `patience-${choice.value}`)),
    ];
    const fresh = latest(signal);
    async function refresh() {
      text.value = "";
      for (const action of actions) enable(action, false);
      const { text: written, notes = [] } = await exported(state, choice.value, fresh());
      text.value = written;
      for (const action of actions) enable(action, written);
      fill(status, ...notes.map(sentence));
    }
    choice.addEventListener("change", () => attempt(refresh));
    fill(
      body,
      field("This address holds the whole game", address),
      button("Copy the address", () => copy(address), "primary"),
      field("Export", choice),
      field(make("span", "spoken", "Exported text"), text),
      make("div", "grid", ...actions),
      status,
    );
    await refresh();
  });
}
