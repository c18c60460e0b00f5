// What is known of the player's app, and how each of their answers changes that. Every screen of "Stuck in
// an app" follows from this one state, which is stored whole. docs/internals/scout.md describes it.

import { DAMAGED } from "../address.js";
import { UNKNOWN, split } from "../table/cards.js";

/** @import { Piles } from "../table/types.js" */
/** @import { State } from "../types.js" */

/**
 * @typedef {object} Scouted The solver's reply.
 * @property {string} verdict
 * @property {number} undo
 * @property {string[]} moves
 * @property {string[] | null} restart
 * @property {number | null} chance
 * @property {{outlook: string, landmark: string}} words
 */

/**
 * It is stored because a search with a time limit need not give the same advice twice.
 * @typedef {object} Advice
 * @property {string} verdict
 * @property {string} outlook
 * @property {string[]} back The moves to take back first. Those after the first `undo` are unfit.
 * @property {number} undo
 * @property {string} landmark Such as "where the 9 of hearts was on top of the waste".
 * @property {boolean} restarts Whether a restart takes fewer taps than undoing.
 * @property {string[]} line The moves to make then.
 * @property {number} made How many of them have been confirmed, or NOT_UNDONE.
 */

/**
 * A question that interrupts the advice.
 * @typedef {object} Aside
 * @property {"where" | "wrong" | "right" | "did" | "mirror" | "rules"} ask
 * @property {Aside} [then] What "where" leads to.
 * @property {number} [at] The answer to "where" that is being looked at. For a card that was named "twice",
 * how many moves were confirmed before that.
 * @property {string} [card] The card that "right" asks about.
 * @property {"twice" | "exchanged"} [cause] Why that card is in doubt, if the player did not pick it.
 * @property {string} [deal] The deal under the rules to change to.
 */

/**
 * @typedef {object} Standing
 * @property {string} deal The start, with every card that has been seen.
 * @property {string[]} moves The moves that the player has confirmed.
 * @property {string[]} unfit More moves that stand in the app, which a correction has made illegal.
 * @property {boolean} adrift The app may be anywhere, until the player has taken it back to the start.
 * @property {boolean} learnt Some card's place may have been worked out from the moves that showed it.
 * @property {string[]} named The cards tapped so far, of those that have just turned up.
 * @property {string} note What the last correction did.
 * @property {Advice} [advice]
 * @property {Aside} [aside]
 */

/** @typedef {Aside["ask"] | "restart" | "search" | "loss" | "undo" | "moves" | "cards"} Question */

export const NOT_UNDONE = -1;

const BLANK = { unfit: [], adrift: false, learnt: false, named: [], note: "" };
const ASIDES = ["where", "wrong", "right", "did", "mirror", "rules"];

/** @param {unknown} list */
const isWords = (list) => Array.isArray(list) && list.every((word) => typeof word === "string");

/** @param {Standing} standing */
function isWhole({ moves, unfit, named, note, advice, aside }) {
  const asks = [aside, aside?.then].every((each) => !each || ASIDES.includes(each.ask));
  if (!asks || ![unfit, named, [note]].every(isWords)) return false;
  if (!advice) return true;
  const { verdict, outlook, landmark, back, line, undo, made } = advice;
  const counts = made === NOT_UNDONE ? undo <= moves.length : line.at(made - 1) === moves.at(-1) || !made;
  return [back, line, [verdict, outlook, landmark]].every(isWords) && counts;
}

/** @param {State} state @returns {Standing} */
export function standingOf({ deal, moves, step, scouting }) {
  // An address with only a `step` says that some advice was being followed, but not which.
  const aside = step ? /** @type {const} */ ({ ask: "where", at: step }) : undefined;
  if (!scouting) return { ...BLANK, deal, moves, learnt: moves.length > 0, aside };
  try {
    const standing = { ...BLANK, ...JSON.parse(scouting), deal, moves };
    if (isWhole(standing)) return standing;
  } catch {
    // What does not parse is refused below.
  }
  throw new Error(DAMAGED);
}

