// Entering a deal by tapping: a fresh one, or a half-played position.

import { DraftTable } from "../parts/draft.js";
import { openDialog, segments } from "../parts/forms.js";
import { failure, wordsOf } from "../parts/messages.js";
import { openDeal } from "../parts/open.js";
import { makePad } from "../parts/pad.js";
import { answerTo, counterQuestion, questionField, stockQuestion } from "../parts/questions.js";
import { chooseRules, remember, rulesButton, rulesOf, setupOf } from "../parts/rules.js";
import { quickly } from "../solver.js";
import { Board } from "../table/board.js";
import { UNKNOWN, capitalised, counted, knownCards, withCards } from "../table/cards.js";
import { bindKeys, button, enable, fill, make } from "../table/dom.js";

/** @import { Draft, Setup, Stage } from "../types.js" */

/** @type {[string, string][]} */
const KINDS = [
  ["fresh", "Fresh deal"],
  ["free", "Half-played"],
];

/** How to enter the pile that has the cursor. @param {DraftTable} table @param {Draft["purpose"]} purpose */
function instructions({ free, cursor }, purpose) {
  const slot = cursor?.pile.slot;
  if (!free && purpose === "scout")
    return "Restart the deal in your app, and tap the cards that are face up.";
  if (!free) return "Tap each card as it is asked for, or Unseen if you do not know it.";
  if (slot?.hides)
    return "Start with the deepest card. Unseen adds a face-down one, and Turn over lays a known one face down.";
  if (slot?.place === "foundation") return "If no card is on it, go on to the next pile.";
  if (slot?.place === "stock") return "Tap its cards in order if you know them. If not, press Done.";
  return "Tap the cards that you know, ending with the one on top. Then go on to the next pile.";
}

/** What the cursor asks for. @param {DraftTable} table */
function prompt({ cursor, free, card }) {
  if (!cursor) return "Tap any card to change it, or press Done.";
  const { pile, index } = cursor;
  const title = capitalised(pile.slot.title);
  if (pile.slot.place === "foundation") return `${title}: its top card`;
  if (card && card !== UNKNOWN) return `${title}: the card in place of ${card}`;
  if (pile.slot.place === "stock")
    return `${title}: card ${index + 1}${index ? "" : ", the next to be turned"}`;
  if (free) return `${title}: card ${index + 1}${index ? "" : ", the deepest"}`;
  return `${title}: ${index < pile.down ? `face-down card ${index + 1} of ${pile.down}` : "the face-up card"}`;
}

class Entry {
  #stage;
  #setup;
  #table;
  #board;
  #pad;
  #prompt = make("p", { className: "prompt", ariaLive: "polite" });
  #problem = make("div");
  #guide = make("div", "stack guide");
  #mirror = button("My table is mirrored", () => this.#edit(() => this.#table.mirror()), "small");
  #erase = button("Erase", () => this.#mend(() => this.#table.erase()), "tool repeats", "erase");
  #unseen = button("Unseen", () => this.#put(UNKNOWN), "tool repeats", "unseen");
  #flip = button("Turn over", () => this.#edit(() => this.#table.flip()), "tool", "flip");
  #next = button("Next pile", () => this.#edit(() => this.#table.nextPile()), "tool repeats", "next");
  #done = button("Done", () => this.#finish(), "tool", "done");

