// The cards of a deal that is being entered, and the cursor that says which comes next.

import { RANKS, UNKNOWN, knownCards, split } from "../table/cards.js";

/** @import { Piles, Place, Slot } from "../table/types.js" */
/** @import { Draft, Setup, Table } from "../types.js" */

/**
 * A pile's cards are in the order of entry: bottom card first, but the stock's next card first.
 * @typedef {{slot: Slot, cards: string[], down: number}} Pile
 * @typedef {{pile: Pile, index: number}} Cursor In a free draft it may stand just past a pile's end.
 */

const isStock = (/** @type {Pile} */ { slot }) => slot.place === "stock";
const isHome = (/** @type {Pile} */ { slot }) => slot.place === "foundation";
const isKnown = (/** @type {string | undefined} */ card) => Boolean(card) && card !== UNKNOWN;
const unseen = (/** @type {number} */ count) => Array(Math.max(count, 0)).fill(UNKNOWN);
const endOf = (/** @type {Pile} */ pile) => ({ pile, index: pile.cards.length });

/**
 * The draft that would give this table. The unseen cards at the bottom of a half-played stock and waste are
 * left unplaced, so that a miscounted column can take or give one.
 * @param {Table} table
 * @returns {Omit<Draft, "purpose" | "rules">}
 */
export function draftOf({ fresh, frame: { piles }, counter: { value, highest } }) {
  if (fresh) return { piles };
  /** @type {(name: string) => Piles[string]} */
  const cut = (name) => ["", piles[name].join("").replace(/^\?+/, "")];
  return {
    free: true,
    at: null,
    piles: { ...piles, stock: cut("stock"), waste: cut("waste") },
    counter: highest || value ? value : undefined, // Under other rules, nobody was asked for it.
    stock: split(piles.stock.join("")).length,
  };
}

export class DraftTable {
  /** @type {Cursor | undefined} */
  cursor;
  /** @type {{cursor?: Cursor} | undefined} Where entering goes on, once a tapped card has been changed. */
  #resume;
  #setup;
  #onlyFaceUp;

  /** @param {Setup} setup @param {Draft} draft A fresh deal starts with its slots, and a free one empty. */
  constructor(setup, { piles, free = false, purpose, at }) {
    this.#setup = setup;
    this.#onlyFaceUp = purpose === "scout";
    this.free = free;
    /** @type {Pile[]} */
    this.piles = setup.layout.slots.map((slot) => {
      const [down, up] = (piles ?? setup.piles)[slot.name].map(split);
      const cards = [...down, ...up];
      return { slot, cards: slot.place === "stock" ? cards.reverse() : cards, down: down.length };
    });
    if (free && !piles) this.loosen();
    const pile = this.piles.find(({ slot }) => slot.name === at?.slot);
    if (pile && at && at.index < pile.cards.length + Number(free)) this.cursor = { pile, index: at.index };
    else if (at !== null) this.cursor = free ? endOf(this.piles[0]) : this.#nextUnseen();
  }

  /** The cursor, as a draft keeps it. */
  get at() {
    return this.cursor ? { slot: this.cursor.pile.slot.name, index: this.cursor.index } : null;
  }

  /** Where the cursor is in `frame(true)`. @returns {Place | undefined} */
  get place() {
    if (!this.cursor) return undefined;
    const { pile, index } = this.cursor;
    return { slot: pile.slot.name, row: isStock(pile) ? Math.max(pile.cards.length - 1 - index, 0) : index };
  }

  /** The card at the cursor. There is none past a pile's end. */
  get card() {
    return this.cursor?.pile.cards[this.cursor.index];
  }

  /** The number of cards that no pile holds, not even as unseen ones. */
  get unplaced() {
    return 52 - this.piles.reduce((sum, { cards }) => sum + cards.length, 0);
  }

  /** The number of places that are asked for, and have no card yet. */
  get skipped() {
    return this.#cursors().filter(({ pile, index }) => pile.cards[index] === UNKNOWN).length;
  }

  /** The first place that lies face up on a real table, and has no card here. */
  get gap() {
    const places = this.piles.flatMap((pile) => pile.cards.map((_, index) => ({ pile, index })));
    return places.find(({ pile, index }) => {
      const shows = index === pile.cards.length - 1 || (pile.slot.lanes > 0 && index >= pile.down);
      return !isStock(pile) && shows && pile.cards[index] === UNKNOWN;
    });
  }

