// Steps through a line on a board: a caption, a slider, buttons and keys, and the list of moves.

import { icon } from "./art.js";
import { movedCards } from "./board.js";
import { withCards } from "./cards.js";
import { bindKeys, button, enable, fill, make } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Line, Sentence } from "./types.js" */

const PACE_MS = 750;
const SWIPE_PX = 40;

/**
 * @typedef {object} PlayerOptions
 * @property {AbortSignal} [signal] Ends the player.
 * @property {(played: number) => void} [onStep]
 * @property {string[]} [blocking] Cards to mark at the start, where the table is then open.
 * @property {string} [opening] The caption at the start.
 */

export class Player {
  played = 0;
  #timer = 0;
  #open = false;
  #board;
  #line;
  #options;
  #caption = make("p", { className: "caption", ariaLive: "polite" });
  #count = make("span", "count");
  #slider = make("input", { type: "range", min: "0", value: "0", ariaLabel: "Moves played" });
  #run = button("Play back", () => this.#toggleRun(), "bare", "play");
  #peek = button("Show the face-down cards", () => this.#togglePeek(), "bare", "eye");
  #backward = [
    button("To the start", () => this.go(0), "bare", "first"),
    button("Previous move", () => this.go(this.played - 1), "bare repeats", "back"),
  ];
  #forward = [
    button("Next move", () => this.go(this.played + 1), "bare primary repeats", "next"),
    button("To the end", () => this.go(Infinity), "bare", "last"),
  ];

  /** @param {Board} board @param {Line} line @param {PlayerOptions} [options] */
  constructor(board, line, options = {}) {
    this.#board = board;
    this.#line = line;
    this.#options = options;
    this.#open = Boolean(options.blocking?.length);
    this.#slider.max = String(line.moves.length);
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    this.entries = line.sentences.map((sentence) => this.#entry(sentence));
    this.list = make(
      "ol",
      { className: "moves", ariaLabel: "Moves" },
      ...this.entries.map((entry) => make("li", {}, entry)),
    );
    this.controls = make(
      "div",
      "player",
      this.#caption,
      line.moves.length > 0 && make("div", "track", this.#slider, this.#count),
      make("div", "tools", ...this.#backward, this.#run, ...this.#forward, this.#peek),
    );
    this.#listen(options.signal);
  }

  /** @param {number} played */
  go(played) {
    this.#setRunning(false);
    this.#show(played);
  }

  /** Sets the caption, until the next step. @param {string} text */
  say(text) {
    fill(this.#caption, withCards(text));
  }

  /** @param {Sentence} sentence */
  #entry({ first, last, text }) {
    const number = make("span", "number", first === last ? `${first}` : `${first}–${last}`);
    return make("button", { type: "button", onclick: () => this.go(last) }, number, withCards(text));
  }

  /** @param {AbortSignal} [signal] */
  #listen(signal) {
    const by = (/** @type {number} */ moves) => () => this.go(this.played + moves);
    const keys = { arrowleft: by(-1), arrowright: by(1), home: by(-Infinity), end: by(Infinity) };
    bindKeys({ ...keys, " ": () => this.#toggleRun(), p: () => this.#togglePeek() }, signal);
    this.#board.element.classList.add("repeats");
    let pressedAt = NaN;
    this.#board.element.addEventListener(
      "pointerdown",
      (event) => (pressedAt = event.button ? NaN : event.clientX),
      { signal },
    );
    this.#board.element.addEventListener(
      "pointerup",
      (event) => {
        if (!Number.isNaN(pressedAt)) by(event.clientX - pressedAt > SWIPE_PX ? -1 : 1)();
        pressedAt = NaN;
      },
      { signal },
    );
    signal?.addEventListener("abort", () => this.#setRunning(false));
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { layout, frames, moves, sentences } = this.#line;
    const usual = moves.length ? "The start. Step forward, or tap the table." : "There are no moves to show.";
    const { blocking, opening = usual, onStep } = this.#options;
    const played = (this.played = Math.max(0, Math.min(moves.length, wanted)));
    const move = moves[played - 1];
    const marks = move ? { marked: movedCards(move) } : { blocking };
    this.#board.show(layout, frames[played].piles, { ...marks, open: this.#open });
    const won = frames[played].home === 52 ? " Won!" : "";
    this.say(move ? move.text + won : opening);
    fill(this.#count, `${played} / ${moves.length}`);
    this.#slider.value = String(played);
    this.#peek.ariaPressed = String(this.#open);
    for (const control of this.#backward) enable(control, played > 0);
    for (const control of this.#forward) enable(control, played < moves.length);
    enable(this.#run, moves.length);
    sentences.forEach(({ first, last }, index) => {
      const current = first <= played && played <= last;
      this.entries[index].ariaCurrent = current ? "step" : null;
      this.entries[index].tabIndex = current || (index === 0 && played === 0) ? 0 : -1;
      if (current) this.list.scrollTop = this.entries[index].offsetTop - this.list.clientHeight / 5;
    });
    onStep?.(played);
  }

  #togglePeek() {
    this.#open = !this.#open;
    this.#show(this.played);
  }

  #toggleRun() {
    this.#setRunning(!this.#timer);
    if (this.#timer) this.#show(this.played === this.#line.moves.length ? 0 : this.played + 1);
  }

  /** @param {boolean} running */
  #setRunning(running) {
    clearInterval(this.#timer);
    const advance = () =>
      this.played < this.#line.moves.length ? this.#show(this.played + 1) : this.#setRunning(false);
    this.#timer = running ? window.setInterval(advance, PACE_MS) : 0;
    this.#run.title = running ? "Pause" : "Play back";
    fill(this.#run, icon(running ? "pause" : "play"), make("span", {}, this.#run.title));
  }
}
