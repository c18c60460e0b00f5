// The graph of a game's chance of winning, move by move. A tap or a drag on it chooses a move.

import { fill, make } from "../table/dom.js";

/** @import { ReviewedMove } from "./fair-review.js" */

const SNAP_PX = 14;
export const FLAWS = ["inaccuracy", "mistake", "blunder"];

/** @param {string} tag @param {Record<string, string>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export class ChanceGraph {
  /** The player's slider does the same for a keyboard or a screen reader. */
  element = make("div", { className: "chances repeats", ariaHidden: "true" });
  #cursor = make("i", "cursor");
  /** @type {number[]} The moves that have a dot. */
  #flawed = [];
  #length;

  /** @param {number} length The game's moves. @param {(played: number) => void} choose */
  constructor(length, choose) {
    this.#length = length;
    this.element.addEventListener("pointerdown", (event) => choose(this.#moveAt(event.clientX, SNAP_PX)));
    this.element.addEventListener("pointermove", (event) => {
      if (event.buttons && event.movementX) choose(this.#moveAt(event.clientX, 0));
    });
  }

  /** @param {ReviewedMove[]} moves Those that have been judged so far. */
  draw(moves) {
    const points = moves.flatMap(({ number, best_chance: before, chance, luck }) => [
      `${number - 1},${1 - before}`,
      `${number},${1 - (chance < before ? chance : chance + luck)}`,
    ]);
    const picture = shape("svg", { viewBox: `0 0 ${this.#length} 1`, preserveAspectRatio: "none" });
    picture.append(
      shape("polygon", { points: `0,1 ${points.join(" ")} ${moves.length},1` }),
      shape("polyline", { points: points.join(" ") }),
    );
    const flawed = moves.filter(({ label }) => FLAWS.includes(label));
    const dots = flawed.map(({ number, chance, label }) => {
      const dot = make("i", `dot ${label}`);
      Object.assign(dot.style, { left: this.#across(number), bottom: `${100 * chance}%` });
      return dot;
    });
    this.#flawed = flawed.map(({ number }) => number);
    fill(this.element, picture, make("span", {}, "Chance of winning"), this.#cursor, ...dots);
  }

  /** @param {number} played */
  point(played) {
    this.#cursor.style.left = this.#across(played);
  }

  /** @param {number} played */
  #across(played) {
    return `${(100 * played) / this.#length}%`;
  }

  /** A move is narrower than a finger, so a dot within `snap` wins. @param {number} x @param {number} snap */
  #moveAt(x, snap) {
    const { left, width } = this.element.getBoundingClientRect();
    const exact = ((x - left) / width) * this.#length;
    const away = (/** @type {number} */ number) => (Math.abs(number - exact) * width) / this.#length;
    const near = this.#flawed.filter((number) => away(number) < snap).sort((a, b) => away(a) - away(b));
    return near[0] ?? Math.round(exact);
  }
}