  /** @param {Stage} stage @param {Setup} setup */
  constructor(stage, setup) {
    this.#stage = stage;
    this.#setup = setup;
    this.#table = new DraftTable(setup, this.#draft);
    this.#board = new Board(stage.felt, { pressable: true, signal: stage.signal });
    this.#pad = makePad(
      (card) => this.#put(card),
      stage.signal,
      (card) => this.#refuse(card),
    );
  }

  get #draft() {
    return draftIn(this.#stage);
  }

  begin() {
    const [stage, table] = [this.#stage, this.#table];
    this.#board.element.addEventListener("click", (event) => {
      const place = this.#board.placeOf(event.target);
      if (place) this.#mend(() => table.select(place));
    });
    let halfTyped = false; // An unseen card is typed as it is written: ??.
    bindKeys(
      {
        backspace: () => this.#erase.click(),
        "?": () => (halfTyped = !halfTyped) || this.#unseen.click(),
        " ": () => {},
        arrowleft: () => this.#edit(() => table.step(-1)),
        arrowright: () => this.#edit(() => table.step(1)),
        enter: () => (table.free && table.cursor ? this.#next : this.#done).click(),
      },
      stage.signal,
    );
    const tools = [this.#erase, this.#unseen, ...(table.free ? [this.#flip, this.#next] : []), this.#done];
    fill(stage.notes, this.#problem, this.#guide);
    fill(stage.dock, this.#prompt, this.#pad.element, make("div", "tools", ...tools));
    stage.describe({ rules: this.#setup.rules_text });
    this.#drawControls();
    this.#draw();
  }

  #drawControls() {
    const { free } = this.#table;
    fill(
      this.#stage.controls,
      segments("Kind of deal", KINDS, free ? "free" : "fresh", (kind) => {
        if (kind === "free" && !free) this.#toHalfPlayed();
        else if (kind === "fresh" && free) this.#toFresh();
      }),
      button("Paste or open", () => openDeal(this.#stage), "bare paste", "paste"),
      button("Rules", () => this.#changeRules(), "bare", "rules"),
    );
  }

  #toHalfPlayed() {
    const table = this.#table;
    table.loosen();
    const piles = this.#draft.piles && table.frame();
    this.#stage.change({ draft: { ...this.#draft, free: true, piles, at: piles && table.at } });
  }

  #toFresh() {
    const { purpose, rules } = this.#draft;
    const piles = this.#table.asFresh();
    if (piles) return this.#stage.change({ draft: { purpose, rules, piles: this.#draft.piles && piles } });
    this.#drawControls();
    const { body, close } = openDialog("Start a fresh deal?", this.#stage.signal);
    const anew = () => this.#stage.start({ view: "enter", draft: { purpose, rules } });
    fill(
      body,
      make("p", {}, "These cards do not fit a fresh deal. They would be kept for you on the first screen."),
      make("div", "grid", button("Stay here", close), button("Start afresh", anew, "primary")),
    );
  }

  #changeRules() {
    chooseRules(this.#draft.rules, this.#stage.signal, (rules) => {
      remember(rules);
      this.#stage.change({ draft: { ...this.#draft, rules } });
    });
  }

  /** @param {Partial<Draft>} changes */
  #keep(changes) {
    this.#stage.keep({ draft: { ...this.#draft, ...changes } });
  }

  /** @param {() => unknown} change */
  #edit(change) {
    const before = JSON.stringify(this.#table.frame());
    change();
    const piles = this.#table.frame();
    this.#keep({ at: this.#table.at, ...(JSON.stringify(piles) !== before && { piles }) });
    this.#draw();
  }

  /** An edit that answers the problem on show. @param {() => unknown} change */
  #mend(change) {
    fill(this.#problem);
    this.#edit(change);
  }

  /** Word of a card that was left out stays, for a typist who has gone on. @param {string} card */
  #put(card) {
    if (!this.#problem.querySelector(".twice")) fill(this.#problem);
    this.#problem.querySelector(".move-here")?.remove();
    this.#edit(() => this.#table.put(card));
  }

  /** @param {string} card One that is not on offer. */
  #refuse(card) {
    const table = this.#table;
    const [holder, here] = [table.holder(card), table.cursor?.pile.slot];
    if (!holder) return fill(this.#problem, failure(`${card} does not belong on ${here?.title}`));
    const movable = holder.slot.place !== "foundation" && here?.place !== "foundation";
    const where = `${holder.slot.place === "foundation" ? "on" : "in"} ${holder.slot.title}`;
    fill(
      this.#problem,
      make(
        "div",
        "row twice",
        failure(`${card} is ${where} already. It was left out of ${here?.title}`),
        movable && button("Move it here", () => this.#mend(() => table.put(card)), "small move-here"),
      ),
    );
  }

  /** What must be asked before the table is used. */
  #questions() {
    const table = this.#table;
    const mayBury = table.unplaced > 0 && table.pile("waste").cards.length > 0 && this.#hasColumns();
    return {
      counter: table.free ? counterQuestion(this.#setup.counter) : undefined,
      stock: mayBury ? stockQuestion(table.pile("stock").cards.length, table.unplaced) : undefined,
    };
  }

  #hasColumns() {
    return this.#setup.layout.slots.some(({ hides }) => hides);
  }

  /** What Done will do with the cards that were not entered, and the questions. */
  #summary() {
    const { unplaced, skipped, free } = this.#table;
    const questions = this.#questions();
    const fields = /** @type {const} */ (["counter", "stock"]).map((key) => {
      const question = questions[key];
      return question && questionField(question, this.#draft[key], (answer) => this.#keep({ [key]: answer }));
    });
    const rest = `The other ${counted(unplaced, "card")} will go in the stock, unseen.`;
    const open = `${skipped} cards are not entered. You will be asked for them as they turn up.`;
    return [
      unplaced > 0 && !questions.stock && make("p", {}, rest),
      !free && skipped > 1 && make("p", {}, open),
      ...fields,
    ];
  }

  #draw() {
    const table = this.#table;
    const { cursor } = table;
    const { purpose } = this.#draft;
    const mirror = !table.free && this.#hasColumns() && this.#mirror;
    const rules = rulesButton(this.#setup.rules_text, () => this.#changeRules());
    this.#mirror.ariaPressed = String(table.piles[0].down > 0);
    fill(
      this.#guide,
      make("h2", "roomy", purpose === "scout" ? "What do you see?" : "Enter your deal"),
      ...(cursor
        ? [
            make("div", "row", make("p", {}, instructions(table, purpose)), mirror),
            make("p", "quiet keys roomy", "You can type them too: 7H, 10S, QD, and ?? for an unseen one."),
          ]
        : [...this.#summary(), make("div", "row", rules, mirror)]),
    );
    this.#pad.offer(table.offered());
    this.#pad.element.hidden = !cursor;
    fill(this.#prompt, withCards(prompt(table)));
    enable(this.#unseen, cursor && cursor.pile.slot.place !== "foundation");
    enable(this.#flip, cursor?.pile.slot.hides);
    enable(this.#next, cursor);
    this.#done.classList.toggle("primary", !cursor || (table.unplaced <= 0 && table.skipped < 2));
    const marks = { open: true, cursor: table.place, adding: !table.card };
    this.#board.show(this.#setup.layout, table.frame(true), marks);
  }

  async #finish() {
    const [stage, table, draft] = [this.#stage, this.#table, this.#draft];
    const { gap } = table;
    // The last card of all fills itself in.
    if (gap && knownCards(table.frame()).length < 51) {
      this.#mend(() => (table.cursor = gap));
      return fill(this.#problem, failure(`${gap.pile.slot.title} needs its face-up card`));
    }
    if (table.cursor && this.#summary().some(Boolean)) return this.#mend(() => (table.cursor = undefined));
    try {
      const { counter, stock } = this.#questions();
      const request = {
        command: "enter",
        ...rulesOf(this.#setup),
        counter: counter ? answerTo(counter, draft.counter) : this.#setup.counter.lowest,
        piles: table.whole(stock ? stock.highest - answerTo(stock, draft.stock) : 0),
      };
      const { deal } = await quickly(request, stage.signal);
      const game = { view: draft.purpose, deal, assumed: !("draw" in draft.rules), draft: undefined };
      // With cards still unseen, the draft is kept as well, and the browser's Back returns to it.
      (deal.includes(UNKNOWN) ? stage.start : stage.change)(game);
    } catch (error) {
      if (!stage.signal.aborted) fill(this.#problem, failure(wordsOf(error).replace(UNKNOWN, "unseen")));
    }
  }
}

/** @param {Stage} stage @returns {Draft} */
function draftIn({ state }) {
  return state.draft ?? { purpose: "solve", rules: {} };
}

/** @param {Stage} stage */
export async function enterView(stage) {
  new Entry(stage, await setupOf(draftIn(stage).rules, stage.signal)).begin();
}
