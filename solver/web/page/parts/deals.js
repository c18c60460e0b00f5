// A new deal: by difficulty, or the day's.

import { stateOf } from "../address.js";
import { menus } from "../solver.js";
import { stored } from "../storage.js";
import { capitalised } from "../table/cards.js";
import { button, fill, make } from "../table/dom.js";
import { openDialog } from "./forms.js";
import { runSearch } from "./search.js";

/** @import { Rules, Stage, State } from "../types.js" */

/** The player's own date, as YYYY-MM-DD. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * Plays a deal. One that was begun before, as today's may have been, goes on from its furthest move.
 * @param {Stage} stage @param {Pick<State, "deal" | "name" | "assumed">} game
 */
function play(stage, game) {
  const [begun] = stored()
    .games.map(({ id, fragment }) => ({ id, state: stateOf(fragment) }))
    .filter(({ state }) => state.deal === game.deal && state.name === game.name)
    .sort((one, other) => other.state.moves.length - one.state.moves.length);
  stage.start({ ...game, ...begun?.state, view: "play" }, begun?.id);
}

/**
 * @param {Stage} stage @param {HTMLElement} host @param {AbortSignal} signal @param {Rules} rules
 * @param {object} wish More keys of the request.
 * @param {(seed: number) => string} nameOf
 */
function deal(stage, host, signal, rules, wish, nameOf) {
  /** @param {{deals: {seed: number, text: string}[]}} reply */
  const show = ({ deals: [found] }) => {
    if (!found) throw new Error("No such deal was found in time.");
    play(stage, { deal: found.text, name: nameOf(found.seed), assumed: !("draw" in rules) });
  };
  return runSearch({
    host,
    doing: "Shuffling",
    request: { command: "deal", to: "position", ...rules, ...wish },
    signal,
    show,
  });
}

/** @param {Stage} stage @param {HTMLElement} host @param {AbortSignal} signal @param {Rules} rules */
function dealDaily(stage, host, signal, rules) {
  const daily = today();
  return deal(stage, host, signal, rules, { daily, winnable: true }, () => `Daily deal, ${daily}`);
}

/** @param {Stage} stage @param {Rules} rules */
export function playDaily(stage, rules) {
  const { body, signal } = openDialog("Today's deal", stage.signal);
  return dealDaily(stage, body, signal, rules);
}

/** @param {Stage} stage @param {Rules} rules */
export function chooseDeal(stage, rules) {
  const { body, signal, attempt } = openDialog("New deal", stage.signal);
  /** @param {string} label @param {object} wish @param {string} [grade] */
  const choice = (label, wish, grade) =>
    button(label, () =>
      deal(stage, body, signal, rules, wish, (seed) => `Seed ${seed}${grade ? `, ${grade}` : ""}`),
    );
  return attempt(async () => {
    fill(body, make("p", "quiet", "Waiting for the solver…"));
    const grades = (await menus()).difficulties.map((grade) =>
      choice(capitalised(grade), { difficulty: grade }, grade),
    );
    const daily = button("Today's deal", () => dealDaily(stage, body, signal, rules));
    fill(
      body,
      make("p", {}, "Each of these deals is proved to be winnable."),
      make("div", "grid", ...grades, choice("Any difficulty", { winnable: true }), daily),
      make("p", {}, "Or take your chances, as with real cards."),
      choice("A plain shuffle", {}),
    );
  });
}