  /** @param {string} name */
  pile(name) {
    return /** @type {Pile} */ (this.piles.find(({ slot }) => slot.name === name));
  }

  /** @param {string} card */
  holder(card) {
    return this.piles.find(({ cards }) => cards.includes(card));
  }

  /** The draft as a frame has it. @param {boolean} [withCursor] Past a pile's end, it gets a blank card. */
  frame(withCursor) {
    const pending = withCursor && !this.card ? this.cursor?.pile : undefined;
    return this.#frameOf((pile) => [...pile.cards, ...unseen(Number(pile === pending))]);
  }

  /** The frame of all 52 cards. @param {number} buried So many of the unplaced lie in the waste. */
  whole(buried) {
    return this.#frameOf((pile) => [
      ...unseen(pile.slot.place === "waste" ? buried : 0),
      ...pile.cards,
      ...unseen(isStock(pile) ? this.unplaced - buried : 0),
    ]);
  }

  /** Tells the cards that can be put at the cursor. @returns {(card: string) => boolean} */
  offered() {
    const { pile } = this.cursor ?? {};
    const used = new Set(knownCards(this.frame()));
    if (pile && isHome(pile))
      return (card) => card[1] === pile.slot.name && (!used.has(card) || pile.cards.includes(card));
    const exchanging = isKnown(this.card);
    return (card) => !used.has(card) || (exchanging && !this.pile(card[1]).cards.includes(card));
  }

  /** Moves the cursor to a place of `frame(true)`, or with row -1 to a pile. @param {Place} place */
  select({ slot, row }) {
    const pile = this.pile(slot);
    if (!this.free && (isHome(pile) || !pile.cards.length)) return;
    const size = split(this.frame(true)[slot].join("")).length;
    const resume = this.#resume ?? { cursor: this.cursor };
    if (row < 0 || isHome(pile)) this.cursor = this.free ? endOf(pile) : { pile, index: 0 };
    else this.cursor = { pile, index: isStock(pile) ? size - 1 - row : row };
    this.#resume = isKnown(this.card) ? resume : undefined;
  }

  /**
   * Puts a card, or an unseen one, at the cursor, and moves on. If it lay elsewhere, the two places are
   * exchanged.
   * @param {string} card
   */
  put(card) {
    if (!this.cursor) return;
    const { pile, index } = this.cursor;
    if (isHome(pile)) {
      if (card !== UNKNOWN)
        pile.cards = RANKS.slice(0, RANKS.indexOf(card[0]) + 1).map((rank) => rank + card[1]);
      return this.nextPile();
    }
    const source = card === UNKNOWN ? undefined : this.holder(card);
    const [from, displaced] = [source?.cards.indexOf(card) ?? 0, this.card];
    pile.cards[index] = card;
    if (source && displaced) source.cards[from] = displaced;
    else if (source) this.#remove(source, from);
    if (this.free && card === UNKNOWN && pile.slot.hides) pile.down = Math.max(pile.down, index + 1);
    const onward = pile.cards[index + 1] === UNKNOWN ? { pile, index: index + 1 } : endOf(pile);
    this.cursor = this.#resume ? this.#resume.cursor : this.free ? onward : this.#nextUnseen();
    this.#resume = undefined;
  }

  /** Takes back the card at the cursor, or else the one before it. */
  erase() {
    this.#resume = undefined;
    if (!this.free) {
      if (!isKnown(this.card)) this.step(-1);
      if (this.cursor) this.cursor.pile.cards[this.cursor.index] = UNKNOWN;
      return;
    }
    if (!this.cursor) return this.nextPile(-1);
    const { pile } = this.cursor;
    const index = this.card ? this.cursor.index : this.cursor.index - 1;
    const least = isHome(pile) ? split(this.#setup.piles[pile.slot.name][1]).length : 0;
    if (index < least) return this.nextPile(-1);
    this.#remove(pile, index);
    this.cursor = endOf(pile);
  }

  /** Turns over the card at the cursor, or else the one before it. */
  flip() {
    if (!this.cursor?.pile.slot.hides) return;
    const { pile } = this.cursor;
    const index = Math.min(this.cursor.index, pile.cards.length - 1);
    pile.down = index < pile.down ? Math.max(index, 0) : index + 1;
  }

  /** @param {number} [by] */
  nextPile(by = 1) {
    const at = this.cursor ? this.piles.indexOf(this.cursor.pile) : this.piles.length;
    const pile = this.piles[Math.max(at + by, 0)];
    this.cursor = pile && endOf(pile);
    this.#resume = undefined;
  }

  /** Moves the cursor to the next or the last slot. @param {1 | -1} by */
  step(by) {
    const cursors = this.#cursors();
    const at = this.#indexIn(cursors);
    this.cursor = cursors[Math.max((at < 0 ? cursors.length : at) + by, 0)];
    this.#resume = undefined;
  }

  /** Turns a fresh deal round, tallest column first. Face-up cards stay put, if they are all that is known. */
  mirror() {
    const columns = this.piles.filter(({ slot }) => slot.hides);
    const onlyTops = columns.every(({ cards, down }) => !cards.slice(0, down).some(isKnown));
    const opposites = columns.map((pile) => ({ ...pile })).reverse();
    columns.forEach((pile, index) => {
      const { cards, down } = opposites[index];
      Object.assign(pile, { down, cards: onlyTops ? [...unseen(down), ...pile.cards.slice(-1)] : cards });
    });
    this.cursor = this.#resume = undefined;
    this.cursor = this.#nextUnseen();
  }

  /** Makes the draft half-played. Each pile ends at its last known card. */
  loosen() {
    for (const pile of this.piles) {
      pile.cards = pile.cards.slice(0, pile.cards.findLastIndex(isKnown) + 1);
      pile.down = Math.min(pile.down, pile.cards.length);
    }
    this.cursor &&= endOf(this.cursor.pile);
  }

  /** The frame of a fresh deal that has these cards, if they fit one. */
  asFresh() {
    const fresh = new DraftTable(this.#setup, { purpose: "solve", rules: {} });
    const fits = this.piles.every(({ cards, down, slot }, index) => {
      const blank = fresh.piles[index];
      const rest = blank.cards.length - cards.length;
      blank.cards = [...cards, ...unseen(rest)];
      return rest >= 0 && (!slot.hides || down === Math.min(blank.down, cards.length));
    });
    return fits ? fresh.frame() : undefined;
  }

  /** @param {(pile: Pile) => string[]} cardsOf Gives a new list. */
  #frameOf(cardsOf) {
    /** @type {Piles} */
    const frame = {};
    for (const pile of this.piles) {
      const cards = cardsOf(pile);
      const turned = split(this.#setup.piles[pile.slot.name][1]).length;
      const down = isStock(pile) ? Math.max(cards.reverse().length - turned, 0) : pile.down;
      frame[pile.slot.name] = [cards.slice(0, down).join(""), cards.slice(down).join("")];
    }
    return frame;
  }

  /** @param {Pile} pile @param {number} index */
  #remove(pile, index) {
    pile.cards.splice(index, 1);
    pile.down -= Number(index < pile.down);
  }

  /** @param {Cursor[]} cursors */
  #indexIn(cursors) {
    return cursors.findIndex(({ pile, index }) => pile === this.cursor?.pile && index === this.cursor.index);
  }

  /**
   * The slots that are asked for, in turn. A player who goes to a face-down card knows that pile's others
   * too.
   */
  #cursors() {
    const frame = this.frame();
    /** @param {Cursor} cursor */
    const faceUp = ({ pile, index }) =>
      isStock(pile) ? index < split(frame[pile.slot.name][1]).length : index >= pile.down;
    const knows = this.cursor && !faceUp(this.cursor) ? this.cursor.pile : undefined;
    return this.piles
      .filter((pile) => this.free || !isHome(pile))
      .flatMap((pile) => [
        ...pile.cards.map((_, index) => ({ pile, index })),
        ...(this.free ? [endOf(pile)] : []),
      ])
      .filter((cursor) => this.free || !this.#onlyFaceUp || faceUp(cursor) || cursor.pile === knows);
  }

  #nextUnseen() {
    const cursors = this.#cursors();
    return cursors.slice(this.#indexIn(cursors) + 1).find(({ pile, index }) => pile.cards[index] === UNKNOWN);
  }
}
