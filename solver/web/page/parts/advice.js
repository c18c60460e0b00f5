// Advice during a game: the hint, the light, and lists of moves.

import { Silence, positionOf, searched, whenAnswered } from "../solver.js";
import { withCards } from "../table/cards.js";
import { button, fill, make } from "../table/dom.js";
import { sentence } from "./messages.js";
import { runSearch } from "./search.js";

/** @import { Move } from "../table/types.js" */
/** @import { State, Table } from "../types.js" */

/** @typedef {{move: string, verdict?: string, chance?: number}} Rated */

/** The light follows every move, so its search is short. */
const LIGHT_NODES = 300_000;
/** @type {Record<string, string>} */
const LIGHTS = { winnable: "Can be won", unwinnable: "Cannot be won", undecided: "Too hard to tell" };
/** @type {Record<string, string>} */
const RATINGS = { winnable: "keeps the win", unwinnable: "loses", undecided: "not sure" };

/** An estimate never reads as a certainty. @param {number} chance */
export function percent(chance) {
  return chance > 0.99 ? "over 99%" : chance < 0.01 ? "under 1%" : `${Math.round(chance * 100)}%`;
}

/** @param {Move[]} legal @param {Rated[]} rated @param {(move: string) => unknown} play */
export function moveList(legal, rated, play) {
  const entries = rated.map(({ move, verdict, chance }) => {
    const rating = verdict ? RATINGS[verdict] : typeof chance === "number" && percent(chance);
    const words = withCards(legal.find((each) => each.move === move)?.text ?? move);
    const badge = rating && make("span", `rating ${verdict ?? ""}`, rating);
    return make("li", {}, make("button", { type: "button", onclick: () => play(move) }, words, badge));
  });
  return make("ul", { className: "options", ariaLive: "off" }, ...entries);
}

/**
 * @param {HTMLElement} host
 * @param {State} state
 * @param {Table} table
 * @param {boolean} fair
 * @param {AbortSignal} signal
 * @param {{play: (move: string) => unknown, point: (move: Move) => unknown}} actions
 */
export function showHint(host, state, table, fair, signal, { play, point }) {
  /** @param {{best: string | null, text: string, options: Rated[]}} reply */
  function show({ best, text, options }) {
    const move = table.legal.find((each) => each.move === best);
    if (move) point(move);
    const knows = table.stock_known
      ? "what you have seen, and the order of the stock, which any player can learn"
      : "only what you have seen";
    const basis = fair
      ? `A fair hint knows ${knows}. Each figure is an estimated chance of winning.`
      : "This hint has seen every card.";
    fill(
      host,
      make(
        "div",
        "row",
        make("p", {}, sentence(text)),
        move && button("Play it", () => play(move.move), "primary"),
      ),
      !table.gathers && moveList(table.legal, options, play),
      make("p", "quiet", basis),
    );
  }
  return runSearch({
    host,
    doing: "Thinking",
    request: { command: "hint", ...positionOf(state), fair },
    signal,
    show,
  });
}

/** @param {HTMLElement} light @param {State} state @param {AbortSignal} signal */
export async function showLight(light, state, signal) {
  light.className = "light";
  fill(light, "Checking…");
  const request = { command: "solve", ...positionOf(state), shorten: false, nodes: LIGHT_NODES };
  try {
    const { verdict } = await searched(request, signal);
    light.className = `light ${verdict}`;
    fill(light, LIGHTS[verdict]);
  } catch (error) {
    if (signal.aborted) return;
    fill(light, "No answer");
    if (error instanceof Silence) whenAnswered(() => showLight(light, state, signal), signal);
  }
}
