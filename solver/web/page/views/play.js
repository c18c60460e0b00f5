// Playing a game: by tap, drag or keyboard, with undo, the score, hints and the light.

import { moveList, showHint, showLight } from "../parts/advice.js";
import { chooseDeal } from "../parts/deals.js";
import { toggle } from "../parts/forms.js";
import { dealName, openTable, rulesLine } from "../parts/game.js";
import { showGatherings } from "../parts/gatherings.js";
import { pressed, targetOf, watchPointer } from "../parts/gestures.js";
import { showFailure } from "../parts/messages.js";
import { rulesOf } from "../parts/rules.js";
import { latest, tableOf } from "../solver.js";
import { store, stored } from "../storage.js";
import { Board } from "../table/board.js";
import { counted, withCards } from "../table/cards.js";
import { bindKeys, button, enable, fill, make, takeLostFocus } from "../table/dom.js";

/** @import { Move } from "../table/types.js" */
/** @import { Stage, Table } from "../types.js" */

const HOME_PACE_MS = 110;
const KEYS = "Keys: a pile's number, W waste, D stock, F send home, A send all home, U undo, R redo, H hint.";

/** The figures of a game, by name. @param {Table} table */
function figuresOf({ played, frame: { home, score }, counter: { label, value, highest } }) {
  const points = "standard" in score ? { Score: score.standard, Vegas: score.vegas } : { Home: home };
  return { Moves: played.length, ...points, ...(highest ? { [label]: `${value}/${highest}` } : {}) };
}

