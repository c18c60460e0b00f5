// Stuck in an app: keeps the standing, and draws the screen that follows from it.

import { openDialog } from "../parts/forms.js";
import { dealUnder, editButton, verdictOf } from "../parts/game.js";
import { failure } from "../parts/messages.js";
import { makePad } from "../parts/pad.js";
import { chooseRules, remember, rulesButton, rulesOf } from "../parts/rules.js";
import { share } from "../parts/share.js";
import { latest, lineOf, tableOf } from "../solver.js";
import { Board } from "../table/board.js";
import { button, enable, fill, make, takeLostFocus } from "../table/dom.js";
import * as advice from "./scout-advice.js";
import * as asides from "./scout-asides.js";
import { adrift, interrupted, question, standingOf, stateOf } from "./standing.js";

/** @import { Child } from "../table/dom.js" */
/** @import { Rules, Stage, Table } from "../types.js" */
/** @import { Aside, Question, Standing } from "./standing.js" */

/**
 * What a screen is drawn from, and with.
 * @typedef {object} Screen
 * @property {Stage} stage
 * @property {Standing} standing
 * @property {Board} board
 * @property {AbortSignal} signal Is aborted when the next screen begins.
 * @property {(moves: string[]) => Promise<Table>} table The table after these moves.
 * @property {(from: string[], moves: string[]) => ReturnType<typeof lineOf>} line
 * @property {(answer: () => Standing | Promise<Standing>) => () => void} answering Makes a control's action.
 * @property {(keys: Keys) => HTMLElement} pad
 * @property {(table: Table, verdict: string, headline: string) => HTMLElement} heading With the rules.
 * @property {(notes: Child[], dock: Child[]) => void} show
 */

/**
 * @typedef {object} Keys
 * @property {(card: string) => boolean} offered
 * @property {(card: string) => Standing | Promise<Standing>} picked
 * @property {(card: string) => Standing} [used] For a key that is not offered.
 */

/** @type {Record<Question, (screen: Screen) => Promise<unknown>>} */
const SCREENS = { ...advice, ...asides };

/**
 * Remembers the replies about one deal, so that a tap seldom waits for the solver.
 * @param {AbortSignal} signal
 */
function makeMemory(signal) {
  const replies = new Map();
  let known = "";
  /** @template Reply @param {string} deal @param {string} key @param {() => Promise<Reply>} request */
  async function recall(deal, key, request) {
    if (deal !== known) replies.clear();
    known = deal;
    /** @type {Reply} */
    const reply = replies.get(key) ?? (await request());
    if (deal === known) replies.set(key, reply);
    return reply;
  }
  return {
    /** @param {string} deal @param {string[]} moves */
    table: (deal, moves) => recall(deal, `${moves}`, () => tableOf({ deal, moves }, signal)),
    /** @param {string} deal @param {string[]} from @param {string[]} moves */
    line: (deal, from, moves) =>
      recall(deal, `${from} then ${moves}`, () => lineOf({ deal, moves: from }, moves, signal)),
  };
}

