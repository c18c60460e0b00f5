// The screens on which the player says how their app differs. Each is named for its question.

import { rulesOf } from "../parts/rules.js";
import { quickly, tableOf } from "../solver.js";
import { movedCards } from "../table/board.js";
import { UNKNOWN, counted, knownCards, split, withCards } from "../table/cards.js";
import { button, enable, make } from "../table/dom.js";
import { cards } from "./scout-advice.js";
import { prompt, showList } from "./scout-parts.js";
import {
  NOT_UNDONE,
  adrift,
  cancelled,
  corrected,
  doubting,
  exchanged,
  kept,
  located,
  moved,
  reversed,
  withHeightsReversed,
  withoutStock,
} from "./standing.js";

/** @import { Piles } from "../table/types.js" */
/** @import { Table } from "../types.js" */
/** @import { Screen } from "./scout.js" */
/** @import { Advice, Aside, Standing } from "./standing.js" */

/** @param {Screen} screen */
const asideOf = ({ standing }) => /** @type {Aside} */ (standing.aside);

/** @param {Screen} screen */
function cancelButton({ standing, answering }, label = "Cancel", className = "") {
  const cancel = answering(() => cancelled(standing));
  return button(label, cancel, className);
}

/**
 * The standing on other piles, with as many of the app's moves as they allow.
 * @param {Screen} screen
 * @param {Table} start It gives the rules.
 * @param {{piles: Piles, line: string[]}} change
 * @param {string} note
 */
async function amended({ standing, signal }, start, { piles, line }, note) {
  const request = { command: "enter", ...rulesOf(start), piles, counter: start.counter.value };
  const { deal } = await quickly(request, signal);
  return corrected(
    standing,
    await quickly({ command: "fit", deal, line: line.join(" ") }, signal),
    line,
    note,
  );
}

/** @param {Screen} screen */
export async function where(screen) {
  const { standing, board, answering } = screen;
  const advice = /** @type {Advice} */ (standing.advice);
  if (advice.made === NOT_UNDONE) return undone(screen, advice);
  const aside = asideOf(screen);
  const at = aside.at === undefined ? undefined : Math.min(aside.at, advice.line.length);
  const from = kept(standing);
  const line = await screen.line(from, advice.line);
  const marked = at ? movedCards(line.moves[at - 1]) : [];
  board.show(line.layout, line.frames[at ?? 0].piles, { marked });
  const rows = ["None of them.", ...line.moves.map(({ text }) => text)].map((text, made) => ({
    label: made ? `${from.length + made}` : " ",
    text,
    action: answering(() => ({ ...standing, aside: { ...aside, at: made } })),
    current: made === at,
  }));
  const confirm = answering(() => located(standing, at ?? 0));
  const there = button("That is where I am", confirm, "primary");
  enable(there, at !== undefined);
  // Advice that was not stored has been worked out again, and may not be what the player was given.
  const others = answering(() => adrift(standing));
  const leave = aside.then ? cancelButton(screen) : button("I made other moves", others);
  showList(
    screen,
    rows,
    [make("h2", {}, "How far did you get?"), make("p", {}, "Tap the last of these moves that you made.")],
    [make("div", "tools", leave, there)],
  );
}

/** @param {Screen} screen @param {Advice} advice */
async function undone(screen, { back }) {
  const { standing, board, answering, show } = screen;
  const { then } = asideOf(screen);
  const table = await screen.table(kept(standing));
  board.show(table.layout, table.frame.piles);
  /** @type {[string, () => Standing][]} */
  const answers = [
    ["Yes, to the table shown", () => located(standing, 0)],
    ["No, I have undone nothing", () => ({ ...standing, aside: then })],
    ["I have lost count", () => ({ ...adrift(standing), aside: then?.ask === "did" ? undefined : then })],
  ];
  const buttons = answers.map(([label, answer]) => button(label, answering(answer)));
  show(
    [make("h2", {}, `Have you undone the ${counted(back.length, "move")}?`), ...buttons],
    [cancelButton(screen)],
  );
}

/** The cards that the player entered, or that were deduced from those. @param {Table} start */
function entered({ layout, frame }) {
  const slots = layout.slots.filter(({ place }) => place !== "foundation");
  return knownCards(Object.fromEntries(slots.map(({ name }) => [name, frame.piles[name]])));
}

/** @param {Screen} screen */
export async function wrong(screen) {
  const { standing, board, show } = screen;
  const [start, table] = await Promise.all([screen.table([]), screen.table(standing.moves)]);
  board.show(table.layout, table.frame.piles, { open: true });
  const known = entered(start);
  const pad = screen.pad({
    offered: (card) => known.includes(card) || standing.named.includes(card),
    picked: (card) =>
      known.includes(card) ? { ...standing, aside: { ask: "right", card } } : doubting(standing, card),
  });
  show([], [prompt("Which card did you enter by mistake?"), pad, cancelButton(screen)]);
}

/**
 * Whether a card shows at the start, so that it cannot be unseen.
 * @param {Table} start
 * @param {string} card
 */
function showsAtStart({ layout, frame }, card) {
  return layout.slots.some(({ name, lanes }) =>
    split(frame.piles[name][1])
      .slice(lanes ? 0 : -1)
      .includes(card),
  );
}