class Play {
  /** @type {Move[]} The moves of a card that has been picked up. */
  #held = [];
  /** @type {Move | undefined} */
  #hinted;
  /** Actions wait their turn, so that each meets the table that the last one left. */
  #queue = Promise.resolve();
  #stage;
  #table;
  #board;
  #freshAdvice;
  #freshGatherings;
  #freshLight;
  #scores = make("dl", "scores");
  #light = make("p", { role: "status" });
  #said = make("p", { className: "said", ariaLive: "polite" });
  #advice = make("div", { className: "stack", ariaLive: "polite" });
  #gatherings = make("div", "stack");
  #legal = make("div");
  #undo = button("Undo", () => this.#inTurn(() => this.#takeBack()), "tool repeats", "undo");
  #redo = button(
    "Redo",
    () => this.#inTurn(() => this.#play(this.#stage.state.undone.slice(0, 1))),
    "tool repeats",
    "redo",
  );
  #hint = button("Hint", () => this.#inTurn(() => this.#advise()), "tool", "hint");
  #allHome = button("All home", () => this.#inTurn(() => this.#sendAllHome()), "tool", "up");

  /** @param {Stage} stage @param {Table} table */
  constructor(stage, table) {
    this.#stage = stage;
    this.#table = table;
    this.#board = new Board(stage.felt, { pressable: true, signal: stage.signal });
    this.#freshAdvice = latest(stage.signal);
    this.#freshGatherings = latest(stage.signal);
    this.#freshLight = latest(stage.signal);
  }

  begin() {
    const stage = this.#stage;
    const setLight = (/** @type {boolean} */ light) => {
      store({ light });
      this.#checkLight();
    };
    fill(
      stage.notes,
      make(
        "div",
        "answer",
        make("div", "row standing", this.#scores, this.#light),
        rulesLine(stage, this.#table),
      ),
      this.#advice,
      this.#gatherings,
      this.#said,
      make(
        "div",
        {},
        toggle("Show whether I can still win", stored().light, setLight),
        toggle("Hints may see the hidden cards", stored().allSeeing, (allSeeing) => store({ allSeeing })),
        make("details", {}, make("summary", {}, "Every move I can make"), this.#legal),
      ),
      dealName(stage),
      make("p", "quiet keys", KEYS),
    );
    const newGame = button("New deal", () => chooseDeal(stage, rulesOf(this.#table)), "tool", "plus");
    fill(stage.dock, make("div", "tools", this.#undo, this.#redo, this.#hint, this.#allHome, newGame));
    this.#listen();
    this.#draw(this.#table.last || "Tap a card to move it, or drag it.");
  }

  #listen() {
    const { signal } = this.#stage;
    /** @param {string} slot @param {string} [card] */
    const press = (slot, card) => this.#inTurn(() => this.#press(slot, card));
    const playing = (/** @type {Move | undefined} */ move) =>
      move ? this.#play([move.move]) : this.#hold([]);
    watchPointer(
      this.#board,
      {
        table: () => this.#table,
        press,
        lift: (moves) => this.#hold(moves),
        drop: (move) =>
          this.#inTurn(() => playing(this.#table.legal.find((each) => each.move === move?.move))),
      },
      signal,
    );
    const piles = this.#table.layout.slots
      .filter(({ lanes }) => lanes)
      .map(({ name }) => [name, () => press(name)]);
    const [undo, redo] = [() => this.#undo.click(), () => this.#redo.click()];
    bindKeys(
      {
        ...Object.fromEntries(piles),
        w: () => press("waste"),
        d: () => press("stock"),
        " ": () => press("stock"),
        f: () => this.#inTurn(() => playing(this.#homeward())),
        a: () => this.#allHome.click(),
        h: () => this.#hint.click(),
        escape: () => this.#hold([]),
        u: undo,
        "ctrl+z": undo,
        r: redo,
        "ctrl+shift+z": redo,
      },
      signal,
    );
  }

  /** @param {() => unknown} action */
  #inTurn(action) {
    const { signal } = this.#stage;
    this.#queue = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        await action();
      } catch (error) {
        if (signal.aborted) return;
        this.#hold([]);
        showFailure(error);
      }
    });
  }

  /** Plays moves that were offered for the table as it is now, unless another press has changed it by then. */
  #offer() {
    const table = this.#table;
    return (/** @type {string[]} */ ...line) => this.#inTurn(() => table === this.#table && this.#play(line));
  }

  /** @param {string} name @param {string} [card] */
  #press(name, card) {
    const slot = this.#table.layout.slots.find((each) => each.name === name);
    if (!slot) return;
    // A tap on the empty place that a hint outlines can mean nothing else.
    const hinted =
      card === "" && this.#hinted && targetOf(this.#hinted) === name ? [this.#hinted] : this.#held;
    const { play, hold = [], refused } = pressed(this.#table, slot, card, hinted);
    if (play) return this.#play([play.move]);
    this.#hold(hold);
    const element = this.#board.cardElement(card ?? "");
    if (refused) element?.classList.add("refused");
    const stuck = element?.matches(".down") ? "That card is face down." : `${card} cannot move.`;
    const why = element && slot.place !== "stock" ? stuck : `Nothing in ${slot.title} can move.`;
    fill(this.#said, refused ? withCards(why) : hold.length > 0 && "Now choose where it goes.");
  }

  /** Marks the cards of these moves, and where they could go. @param {Move[]} moves */
  #mark(moves) {
    const marked = moves.flatMap((move) => (move.destination === "stock" ? [] : move.cards.slice(0, 1)));
    this.#board.show(this.#table.layout, this.#table.frame.piles, { marked, targets: moves.map(targetOf) });
  }

  /** @param {Move[]} moves */
  #hold(moves) {
    this.#held = moves;
    this.#hinted = undefined;
    this.#mark(moves);
  }

  #homeward() {
    return (this.#held.length ? this.#held : this.#table.legal).find(
      ({ destination }) => destination === "foundation",
    );
  }

  async #sendAllHome() {
    this.#held = [];
    for (let move = this.#homeward(); move; move = this.#homeward()) {
      await this.#play([move.move]);
      await new Promise((resolve) => setTimeout(resolve, HOME_PACE_MS));
    }
  }

  /** @param {string[]} line */
  async #play(line) {
    const { moves, undone } = this.#stage.state;
    const redone = line.every((move, index) => move === undone[index]);

    if (line.length) await this.#reach([...moves, ...line], redone ? undone.slice(line.length) : []);
  }

  async #takeBack() {
    const { moves, undone } = this.#stage.state;
    if (moves.length)
      await this.#reach(moves.slice(0, -1), [...moves.slice(-1), ...undone], "Move taken back.");
  }

  /** @param {string[]} moves @param {string[]} undone @param {string} [said] */
  async #reach(moves, undone, said) {
    const stage = this.#stage;
    this.#table = await tableOf({ deal: stage.state.deal, moves }, stage.signal);
    this.#freshAdvice();
    this.#freshGatherings();
    stage.keep({ moves, undone });
    this.#draw(said ?? this.#table.last);
    takeLostFocus(this.#said);
  }

  /** @param {string} said */
  #draw(said) {
    const { state } = this.#stage;
    const { frame, legal, gathers } = this.#table;
    const figures = Object.entries(figuresOf(this.#table));
    this.#hold([]);
    fill(
      this.#scores,
      ...figures.map(([name, value]) =>
        make("div", {}, make("dt", {}, name), make("dd", {}, `${value}`.replace("-", "−"))),
      ),
    );
    fill(this.#said, withCards(said));
    fill(this.#legal, moveList(legal, legal, this.#offer()));
    enable(this.#undo, state.moves.length);
    enable(this.#redo, state.undone.length);
    enable(this.#hint, legal.length && frame.home < 52);
    enable(this.#allHome, this.#homeward());
    this.#board.element.classList.toggle("won", frame.home === 52);
    fill(this.#advice, this.#ending());
    fill(this.#gatherings);
    const play = this.#offer();
    if (gathers) showGatherings(this.#gatherings, state, this.#freshGatherings(), (line) => play(...line));
    this.#stage.describe({ outcome: frame.home === 52 ? "Won" : legal.length ? undefined : "No move left" });
    this.#checkLight();
  }

  #ending() {
    const { frame, legal } = this.#table;
    if (legal.length && frame.home < 52) return undefined;
    const won = `You won, in ${counted(this.#stage.state.moves.length, "move")}!`;
    const heading =
      frame.home === 52 ? make("h2", "winnable", won) : make("h2", "unwinnable", "No move is left.");
    this.#stage.notes.scrollTop = 0;
    return make(
      "div",
      "row",
      heading,
      button("Review this game", () => this.#stage.change({ view: "review" }), "primary"),
    );
  }

  #checkLight() {
    const signal = this.#freshLight();
    this.#light.hidden = !stored().light || this.#table.frame.home === 52;
    if (!this.#light.hidden) showLight(this.#light, this.#stage.state, signal);
  }

  #advise() {
    this.#hold([]);
    fill(this.#said);
    this.#stage.notes.scrollTop = 0;
    showHint(this.#advice, this.#stage.state, this.#table, !stored().allSeeing, this.#freshAdvice(), {
      play: this.#offer(),
      point: (move) => {
        this.#hold([]);
        this.#mark([(this.#hinted = move)]);
      },
    });
  }
}

/** @param {Stage} stage */
export async function playView(stage) {
  new Play(stage, await openTable(stage)).begin();
}
