// What the views of a game share: the tabs, and the deal's rules.

import { quickly, tableOf } from "../solver.js";
import { button, fill, make } from "../table/dom.js";
import { draftOf } from "./draft.js";
import { segments } from "./forms.js";
import { withCounter } from "./questions.js";
import { chooseRules, rulesButton, rulesOf } from "./rules.js";
import { share } from "./share.js";

/** @import { Rules, Stage, Table } from "../types.js" */

/** @type {[string, string][]} */
const TABS = [
  ["play", "Play"],
  ["solve", "Solve"],
  ["review", "Review"],
];

/** @type {Record<string, string>} */
const OUTCOMES = { winnable: "Can be won", unwinnable: "Cannot be won" };

/** @param {Stage} stage */
export function shareButton(stage) {
  return button("Share or export", () => share(stage), "bare", "share");
}

/** Draws the tabs, and reads the table. Unseen cards lead on to scouting. @param {Stage} stage */
export async function openTable(stage) {
  fill(
    stage.controls,
    segments("View", TABS, stage.state.view, (view) => stage.change({ view })),
    shareButton(stage),
  );
  const table = await tableOf(stage.state, stage.signal);
  if (table.unknown && stage.state.view !== "review") stage.change({ view: "scout" });
  stage.signal.throwIfAborted();
  stage.describe({ rules: table.rules_text, outcome: table.frame.home === 52 ? "Won" : undefined });
  return table;
}

/**
 * The game's start under other rules. If they make the counter of a half-played table matter, the player is
 * asked for it, and may back out.
 * @param {Stage} stage @param {Rules} rules @returns {Promise<string | undefined>}
 */
export async function dealUnder({ state: { deal }, signal }, rules) {
  const before = await tableOf({ deal, moves: [] }, signal);
  const after = await quickly({ command: "table", deal, ...rules }, signal);
  return before.fresh || draftOf(before).counter !== undefined ? after.deal : withCounter(after, signal);
}

/**
 * Plays the same game by other rules, if its moves allow that.
 * @param {Stage} stage
 * @param {Rules} rules
 */
export async function changeRules(stage, rules) {
  const { state, signal } = stage;
  const deal = await dealUnder(stage, rules);
  if (!deal) return;
  await tableOf({ deal, moves: state.moves }, signal);
  stage.change({ deal, undone: [], assumed: state.assumed && !("draw" in rules) });
}

/** The rules in force, which can be changed. @param {Stage} stage @param {Table} table */
export function rulesLine(stage, table, apply = changeRules) {
  const change = () => chooseRules(rulesOf(table), stage.signal, (rules) => apply(stage, rules));
  stage.describe({ rules: table.rules_text });
  return rulesButton(table.rules_text, change);
}

/** The deal's name, for a screen whose bar has no room for it. @param {Stage} stage */
export function dealName({ state: { name } }) {
  return name && make("p", "quiet name", name);
}

/** The deal's name and rules. @param {Stage} stage @param {Table} table */
export function aboutDeal(stage, table) {
  return make("div", {}, dealName(stage), rulesLine(stage, table));
}

/**
 * A verdict, with the rules that it holds under.
 * @param {Stage} stage @param {Table} table @param {string} verdict @param {string} headline
 * @param {typeof changeRules} [apply] Is given the rules, if the player changes them.
 */
export function verdictOf(stage, table, verdict, headline, apply = changeRules) {
  stage.describe({ outcome: table.frame.home === 52 ? "Won" : OUTCOMES[verdict] });
  return make("div", "answer", make("h2", `verdict ${verdict}`, headline), rulesLine(stage, table, apply));
}

/** A loss says nothing of the deal if moves came before it. @param {Table} table */
export function lossText({ fresh, played }) {
  return fresh && !played.length ? "This deal cannot be won." : "It cannot be won from this table.";
}

/** Takes the cards of the game's start back to the entry screen. The game is kept. @param {Stage} stage */
export function editButton(stage) {
  return button("Edit cards", async () => {
    const { view, deal } = stage.state;
    const start = await tableOf({ deal, moves: [] }, stage.signal);
    const purpose = view === "scout" ? "scout" : "solve";
    stage.start({ view: "enter", draft: { purpose, rules: rulesOf(start), ...draftOf(start) } });
  });
}
