// Draws a frame on the felt. A card keeps its element from frame to frame, so it glides to its new place.

import { cardFace, shape } from "./art.js";
import { UNKNOWN, capitalised, colourOf, counted, spoken, split } from "./cards.js";
import { fill, make } from "./dom.js";
import { CARD_HEIGHT, LABEL_HEIGHT, arrange } from "./geometry.js";

/** @import { Layout, Move, Piles, Place, Slot } from "./types.js" */

/**
 * @typedef {object} Marks
 * @property {boolean} [open] Face-down and buried cards can be read.
 * @property {string[]} [marked] Cards to pick out.
 * @property {string[]} [blocking] Cards that lose the game.
 * @property {string[]} [targets] Slots to pick out.
 * @property {Place} [cursor] The card that is being entered.
 * @property {boolean} [adding] That card is not yet one of its pile.
 */

const ABOVE_ALL = 100;

/** The cards to mark for a move: those that it carries, or just the top one of a deal. @param {Move} move */
export function movedCards({ source, destination, cards }) {
  return destination === "stock" ? [] : source === "stock" ? cards.slice(-1) : cards;
}

/**
 * A pile, for a screen reader.
 * @param {Slot} slot
 * @param {Piles} piles
 * @param {Marks} marks
 */
function described(slot, piles, { open, blocking = [], targets = [] }) {
  const [down, up] = piles[slot.name].map(split);
  const readable =
    open && (slot.lanes || slot.spread) ? [...down, ...up] : slot.lanes ? up : up.slice(-slot.shown);
  const names = readable.map((card) => spoken(card) + (blocking.includes(card) ? " (blocks)" : ""));
  const hidden = down.length + up.length - readable.length;
  const parts = [
    ...(hidden ? [counted(hidden, down.length ? "face-down card" : "buried card")] : []),
    ...names,
  ];
  const offer = targets.includes(slot.name) ? ". Can go here" : "";
  return `${capitalised(slot.title)}: ${parts.join(", ") || "empty"}${offer}`;
}

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  #labels = make("div", { ariaHidden: "true" });
  #deck = make("div", { ariaHidden: "true" });
  /** @type {[Layout, Piles, Marks] | undefined} */
  #shown;
  #felt;
  #tag;

  /**
   * @param {HTMLElement} felt
   * @param {{pressable?: boolean, signal?: AbortSignal}} [options] Piles that are `pressable` are buttons.
   */
  constructor(felt, { pressable = false, signal } = {}) {
    this.#felt = felt;
    this.#tag = pressable ? /** @type {const} */ ("button") : /** @type {const} */ ("div");
    this.element = make(
      "div",
      { className: "board", role: "group", ariaLabel: "The table" },
      this.#labels,
      this.#deck,
    );
    if (!pressable) this.element.tabIndex = 0;
    fill(felt, this.element);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#refit()));
    observer.observe(felt);
    signal?.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Layout} layout @param {Piles} piles @param {Marks} [marks] */
  show(layout, piles, marks = {}) {
    this.#shown = [layout, piles, marks];
    const { open = false, cursor } = marks;
    const plan = arrange(layout, piles, open, this.#felt.clientWidth, this.#felt.clientHeight);
    /** @param {HTMLElement} element @param {number} x @param {number} y */
    const put = (element, x, y) => {
      const [left, top] = [plan.left + x, plan.top + y].map((length) => Math.round(length * plan.unit));
      element.style.translate = `${left}px ${top}px`;
      return element;
    };
    this.element.style.setProperty("--card", `${plan.unit}px`);
    this.element.style.height = `${Math.floor((plan.top + plan.end) * plan.unit)}px`;
    this.element.classList.toggle("open", open);
    this.element.classList.toggle("large", plan.unit >= 72);
    this.element.classList.toggle("picking", Boolean(marks.blocking?.length));

    const labels = plan.trays.map(({ label, x, y }) =>
      put(make("div", "label tray", label), x, y - LABEL_HEIGHT),
    );
    for (const { slot, x, y, width, height, count } of plan.areas) {
      const element = put(this.#slot(slot), x, y);
      Object.assign(element.style, { width: `${width * plan.unit}px`, height: `${height * plan.unit}px` });
      element.ariaLabel = described(slot, piles, marks);
      element.classList.toggle("target", marks.targets?.includes(slot.name) ?? false);
      element.classList.toggle("full", count > 0);
      const size = count - Number(Boolean(marks.adding) && cursor?.slot === slot.name);
      const label = make("div", "label", slot.label, slot.spread && size > 0 && make("b", {}, ` ${size}`));
      labels.push(put(label, x, y - LABEL_HEIGHT));
    }
    fill(this.#labels, ...labels);

    const gone = new Set(this.#cards.keys());
    for (const { slot, row, card, down, x, y, look } of plan.cards) {
      const key = card === UNKNOWN ? `${slot} ${row}` : card;
      const element = this.#cards.get(key) ?? this.#addCard(key, card);
      const flies = gone.delete(key) && element.dataset.slot !== slot;
      const classes = {
        [card === UNKNOWN ? "unknown" : colourOf(card)]: true,
        down,
        marked: marks.marked?.includes(card),
        blocking: marks.blocking?.includes(card),
        cursor: cursor?.slot === slot && cursor.row === row,
      };
      element.className = ["card", look, ...Object.keys(classes).filter((name) => classes[name])].join(" ");
      Object.assign(element.dataset, { slot, row });
      put(element, x, y).style.zIndex = String(row + 1);
      if (flies) element.animate({ zIndex: [ABOVE_ALL + row, ABOVE_ALL + row] }, 320);
      if (classes.cursor || (classes.marked && card === marks.marked?.[0]))
        this.#reveal((plan.top + y) * plan.unit, plan.unit);
    }
    for (const key of gone) {
      this.#cards.get(key)?.remove();
      this.#cards.delete(key);
    }
  }

  /**
   * The place of a card or a pile that an event reached. A pile's row is -1.
   * @param {EventTarget | null} target
   */
  placeOf(target) {
    const element = /** @type {HTMLElement | null} */ (
      /** @type {Element} */ (target).closest("[data-slot]")
    );
    const { slot = "", row = "-1", card = "" } = element?.dataset ?? {};
    return element && { slot, row: Number(row), card };
  }

  /** @param {string} card */
  cardElement(card) {
    return this.#cards.get(card);
  }

  /** @param {string} name */
  slotElement(name) {
    return this.#slots.get(name);
  }

  #refit() {
    if (!this.#shown) return;
    this.element.classList.add("still");
    this.show(...this.#shown);
    this.element.getBoundingClientRect(); // Settles the cards before they may glide again.
    this.element.classList.remove("still");
  }

  /**
   * Scrolls a felt that is too short, so that a card at this height shows.
   * @param {number} top
   * @param {number} unit
   */
  #reveal(top, unit) {
    const felt = this.#felt;
    const lowest = top + (CARD_HEIGHT + LABEL_HEIGHT) * unit - felt.clientHeight;
    felt.scrollTop = Math.min(Math.max(felt.scrollTop, lowest), top - 2 * LABEL_HEIGHT * unit);
  }

  /** @param {Slot} slot */
  #slot({ name, mark }) {
    let element = this.#slots.get(name);
    if (!element) {
      element = make(this.#tag, "slot", make("span", "outline", mark && shape(mark)));
      if (this.#tag === "div") element.role = "img";
      element.dataset.slot = name;
      this.#slots.set(name, element);
      this.#deck.before(element);
    }
    return element;
  }

  /** @param {string} key @param {string} card */
  #addCard(key, card) {
    const element = make("div", {}, card !== UNKNOWN && cardFace(card));
    element.dataset.card = card;
    this.#cards.set(key, element);
    this.#deck.append(element);
    return element;
  }
}
