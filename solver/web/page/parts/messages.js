// The solver's errors and notes in a player's words. It writes them for a command line, and gives their fields.

import { Refusal, Silence, whenAnswered } from "../solver.js";
import { capitalised, withCards } from "../table/cards.js";
import { button, make } from "../table/dom.js";

/** @import { Message, Part } from "../types.js" */

/** @type {Record<string, string>} What the page calls the solver's options. */
const OPTIONS = { after: "the moves played", seed: "the number", numbering: "“Numbered by”" };

/** @type {Record<string, (message: Message) => string>} By kind. Any other is told by its parts. */
const WORDS = {
  "illegal-move": ({ number, move, reason }) => `Move ${number}, ${move}, cannot be played: ${reason}`,
  empty: () => "Paste a deal, or give its number",
  "many-deals": () => "This holds more than one deal. Paste just one of them",
  unclear: ({ line, text, topic, example }) =>
    topic === "moves"
      ? `Line ${line}, “${text}”, seems to list moves. They go under “I have played some moves”`
      : `Line ${line}, “${text}”, may say how the deal is read or played. State that exactly, as in “${example}”`,
  contradiction: ({ line }) =>
    `Line ${line} gives a rule that an earlier line gave otherwise. Keep one of them`,
  "by-columns": ({ parts }) =>
    parts.length > 1 ? "The cards seem to be grouped by column. Choose how to read them" : `${parts[0]}`,
  "order-assumed": () =>
    "The cards were taken row by row, as they are dealt. Choose if they came another way",
  "suits-assumed": () => "The suits 1 to 4 were taken as clubs, diamonds, hearts and spades",
  preset: () => "This deal comes from a program that has rules of its own",
};

/** @param {Part} part */
function partWords(part) {
  if (typeof part === "string") return part;
  if (part.command) return `the command “patience ${part.command}”`;
  const name = OPTIONS[part.option ?? ""] ?? `the ${part.option?.replaceAll("_", "-")}`;
  return part.value === undefined ? name : `${name} “${part.value}”`;
}

/** @param {Message} message */
export function messageWords(message) {
  const { kind = "", place = [], parts } = message;
  const told = [...place.map((each) => `${partWords(each)}: `), ...parts.map(partWords)];
  return WORDS[kind]?.(message) ?? told.join("");
}

/** @param {unknown} error */
export function wordsOf(error) {
  if (error instanceof Refusal && error.fault) return messageWords(error.fault);
  return error instanceof Error ? error.message : `${error}`;
}

/**
 * Some words as a sentence. Text that has no fields spells an option as `time` or `format='deck'`.
 * @param {string} text
 */
export function plainSentence(text) {
  const plain = text
    .replace(/[;,] raise `\w+`/g, "")
    .replace(/`(\w+)(?:='?([^`']*)'?)?`/g, (_, option, value) => partWords({ option, value }));
  return capitalised(plain).replace(/([^.?!:])$/, "$1.");
}

/** The solver's words as a sentence, with its cards drawn. @param {string} text */
export function sentence(text) {
  return withCards(plainSentence(text));
}

/** @param {unknown} error */
export function failure(error) {
  return make("p", { className: "failure", role: "alert" }, sentence(wordsOf(error)));
}

/** Shows a failure that belongs to no part of the screen, until it is dismissed. @param {unknown} error */
export function showFailure(error) {
  document.querySelector(".toast")?.remove();
  /** @type {HTMLElement} */
  const toast = make(
    "div",
    "toast",
    failure(error),
    button("Dismiss", () => toast.remove(), "bare", "close"),
  );
  document.querySelector("main")?.append(toast);
  if (error instanceof Silence) whenAnswered(() => toast.remove());
}
