// Asks the solver. A refusal is thrown, and so is a reply that nobody is waiting for any more.

import { ask } from "./backend.js";

/** @import { Ban, Menus, State, Table } from "./types.js" */
/** @import { Line } from "./table/types.js" */

/** The solver's refusal of a request. */
export class Refusal extends Error {
  /** @param {{error: string, fault?: import("./types.js").Message}} reply */
  constructor({ error, fault }) {
    super(error);
    this.fault = fault;
  }
}

/** The solver could not be reached. */
export class Silence extends Error {}

const replies = new EventTarget();

/** Calls back once, when the solver next replies. @param {() => unknown} callback @param {AbortSignal} [signal] */
export function whenAnswered(callback, signal) {
  replies.addEventListener("reply", callback, { once: true, signal });
}

/** @param {object} request @param {AbortSignal | undefined} signal @param {boolean} searches */
async function accepted(request, signal, searches) {
  // With `notes`, a refusal comes with its fields.
  const reply = await ask({ notes: true, ...request }, searches ? signal : undefined).catch((cause) => {
    signal?.throwIfAborted();
    throw new Silence(cause.message, { cause });
  });
  replies.dispatchEvent(new Event("reply"));
  signal?.throwIfAborted();
  if (reply.error) throw new Refusal(reply);
  return reply;
}

/** A request that does not search. @param {object} request @param {AbortSignal} [signal] */
export function quickly(request, signal) {
  return accepted(request, signal, false);
}

/** A search, which the signal ends. @param {object} request @param {AbortSignal} signal */
export function searched(request, signal) {
  return accepted(request, signal, true);
}

/** The keys of a request that name a game's position. @param {Pick<State, "deal" | "moves">} game */
export function positionOf({ deal, moves }) {
  return { deal, after: moves.join(" ") };
}

/** @param {Pick<State, "deal" | "moves">} game @param {AbortSignal} signal @returns {Promise<Table>} */
export function tableOf(game, signal) {
  return quickly({ command: "table", ...positionOf(game) }, signal);
}

/**
 * A line that goes on from a game's position.
 * @param {Pick<State, "deal" | "moves">} game @param {string[]} moves @param {AbortSignal} signal
 * @returns {Promise<Line & {forbidden_by: Ban[]}>}
 */
export function lineOf(game, moves, signal) {
  return quickly({ command: "line", ...positionOf(game), moves: moves.join(" ") }, signal);
}

/** @type {Menus | undefined} */
let knownMenus;

/** @returns {Promise<Menus>} */
export async function menus() {
  return (knownMenus ??= await quickly({ command: "games" }));
}

/**
 * Makes signals, each of which aborts the one before, so that an old answer is never shown.
 * @param {AbortSignal} parent Aborts them all.
 */
export function latest(parent) {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return AbortSignal.any([parent, controller.signal]);
  };
}