/** @param {Standing} standing @returns {Partial<State>} */
export function stateOf({ deal, moves, ...rest }) {
  return { deal, moves, step: 0, scouting: JSON.stringify(rest) };
}

/** @param {Standing} standing @returns {Question} */
export function question(standing) {
  const { advice, aside } = standing;
  if (aside && (advice || aside.ask !== "where")) return aside.ask;
  if (standing.adrift) return "restart";
  if (!advice) return "search";
  if (advice.verdict === "unwinnable") return "loss";
  if (advice.made === NOT_UNDONE) return "undo";
  return advice.verdict === "open" && advice.made === advice.line.length ? "cards" : "moves";
}

/** The moves that the advice's line follows. @param {Standing} standing */
export function kept({ moves, advice }) {
  if (!advice) return moves;
  return moves.slice(0, moves.length - (advice.made === NOT_UNDONE ? advice.undo : advice.made));
}

/** @param {Standing} standing @param {Scouted} scouted @returns {Standing} */
export function advised(standing, { verdict, undo, moves: line, restart, words: { outlook, landmark } }) {
  const { moves, unfit, aside } = standing;
  const back = verdict === "unwinnable" ? [] : [...moves.slice(moves.length - undo), ...unfit];
  const made = back.length ? NOT_UNDONE : 0;
  const advice = { verdict, outlook, back, undo, landmark, restarts: Boolean(restart), line, made };
  if (aside?.ask !== "where") return { ...standing, advice };
  return { ...reached({ ...standing, advice }, 0), aside: line.length ? aside : undefined };
}

/**
 * The player says that they have undone what they were told to, and made so many moves of the line.
 * @param {Standing} standing
 * @param {number} made NOT_UNDONE takes back that confirmation too.
 * @returns {Standing}
 */
export function reached(standing, made) {
  if (!standing.advice) return standing;
  const { back, undo, line } = standing.advice;
  const [more, unfit] =
    made === NOT_UNDONE ? [back.slice(0, undo), back.slice(undo)] : [line.slice(0, made), []];
  const moves = [...kept(standing), ...more];
  return { ...standing, moves, unfit, named: [], note: "", advice: { ...standing.advice, made } };
}

/** The player will restart and make the kept moves again, instead of undoing. @param {Standing} standing */
export function restarting(standing) {
  const { advice } = standing;
  const line = [...kept(standing), ...(advice?.line ?? [])];
  return { ...adrift(standing), advice: advice && { ...advice, back: [], undo: 0, line, made: 0 } };
}

/**
 * The app's moves are not known any more. The cards still are.
 * @param {Standing} standing
 * @returns {Standing}
 */
export function adrift({ deal, learnt }) {
  return { ...BLANK, deal, moves: [], adrift: true, learnt };
}

/** To name a card is to confirm the moves that show it. @param {Standing} standing @param {string[]} named */
export function naming(standing, named) {
  return { ...reached(standing, standing.advice?.line.length ?? 0), named, note: "" };
}

/**
 * One of the cards just tapped is wrong.
 * @param {Standing} standing
 * @param {string} card
 * @returns {Standing}
 */
export function doubting(standing, card) {
  const named = standing.named.slice(0, standing.named.indexOf(card));
  return { ...standing, named, note: `${card} is erased.`, aside: undefined };
}

/** The named cards are in this deal. @param {Standing} standing @param {string} deal @returns {Standing} */
export function turnedUp({ moves, aside }, deal) {
  return { ...BLANK, deal, moves, aside, learnt: true };
}

/**
 * Opens a question. If the player may have got further than they have confirmed, that is asked first.
 * @param {Standing} standing
 * @param {Aside | undefined} aside
 * @returns {Standing}
 */
export function interrupted(standing, aside) {
  const { advice } = standing;
  if (!aside || !advice || standing.adrift || advice.made === advice.line.length)
    return { ...standing, aside };
  return { ...standing, aside: { ask: "where", at: advice.made > 0 ? advice.made : undefined, then: aside } };
}