/** @param {Screen} screen */
export async function right(screen) {
  const { standing, board, answering, show } = screen;
  const { card = "", cause } = asideOf(screen);
  const [start, table] = await Promise.all([screen.table([]), screen.table(standing.moves)]);
  const known = entered(start);
  const home = knownCards(start.frame.piles).filter((each) => !known.includes(each));
  const slot = table.layout.slots.find(({ name }) => split(table.frame.piles[name].join("")).includes(card));
  board.show(table.layout, table.frame.piles, { open: true, marked: [card] });
  const place = `${slot?.place === "foundation" ? "on" : "in"} ${slot?.title}`;
  if (!known.includes(card)) {
    const text = `${card} was ${place} from the start. If that is wrong, choose More, and edit the cards.`;
    return show([make("p", "notice", withCards(text))], [cancelButton(screen)]);
  }

  /** @param {string} other @returns {Promise<Standing>} */
  async function picked(other) {
    if (other === card) return { ...standing, aside: undefined };
    const note = other === UNKNOWN ? `${card} is forgotten.` : `The card is changed to ${other}.`;
    const next = await amended(screen, start, exchanged(standing, start.frame.piles, card, other), note);
    // The cards of a draw that are tapped already stay, unless other places may now be asked for.
    const stays = !next.unfit.length && other !== UNKNOWN && !standing.named.includes(other);
    // The two cards have been exchanged, which is only a guess about the second.
    const aside = known.includes(other)
      ? /** @type {const} */ ({ ask: "right", card, cause: "exchanged" })
      : undefined;
    return { ...next, named: stays ? standing.named : [], aside };
  }
  const pad = screen.pad({ offered: (other) => !home.includes(other), picked });
  const forget = answering(() => picked(UNKNOWN));
  const forgetting = button("Can't see it", forget);
  enable(forgetting, !showsAtStart(start, card));
  const doubt = {
    twice: `You entered ${card} before: it is ${place}. If that was a mistake, tap`,
    exchanged: `You had entered that card ${place} too. Is it ${card} there? Tap`,
    picked: `You entered ${card}, which is ${place}. Tap`,
  }[cause ?? "picked"];
  const text = `${doubt} the card that is really there.`;
  const cancel = cause !== "exchanged" && cancelButton(screen);
  show([], [prompt(withCards(text)), pad, make("div", "tools", cancel, forgetting)]);
}

/** @param {Screen} screen */
export async function did(screen) {
  const { standing, board, answering } = screen;
  const table = await screen.table(standing.moves);
  if (table.wanted.length) return cards(screen);
  board.show(table.layout, table.frame.piles);
  // An app sends cards home and draws by itself, so those moves come first.
  const isUsual = (/** @type {Table["legal"][0]} */ { source, destination }) =>
    Number(destination === "foundation" || source === "stock" || destination === "stock");
  const rows = table.legal
    .toSorted((one, other) => isUsual(other) - isUsual(one))
    .map(({ move, text }) => ({ label: "", text, action: answering(() => moved(standing, move)) }));
  const isFirst = Boolean(standing.advice);
  showList(
    screen,
    rows,
    [
      make("h2", {}, isFirst ? "What did your app do?" : "Did your app do anything else?"),
      make(
        "p",
        "quiet",
        "Tap the move that it, or you, made next. If you can, turn its automatic moves off.",
      ),
    ],
    [isFirst ? cancelButton(screen) : cancelButton(screen, "No, that is all", "primary")],
  );
}

/**
 * The face-up cards of a mirrored deal may have been entered from the left, or from the shortest column.
 * @param {Screen} screen
 */
export async function mirror(screen) {
  const { standing, board, answering, show } = screen;
  const start = await screen.table([]);
  const { piles } = start.frame;
  const columns = start.layout.slots.filter(({ hides }) => hides).map(({ name }) => name);
  const [first, last] = [0, -1].map((index) => piles[columns.at(index) ?? ""][1]);
  const note = "The table is mirrored. Columns count from the left.";
  const turn = answering(() => amended(screen, start, reversed(standing, piles, columns), note));
  const reshaped = { piles: withHeightsReversed(piles, columns), line: [] };
  const reshape = answering(() => amended({ ...screen, standing: adrift(standing) }, start, reshaped, note));
  board.show(start.layout, piles, { marked: start.fresh ? [first, last] : [] });
  const choices = start.fresh
    ? [
        make("button", { onclick: reshape }, withCards(first)),
        make("button", { onclick: turn }, withCards(last)),
      ]
    : [button("Reverse the columns", turn)];
  const text = start.fresh
    ? "Which card lay face up in your app's leftmost column, when the deal began?"
    : "Are your app's columns in the opposite order to these?";
  show(
    [make("h2", {}, "My table is mirrored"), make("p", {}, text), make("div", "tools", ...choices)],
    [cancelButton(screen)],
  );
}

/** It asks nothing: the rules were chosen before "where" was asked. @param {Screen} screen */
export async function rules(screen) {
  const { standing, signal, answering } = screen;
  const { deal = standing.deal } = asideOf(screen);
  const [old, start] = await Promise.all([screen.table([]), tableOf({ deal, moves: [] }, signal)]);
  const { piles } = start.frame;
  if (start.rules.draw === old.rules.draw) {
    const line = [...standing.moves, ...standing.unfit];
    return answering(() => amended(screen, start, { piles, line }, "The rules are changed."))();
  }
  const anew = adrift(standing);
  const change = { piles: anew.learnt ? withoutStock(piles) : piles, line: [] };
  const note = `The draw is changed.${anew.learnt ? " The stock's cards will be asked for again." : ""}`;
  return answering(() => amended({ ...screen, standing: anew }, start, change, note))();
}
