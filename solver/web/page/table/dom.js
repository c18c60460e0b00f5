// Makes elements. Strings become text nodes, so nothing that a user wrote is ever read as markup.

import { icon } from "./art.js";

/** @typedef {Node | string | false | null | undefined} Child A child that is not there is left out. */

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties Or just the class.
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  element.append(...present(children));
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

/** An element that the page's HTML has. @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [className] "primary", "tool" for a label under its picture, or "bare" for no label;
 *   and "repeats" if a double tap should act twice.
 * @param {import("./art.js").Icon} [picture]
 */
export function button(label, action, className = "", picture = undefined) {
  const element = make(
    "button",
    { type: "button", className },
    picture && icon(picture),
    make("span", {}, label),
  );
  if (className.includes("bare")) element.title = label;
  element.addEventListener("click", () => element.ariaDisabled !== "true" && action());
  return element;
}

/** Gives the focus to what has replaced the control that had it. @param {HTMLElement} element */
export function takeLostFocus(element) {
  element.tabIndex = -1;
  if (document.activeElement === document.body) element.focus({ preventScroll: true });
}

/**
 * Unlike `disabled`, this leaves the focus where it is.
 * @param {Element} control
 * @param {unknown} usable
 */
export function enable(control, usable) {
  control.ariaDisabled = String(!usable);
}

/** A control that was clicked keeps the focus, but Space and Enter are then meant for the game. */
let focusedByKey = false;
addEventListener("focusin", ({ target }) => {
  focusedByKey = target instanceof Element && target.matches(":focus-visible");
});

/**
 * Calls `handle` for each key that no field or dialog needs. It returns whether it used the key.
 * @param {(key: string) => boolean} handle
 * @param {AbortSignal} [signal]
 */
export function onKeys(handle, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {Element} */ (event.target);
    const presses =
      focusedByKey && [" ", "Enter"].includes(event.key) && target.closest("button, summary, a, input");
    const types = target.closest("input:not([type=checkbox], [type=range]), select, textarea");
    if (presses || types || event.altKey || document.querySelector("dialog[open]")) return;
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    if (handle(held + event.key.toLowerCase())) event.preventDefault();
  };
  document.addEventListener("keydown", listener, { signal });
}

/** @param {Record<string, () => unknown>} actions By key, in lower case. @param {AbortSignal} [signal] */
export function bindKeys(actions, signal) {
  onKeys((key) => {
    if (Object.hasOwn(actions, key)) actions[key]();
    return Object.hasOwn(actions, key);
  }, signal);
}