/**
 * The player drops the question, and what they answered by mistake in opening it.
 * @param {Standing} standing
 */
export function cancelled(standing) {
  const { aside, named } = standing;
  const before = aside?.cause === "twice" && !named.length ? reached(standing, aside.at ?? 0) : standing;
  return { ...before, aside: undefined };
}

/**
 * The answer to "where". The advice is cut to what is left of it, as they may be within a run of draws.
 * @param {Standing} standing
 * @param {number} made
 * @returns {Standing}
 */
export function located(standing, made) {
  const { advice, aside } = standing;
  const there = { ...reached(standing, made), aside: aside?.then };
  if (!advice || made <= 0) return there;
  return { ...there, advice: { ...advice, back: [], undo: 0, line: advice.line.slice(made), made: 0 } };
}

/** The app has made a move that was not advised. @param {Standing} standing @param {string} move */
export function moved(standing, move) {
  const { deal, moves, learnt, aside } = standing;
  return { ...BLANK, deal, moves: [...moves, move], learnt, aside };
}

/**
 * The deal has been corrected.
 * @param {Standing} standing
 * @param {{deal: string, played: string[]}} fitted With the first of `line`, as far as they are legal.
 * @param {string[]} line Every move that stands in the app, as the corrected deal names it.
 * @param {string} note
 * @returns {Standing}
 */
export function corrected(standing, { deal, played }, line, note) {
  const unfit = line.slice(played.length);
  return { ...BLANK, deal, moves: played, unfit, note, learnt: standing.learnt, adrift: standing.adrift };
}

/**
 * The start's piles and the app's moves, with two cards exchanged. An UNKNOWN `right` forgets `wrong`.
 * @param {Standing} standing
 * @param {Piles} piles
 * @param {string} wrong
 * @param {string} right
 */
export function exchanged({ moves, unfit }, piles, wrong, right) {
  const names = right === UNKNOWN ? { [wrong]: right } : { [wrong]: right, [right]: wrong };
  const renamed = (/** @type {string} */ card) => names[card] ?? card;
  const changed = Object.entries(piles).map(([slot, parts]) => [
    slot,
    parts.map((part) => split(part).map(renamed).join("")),
  ]);
  const line = [...moves, ...unfit].map((move) => renamed(move.slice(0, 2)) + move.slice(2));
  return { piles: /** @type {Piles} */ (Object.fromEntries(changed)), line };
}

/** @param {string} cards */
const unseen = (cards) => UNKNOWN.repeat(split(cards).length);

/** Which card a draw showed depends on the size of a draw. @param {Piles} piles @returns {Piles} */
export function withoutStock(piles) {
  const waste = piles.waste.join("");
  const top = waste.slice(-2);
  return {
    ...piles,
    stock: [unseen(piles.stock.join("")), ""],
    waste: ["", unseen(waste.slice(0, -2)) + top],
  };
}

/**
 * The start's piles and the app's moves, with the columns in the other order.
 * @param {Standing} standing
 * @param {Piles} piles
 * @param {string[]} columns
 */
export function reversed({ moves, unfit }, piles, columns) {
  const other = (/** @type {string} */ name) => columns.toReversed()[columns.indexOf(name)] ?? name;
  const line = [...moves, ...unfit].map((move) => move.replace(/(?<=-).$/, other));
  return { piles: Object.fromEntries(Object.keys(piles).map((name) => [name, piles[other(name)]])), line };
}

/**
 * The start's piles, if the face-up cards were entered in the right places and the heights were reversed.
 * @param {Piles} piles
 * @param {string[]} columns
 * @returns {Piles}
 */
export function withHeightsReversed(piles, columns) {
  const others = columns.toReversed();
  const changed = columns.map((name, index) => [name, [unseen(piles[others[index]][0]), piles[name][1]]]);
  return { ...piles, ...Object.fromEntries(changed) };
}
