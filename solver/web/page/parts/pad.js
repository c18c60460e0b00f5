// The pad of cards: one tap, or a rank and a suit on the keyboard, names a card.

import { cardIndex } from "../table/art.js";
import { RANKS, SUITS, colourOf, spoken } from "../table/cards.js";
import { enable, make, onKeys } from "../table/dom.js";

/** Black and red take turns, so that no two suits of a colour lie side by side. */
const SUIT_ORDER = [..."SHCD"];

/**
 * @param {(card: string) => unknown} onPick
 * @param {AbortSignal} signal
 * @param {(card: string) => unknown} [onUsed] Is told of a card that was named but is not on offer.
 */
export function makePad(onPick, signal, onUsed) {
  /** @type {Map<string, HTMLButtonElement>} */
  const keys = new Map();
  const pick = (/** @type {string} */ card) =>
    (keys.get(card)?.ariaDisabled === "false" ? onPick : onUsed)?.(card);
  /** @param {string} card */
  function keyOf(card) {
    const key = make(
      "button",
      { type: "button", className: colourOf(card), ariaLabel: spoken(card) },
      cardIndex(card),
    );
    key.addEventListener("click", () => pick(card));
    keys.set(card, key);
    return key;
  }
  const suits = SUIT_ORDER.map((suit) =>
    make("div", { role: "group", ariaLabel: SUITS[suit] }, ...RANKS.map((rank) => keyOf(rank + suit))),
  );
  const element = make("div", { className: "pad", role: "group", ariaLabel: "Cards" }, ...suits);

  let rank = "";
  onKeys((key) => {
    if (!element.checkVisibility()) return false;
    const typed = key.toUpperCase();
    const named = rank && Object.hasOwn(SUITS, typed) ? rank + typed : "";
    // The 1 of a 10 is an ace until its 0 comes.
    rank = { 0: "T", 1: "A" }[typed] ?? (RANKS.includes(typed) ? typed : typed === "SHIFT" ? rank : "");
    if (named) pick(named);
    return Boolean(named || rank);
  }, signal);

  /** @param {(card: string) => boolean} offered */
  function offer(offered) {
    for (const [card, key] of keys) {
      enable(key, offered(card));
      key.tabIndex = offered(card) ? 0 : -1;
    }
  }
  return { element, offer };
}
