// Runs a search in a part of the screen: it shows that it works, and can be stopped or given longer.

import { searched } from "../solver.js";
import { button, fill, make } from "../table/dom.js";
import { failure } from "./messages.js";

const SECONDS = [10, 40, 120];

/**
 * @typedef {object} Search
 * @property {HTMLElement} host
 * @property {string} doing Such as "Looking for a win".
 * @property {object} request
 * @property {AbortSignal} signal
 * @property {(reply: any) => unknown} show Fills the host.
 */

/** @param {Search} search @param {number} [attempt] Each has longer than the last, whose answer stands if it is stopped. */
export async function runSearch(search, attempt = 0) {
  const { host, doing, request, signal, show } = search;
  const stopping = new AbortController();
  const elapsed = make("span", { className: "quiet", ariaHidden: "true" });
  const began = Date.now();
  const clock = setInterval(() => fill(elapsed, ` ${Math.round((Date.now() - began) / 1000)} s`), 1000);
  const words = make("p", {}, `${doing}…`, elapsed);
  const earlier = attempt ? [...host.childNodes] : [];
  host.ariaLive = "polite";
  fill(
    host,
    make(
      "div",
      "working",
      make("span", "spinner"),
      words,
      button("Stop", () => stopping.abort()),
    ),
  );
  try {
    const reply = await searched(
      { ...request, time: SECONDS[attempt] },
      AbortSignal.any([signal, stopping.signal]),
    );
    await show(reply);
    if (reply.stopped === "time" && attempt + 1 < SECONDS.length && !signal.aborted) {
      host.append(button("Search longer", () => runSearch(search, attempt + 1), "", "search"));
    }
  } catch (error) {
    if (signal.aborted) return;
    if (stopping.signal.aborted && earlier.length) return fill(host, ...earlier);
    const cause = stopping.signal.aborted ? make("p", {}, "Stopped.") : failure(error);
    fill(
      host,
      make(
        "div",
        "row",
        cause,
        button("Try again", () => runSearch(search, attempt)),
      ),
    );
  } finally {
    clearInterval(clock);
  }
}
