// Turns taps, drags and keys into one of the solver's legal moves.

/** @import { Board } from "../table/board.js" */
/** @import { Move, Slot } from "../table/types.js" */
/** @import { Table } from "../types.js" */

const DRAG_PX = 7;

/** @param {Table} table @param {Slot} slot */
function movesFrom({ legal }, slot) {
  if (slot.place === "stock" && legal.length && !legal.some(({ source }) => source === "stock")) {
    const refills = legal.filter(({ destination }) => destination === "stock");
    return refills.length === 1 ? refills : [];
  }
  const ofSuit = (/** @type {Move} */ move) => slot.place !== "foundation" || move.cards[0][1] === slot.name;
  return legal.filter((move) => move.source === slot.place && move.destination !== "stock" && ofSuit(move));
}

/** The slot where a move ends. @param {Move} move */
export function targetOf({ destination, cards }) {
  return destination === "foundation" ? cards[0][1] : destination;
}

/**
 * What a press on a pile means: one move to play, or several to choose from by pressing another pile.
 * @param {Table} table
 * @param {Slot} slot
 * @param {string | undefined} card The one that was tapped, or "" for the bare pile. A key names no card.
 * @param {Move[]} held What the press before left to choose from.
 * @returns {{play?: Move, hold?: Move[], refused?: boolean}}
 */
export function pressed(table, slot, card, held) {
  const completed = held.find(({ destination }) => destination === slot.place);
  if (completed) return { play: completed };
  const meant = (/** @type {Move} */ { cards }) => card === undefined || cards[0] === card;
  if (held.some((move) => move.source === slot.place && meant(move))) return {};
  const drawing = slot.place === "stock" && !table.frame.piles.stock[1];
  const moves = movesFrom(table, slot).filter((move) => drawing || meant(move));
  const dealt = table.legal.find(
    ({ source, destination }) => source === "stock" && destination === slot.place,
  );
  if (slot.dealt_to && dealt && !(card && moves.length)) return { play: dealt };
  if (!moves.length) return { refused: true };
  const toSpace = (/** @type {Move} */ move) => !table.frame.piles[targetOf(move)].join("");
  const alike = moves.every((move) => move.cards[0] === moves[0].cards[0] && toSpace(move));
  const obvious = moves.length === 1 || (card && (alike || moves[0].destination === "foundation"));
  return obvious && slot.place !== "foundation" ? { play: moves[0] } : { hold: moves };
}

/** @param {DOMRect} one @param {DOMRect} other */
function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom + one.height / 2) - Math.max(one.top, other.top);
  return Math.max(across, 0) * Math.max(down, 0);
}

/**
 * @typedef {object} Hand
 * @property {() => Table} table
 * @property {(slot: string, card?: string) => unknown} press
 * @property {(moves: Move[]) => unknown} lift A drag has begun.
 * @property {(move: Move | undefined) => unknown} drop
 */

/** @param {Board} board @param {Hand} hand @param {AbortSignal} signal */
export function watchPointer(board, hand, signal) {
  let dragged = false;

  /** @param {PointerEvent} down @param {Move[]} moves */
  function follow(down, moves) {
    const cards = moves[0].cards.flatMap((card) => board.cardElement(card) ?? []);
    const homes = cards.map((card) => card.style.translate.split(" ").map(parseFloat));
    const over = new AbortController();
    const options = { signal: AbortSignal.any([signal, over.signal]) };
    /** @param {PointerEvent} event */
    function carry({ clientX, clientY, pointerId }) {
      const [across, along] = [clientX - down.clientX, clientY - down.clientY];
      if (pointerId !== down.pointerId || (!dragged && Math.hypot(across, along) < DRAG_PX)) return;
      if (!dragged) hand.lift(moves);
      dragged = true;
      cards.forEach((card, index) => {
        const [x, y = 0] = homes[index];
        card.classList.add("dragged");
        Object.assign(card.style, { translate: `${x + across}px ${y + along}px`, zIndex: 200 + index });
      });
    }
    /** @param {PointerEvent} event */
    function release({ type }) {
      over.abort();
      if (!dragged) return;
      const box = cards[0].getBoundingClientRect();
      const landings = hand.table().layout.slots.map(({ name, place }) => ({
        move: moves.find(({ destination }) => destination === place),
        area: overlap(box, board.slotElement(name)?.getBoundingClientRect() ?? new DOMRect()),
      }));
      const [best] = landings
        .filter(({ move, area }) => move && area)
        .sort((one, other) => other.area - one.area);
      hand.drop(type === "pointerup" ? best?.move : undefined);
    }
    addEventListener("pointermove", carry, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
  }

  board.element.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    dragged = false;
    const place = board.placeOf(event.target);
    const slot = hand.table().layout.slots.find(({ name }) => name === place?.slot);
    if (!place || !slot || board.cardElement(place.card)?.matches(".down")) return;
    const moves = movesFrom(hand.table(), slot).filter(({ cards }) => cards[0] === place.card);
    if (moves.length) follow(event, moves);
  });
  board.element.addEventListener("click", (event) => {
    const place = board.placeOf(event.target);
    if (place && !(dragged && event.detail)) hand.press(place.slot, event.detail ? place.card : undefined);
  });
}
