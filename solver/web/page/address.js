// A state as the fragment of an address. Every later release must open what version 1 wrote.

/** @import { State } from "./types.js" */

const VERSION = 1;
export const DAMAGED = "This address is not a whole one: it may have been cut short.";

/** @type {State} */
export const HOME = { view: "home", deal: "", name: "", moves: [], undone: [], goal: "", step: 0 };

/** @param {State} state */
export function fragmentOf({ view, deal, name, moves, undone, goal, step, assumed, scouting, draft }) {
  if (view === HOME.view) return "";
  const fields = { v: VERSION, name, deal, moves: moves.join(" "), undone: undone.join(" "), goal, step };
  const given = Object.entries({
    ...fields,
    assumed,
    scouting,
    draft: draft && JSON.stringify(draft),
    view,
  }).filter(([, value]) => value);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

/** @param {string} text @returns {State["draft"]} */
function draftOf(text) {
  try {
    const { purpose, rules, free, piles, at, counter, stock } = JSON.parse(text);
    const cards = /^([A2-9TJQK][CDHS]|\?\?){0,52}$/;
    const whole = Object.values(piles ?? {}).every(([down, up]) => cards.test(down) && cards.test(up));
    if (whole && ["solve", "scout"].includes(purpose))
      return { purpose, rules, free, piles, at, counter, stock };
  } catch {
    // What does not parse is refused below.
  }
  throw new Error(DAMAGED);
}

/**
 * `view` comes last, so an address that was cut short is refused.
 * @param {string} fragment
 * @returns {State}
 */
export function stateOf(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.size) return HOME;
  const text = (/** @type {string} */ key) => fields.get(key) ?? "";
  const words = (/** @type {string} */ key) => text(key).split(" ").filter(Boolean);
  if (Number(text("v")) > VERSION) throw new Error("This address was made by a newer release of Patience.");
  if (!Number(text("v")) || !text("view")) throw new Error(DAMAGED);
  return {
    view: text("view"),
    deal: text("deal"),
    name: text("name"),
    moves: words("moves"),
    undone: words("undone"),
    goal: text("goal"),
    step: parseInt(text("step"), 10) || 0,
    assumed: fields.has("assumed"),
    scouting: text("scouting"),
    draft: fields.has("draft") ? draftOf(text("draft")) : undefined,
  };
}
