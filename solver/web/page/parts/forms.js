// Dialogs, and the fields in them.

import { button, fill, make } from "../table/dom.js";
import { failure } from "./messages.js";

/** @import { Child } from "../table/dom.js" */

/**
 * Opens a dialog. `attempt` runs an action, and shows in the dialog why it failed.
 * @param {string} title
 * @param {AbortSignal} leaving Closes it.
 */
export function openDialog(title, leaving) {
  const closing = new AbortController();
  const close = () => closing.abort();
  const signal = AbortSignal.any([leaving, closing.signal]);
  const [body, problem] = [make("div", "body"), make("div")];
  const heading = make("div", "row", make("h2", {}, title), button("Close", close, "bare", "close"));
  const dialog = make(
    "dialog",
    { ariaLabel: title, onclose: close },
    make("div", "sheet", heading, body, problem),
  );
  // A whole tap outside closes it. Were it closed at the touch, the rest of the tap would reach the table.
  let outside = false;
  dialog.addEventListener("pointerdown", (event) => (outside = event.target === dialog));
  dialog.addEventListener("click", (event) => outside && event.target === dialog && close());
  signal.addEventListener("abort", () => {
    dialog.close();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();

  /** @param {() => Promise<unknown>} action */
  async function attempt(action) {
    fill(problem);
    try {
      await action();
    } catch (error) {
      if (!signal.aborted) fill(problem, failure(error));
      problem.scrollIntoView({ block: "nearest" });
    }
  }
  return { body, signal, close, attempt };
}

/** @param {Child} label @param {HTMLElement} control */
export function field(label, control) {
  return make("label", "field", make("span", {}, label), control);
}

/** @param {[value: string, label: string][]} options @param {string} [chosen] */
export function select(options, chosen) {
  return make(
    "select",
    {},
    ...options.map(([value, label]) => make("option", { value, selected: value === chosen }, label)),
  );
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function toggle(label, checked, onChange) {
  const input = make("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onChange(input.checked));
  return make("label", "toggle", make("span", {}, label), input);
}

/**
 * Buttons side by side, of which one is current.
 * @param {string} label @param {[value: string, label: string][]} options @param {string} current
 * @param {(value: string) => unknown} onChoose
 */
export function segments(label, options, current, onChoose) {
  const buttons = options.map(([value, text]) => {
    const choice = button(text, () => {
      for (const other of buttons) other.ariaCurrent = other === choice ? "true" : null;
      onChoose(value);
    });
    choice.ariaCurrent = value === current ? "true" : null;
    return choice;
  });
  return make("div", { className: "segments", role: "group", ariaLabel: label }, ...buttons);
}
