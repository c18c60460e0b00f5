// Shows the view that the address names, and keeps the address and the browser's storage up to date.

import { DAMAGED, HOME, stateOf } from "./address.js";
import { whileLoading } from "./backend.js";
import { arrive, keep, leaveFor, showInAddress } from "./keeping.js";
import { showFailure } from "./parts/messages.js";
import { acceptDeals } from "./parts/open.js";
import { guardTaps } from "./parts/taps.js";
import { store, stored } from "./storage.js";
import { installArt } from "./table/art.js";
import { button, fill, find } from "./table/dom.js";
import { enterView } from "./views/enter.js";
import { homeView } from "./views/home.js";
import { playView } from "./views/play.js";
import { reviewView } from "./views/review.js";
import { scoutView } from "./views/scout.js";
import { solveView } from "./views/solve.js";

/** @import { Stage, State } from "./types.js" */

/** @type {Map<string, (stage: Stage) => unknown>} */
const VIEWS = new Map([
  ["home", homeView],
  ["enter", enterView],
  ["play", playView],
  ["solve", solveView],
  ["review", reviewView],
  ["scout", scoutView],
]);

let leaving = new AbortController();

/** @param {Partial<State>} state @param {string} [id] That of a kept game, to carry it on. */
function start(state, id) {
  leaveFor(id);
  show({ ...HOME, ...state });
}

/** @param {State} state */
async function show(state) {
  leaving.abort();
  leaving = new AbortController();
  const [controls, felt, notes, dock] = [".controls", ".felt", ".notes", ".dock"].map(find);
  const tabHadFocus = controls.contains(document.activeElement);
  for (const part of [controls, felt, notes, dock]) fill(part);
  document.querySelector(".toast")?.remove();
  document.body.dataset.view = state.view;
  document.title = state.name ? `${state.name} · Patience` : "Patience";
  fill(find("h1"), state.name || "Patience");
  const { signal } = leaving;
  const about = {};
  let opened = false; // Only a game that opens is kept.
  /** @type {Stage} */
  const stage = {
    controls,
    felt,
    notes,
    dock,
    signal,
    state,
    keep(changes) {
      stage.state = { ...stage.state, ...changes };
      if (!signal.aborted) keep(stage.state, about, Object.keys(changes).join() === "step");
    },
    describe(more) {
      Object.assign(about, more);
      if (opened) stage.keep({});
    },
    change: (changes) => show({ ...stage.state, goal: "", step: 0, ...changes }),
    start,
  };
  try {
    const view = VIEWS.get(state.view);
    if (!view) throw new Error(DAMAGED);
    showInAddress(state);
    acceptDeals(stage);
    await view(stage);
    signal.throwIfAborted();
    opened = true;
    stage.keep({});
    if (tabHadFocus && document.activeElement === document.body)
      find(".controls [aria-current], .bar button").focus();
  } catch (error) {
    if (signal.aborted) return;
    if (state.view !== HOME.view) start(HOME);
    showFailure(error);
  }
}

/** @param {string} fragment */
function showAddress(fragment) {
  try {
    show(stateOf(fragment));
  } catch (error) {
    start(HOME);
    showFailure(error);
  }
}

/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
  store({ theme });
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((stored().theme || system) !== system ? "" : system === "dark" ? "light" : "dark");
}

installArt();
guardTaps();
setTheme(stored().theme);
find("h1").before(button("Home", () => start(HOME), "bare home", "home"));
find(".bar").append(button("Light or dark", switchTheme, "bare theme", "theme"));
whileLoading((fraction) => {
  find(".loading").hidden = fraction >= 1;
  find(".loading progress").setAttribute("value", String(fraction));
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "AbortError") event.preventDefault();
  else showFailure(event.reason);
});
addEventListener("popstate", () => showAddress(arrive(true)));
showAddress(arrive(false));
