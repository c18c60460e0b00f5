// What went wrong, in words.

import { capitalised, withCards } from "../table/cards.js";
import { button, make } from "../table/dom.js";

/** One of the solver's messages as a sentence. @param {string} text */
export function sentence(text) {
  const plain = text.replace(/[;,] raise `\w+`/g, "").replaceAll("`", "");
  return withCards(capitalised(plain).replace(/([^.?!])$/, "$1."));
}

/** @param {unknown} error */
export function failure(error) {
  return make(
    "p",
    { className: "failure", role: "alert" },
    sentence(error instanceof Error ? error.message : `${error}`),
  );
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
}
