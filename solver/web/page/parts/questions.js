// What the cards of a half-played table do not show. No answer is assumed, as each can change the verdict.

import { quickly } from "../solver.js";
import { button, fill, make } from "../table/dom.js";
import { field, openDialog } from "./forms.js";

/** @import { Counter, Table } from "../types.js" */

/** @typedef {{label: string, help: string, lowest: number, highest: number}} Question */

/** @type {Record<string, string>} */
const COUNTER_HELP = {
  "Redeals used": "How often has the waste been turned over so far?",
  Pass: "It is 1 until the piles have been gathered, and 2 after that.",
};

/** Nothing is asked where the rules set no limit, or leave one answer. @param {Counter} counter */
export function counterQuestion({ label, lowest, highest }) {
  if (highest === null || highest === lowest) return undefined;
  return { label, help: COUNTER_HELP[label], lowest, highest };
}

/** @param {number} entered The stock's cards so far. @param {number} unplaced */
export function stockQuestion(entered, unplaced) {
  const help =
    "The others lie in the waste, under those that show. If your app does not give the number, " +
    "draw to the end of the stock, counting the cards, and then undo those draws.";
  return { label: "Cards left in the stock", help, lowest: entered, highest: entered + unplaced };
}

/** The answer, if it is one. @param {Question} question @param {unknown} given */
export function answerTo({ label, lowest, highest }, given) {
  const number = /** @type {number} */ (given);
  if (Number.isInteger(number) && lowest <= number && number <= highest) return number;
  throw new Error(`${label}: give a number from ${lowest} to ${highest}`);
}

/** @param {Question} question @param {number | undefined} given @param {(answer?: number) => unknown} onAnswer */
export function questionField({ label, help, lowest, highest }, given, onAnswer) {
  const range = { min: `${lowest}`, max: `${highest}`, placeholder: `${lowest} to ${highest}` };
  const input = make("input", { type: "number", inputMode: "numeric", ...range, value: `${given ?? ""}` });
  input.addEventListener("input", () => onAnswer(input.value ? input.valueAsNumber : undefined));
  return make("div", "question", field(make("b", {}, label), input), make("p", "quiet", help));
}

/**
 * Asks for a table's counter in a dialog, and gives its text with the answer; or nothing, if that is closed.
 * @param {Table} table @param {AbortSignal} leaving @returns {Promise<string | undefined>}
 */
export async function withCounter({ game, rules, deal, frame: { piles }, counter }, leaving) {
  const question = counterQuestion(counter);
  if (!question) return deal;
  const { body, signal, close, attempt } = openDialog("One more thing", leaving);
  return new Promise((resolve) => {
    /** @type {number | undefined} */
    let given;
    const use = async () => {
      const request = { command: "enter", game, ...rules, piles, counter: answerTo(question, given) };
      resolve((await quickly(request, signal)).deal);
      close();
    };
    signal.addEventListener("abort", () => resolve(undefined));
    fill(
      body,
      questionField(question, given, (answer) => (given = answer)),
      button("Go on", () => attempt(use), "primary"),
    );
  });
}
