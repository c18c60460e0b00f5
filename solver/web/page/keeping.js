// Keeps what is on the screen in the tab's address, and among the browser's kept games.

import { fragmentOf } from "./address.js";
import { storeGame, stored } from "./storage.js";

/** @import { About } from "./storage.js" */
/** @import { State } from "./types.js" */

/** WebKit refuses more than 100 changes of address in 10 seconds. A slider gets 40, then one each pause. */
const LIMIT = { ms: 10_000, steps: 40, pauseMs: 300 };

/** The kept game that this tab carries on, as this tab last saw it. */
let mine = { id: "", fragment: "" };
/** @type {number[]} */
let writtenAt = [];
let newEntry = false;
let timer = 0;

/** Writes the address, and tries again for as long as the browser refuses. @param {string} fragment */
function write(fragment) {
  clearTimeout(timer);
  if (!newEntry && location.hash === fragment && history.state?.id === mine.id) return;
  try {
    history[newEntry ? "pushState" : "replaceState"]({ id: mine.id }, "", fragment || location.pathname);
    newEntry = false;
    writtenAt = [...writtenAt.filter((time) => performance.now() - time < LIMIT.ms), performance.now()];
  } catch {
    timer = window.setTimeout(write, LIMIT.pauseMs, fragment);
  }
}

/** The next state is another game, in a new entry of the history. @param {string} [id] That of a kept game. */
export function leaveFor(id = "") {
  mine = { id, fragment: stored().games.find((game) => game.id === id)?.fragment ?? "" };
  newEntry = true;
}

/**
 * The fragment to show, now that the browser has loaded an entry of its history.
 * @param {boolean} latest A game that was played on after the entry was left comes back as it was last seen.
 */
export function arrive(latest) {
  const id = history.state?.id ?? "";
  const kept = latest ? stored().games.find((game) => game.id === id) : undefined;
  clearTimeout(timer);
  newEntry = false;
  mine = { id, fragment: kept?.fragment ?? location.hash };
  return mine.fragment;
}

/** @param {State} state */
export function showInAddress(state) {
  write(fragmentOf(state));
}

/** @param {State} state @param {About} about @param {boolean} [stepping] Only a line's step has changed. */
export function keep(state, about, stepping = false) {
  const fragment = fragmentOf(state);
  if (state.deal || state.draft?.piles) mine = { id: storeGame(fragment, about, mine), fragment };
  if (!stepping || writtenAt.length < LIMIT.steps) return write(fragment);
  clearTimeout(timer);
  timer = window.setTimeout(write, LIMIT.pauseMs, fragment);
}