class Scout {
  #stage;
  #standing;
  #board;
  #memory;
  #fresh;
  #pad;
  #problem = make("div");
  #did = button("My app did this", () => this.#interrupt({ ask: "did" }));
  /** @type {(card: string, offered: boolean) => unknown} */
  #onKey = () => {};

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#standing = standingOf(stage.state);
    this.#board = new Board(stage.felt, { signal: stage.signal });
    this.#memory = makeMemory(stage.signal);
    this.#fresh = latest(stage.signal);
    this.#pad = makePad(
      (card) => this.#onKey(card, true),
      stage.signal,
      (card) => this.#onKey(card, false),
    );
  }

  async begin() {
    const table = await this.#memory.table(this.#standing.deal, this.#standing.moves);
    this.#stage.describe({ rules: table.rules_text });
    this.#board.show(table.layout, table.frame.piles);
    fill(
      this.#stage.controls,
      button("Fix a card", () => this.#interrupt({ ask: "wrong" })),
      this.#did,
      button("More", () => this.#more()),
    );
    this.#go(this.#standing);
  }

  /**
   * The only way in which anything changes: the standing is stored, and then drawn.
   * @param {Standing} standing
   */
  async #go(standing) {
    const screen = this.#screen((this.#standing = standing));
    this.#stage.keep(stateOf(standing));
    this.#stage.notes.ariaBusy = "true";
    // A move cannot be added to moves that are not known to be legal.
    enable(this.#did, !standing.adrift && !standing.unfit.length);
    try {
      await SCREENS[question(standing)](screen);
    } catch (error) {
      const again = screen.answering(() => standing);
      if (!screen.signal.aborted) screen.show([failure(error)], [button("Try again", again)]);
    }
  }

  /** @param {Aside} aside */
  #interrupt(aside) {
    this.#go(interrupted(this.#standing, aside));
  }

  /** @param {Standing} standing @returns {Screen} */
  #screen(standing) {
    const [stage, signal] = [this.#stage, this.#fresh()];
    /** @template Reply @param {Promise<Reply>} reply */
    const wanted = (reply) => reply.finally(() => signal.throwIfAborted());
    let waiting = false;
    /** @type {Screen["answering"]} */
    const answering = (answer) => async () => {
      if (signal.aborted || waiting) return;
      waiting = true;
      stage.notes.ariaBusy = "true";
      try {
        const next = await answer();
        if (!signal.aborted) this.#go(next);
      } catch (error) {
        waiting = false;
        if (signal.aborted) return;
        stage.notes.ariaBusy = null;
        fill(this.#problem, failure(error));
      }
    };
    return {
      stage,
      standing,
      signal,
      answering,
      board: this.#board,
      table: (moves) => wanted(this.#memory.table(standing.deal, moves)),
      line: (from, moves) => wanted(this.#memory.line(standing.deal, from, moves)),
      heading: (table, verdict, headline) =>
        verdictOf(stage, table, verdict, headline, (_, rules) => this.#useRules(rules)),
      pad: ({ offered, picked, used }) => {
        this.#pad.offer(offered);
        this.#onKey = (card, isOffered) => {
          const answer = isOffered ? picked : used;
          if (answer) answering(() => answer(card))();
        };
        return this.#pad.element;
      },
      show: (notes, dock) => this.#show(notes, dock),
    };
  }

  /**
   * A button that comes back under the same name keeps the focus.
   * @param {Child[]} notes
   * @param {Child[]} dock
   */
  #show(notes, dock) {
    const stage = this.#stage;
    const nameOf = (/** @type {Element | null} */ control) => control?.ariaLabel ?? control?.textContent;
    const focused = nameOf(document.activeElement);
    fill(this.#problem);
    fill(stage.notes, this.#problem, ...notes);
    fill(stage.dock, ...dock);
    stage.notes.ariaBusy = null;
    const controls = [stage.notes, stage.dock].flatMap((part) => [...part.querySelectorAll("button")]);
    controls.find((control) => nameOf(control) === focused)?.focus({ preventScroll: true });
    const prompt = [stage.notes, stage.dock].map((part) => part.querySelector("h2, .prompt")).find(Boolean);
    if (prompt instanceof HTMLElement) takeLostFocus(prompt);
  }

  /** @param {Rules} rules */
  async #useRules(rules) {
    const old = await this.#memory.table(this.#standing.deal, []);
    const deal = await dealUnder(this.#stage, rules);
    if (!deal || deal === old.deal) return;
    remember(rules);
    const aside = /** @type {const} */ ({ ask: "rules", deal });
    // Draws of another size were not the ones that were advised, so it is no use asking how far they went.
    if ("draw" in rules && rules.draw !== old.rules.draw) this.#go({ ...this.#standing, aside });
    else this.#interrupt(aside);
  }

  #more() {
    const stage = this.#stage;
    const { body, close, attempt } = openDialog("More", stage.signal);
    const closing = (/** @type {() => unknown} */ action) => () => {
      close();
      action();
    };
    attempt(async () => {
      const table = await this.#memory.table(this.#standing.deal, []);
      const choose = () => chooseRules(rulesOf(table), stage.signal, (rules) => this.#useRules(rules));
      /** @type {[string, () => unknown][]} */
      const actions = [
        ["I have lost my place", () => this.#go(adrift(this.#standing))],
        ["My table is mirrored", () => this.#interrupt({ ask: "mirror" })],
        ["Share or export", () => share(stage)],
      ];
      const [lost, mirrored, sharing] = actions.map(([label, action]) => button(label, closing(action)));
      const hasColumns = table.layout.slots.some(({ hides }) => hides);
      const rules = rulesButton(table.rules_text, closing(choose));
      fill(body, rules, lost, hasColumns && mirrored, editButton(stage), sharing);
    });
  }
}

/** @param {Stage} stage */
export function scoutView(stage) {
  return new Scout(stage).begin();
}
