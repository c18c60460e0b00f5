// The screens that give advice and take the cards that it shows. Each is named for its question.

import { editButton, lossText } from "../parts/game.js";
import { targetOf } from "../parts/gestures.js";
import { sentence } from "../parts/messages.js";
import { rulesOf } from "../parts/rules.js";
import { runSearch } from "../parts/search.js";
import { positionOf, quickly } from "../solver.js";
import { UNKNOWN, counted, knownCards, split, withCards } from "../table/cards.js";
import { bindKeys, button, enable, fill, make } from "../table/dom.js";
import { noteOf, prompt, showList } from "./scout-parts.js";
import { NOT_UNDONE, advised, doubting, kept, naming, reached, restarting, turnedUp } from "./standing.js";

/** @import { Piles, Sentence } from "../table/types.js" */
/** @import { Table } from "../types.js" */
/** @import { Screen } from "./scout.js" */
/** @import { Advice, Scouted } from "./standing.js" */

/** So few sentences are shown above the pad, with no step between. */
const BRIEF = 2;

/** @param {Screen} screen */
const adviceOf = ({ standing }) => /** @type {Advice} */ (standing.advice);

/** @param {Advice} advice @param {Sentence[]} sentences */
const isBrief = ({ verdict, made }, sentences) =>
  verdict === "open" && sentences.length <= BRIEF && (!made || made === sentences.at(-1)?.last);

/** @param {Screen} screen */
export async function search(screen) {
  const { stage, standing, board, signal, answering, show } = screen;
  const table = await screen.table(standing.moves);
  board.show(table.layout, table.frame.piles);
  stage.describe({ rules: table.rules_text, outcome: undefined });
  const host = make("div", "stack");
  // The pad stays where it is, as it is likely to be needed again at once.
  if (stage.dock.querySelector(".pad")) {
    const pad = screen.pad({ offered: () => false, picked: () => standing });
    show([], [prompt(host), pad, make("div", "tools")]);
  } else show([noteOf(screen), host], []);
  /** @param {Scouted} scouted */
  function use(scouted) {
    if (scouted.verdict !== "undecided") return answering(() => advised(standing, scouted))();
    fill(host, make("p", {}, sentence(scouted.words.outlook)));
    show([screen.heading(table, "undecided", "No answer yet."), host], []);
  }
  const request = { command: "scout", ...positionOf(standing) };
  runSearch({ host, doing: "Working out what to do", request, signal, show: use });
}

/** @param {Screen} screen */
export async function restart(screen) {
  const { standing, board, answering, show } = screen;
  const table = await screen.table([]);
  board.show(table.layout, table.frame.piles);
  const order = table.fresh ? "Restart the deal in your app." : "Undo back to the table that you entered.";
  const done = answering(() => ({ ...standing, adrift: false, note: "" }));
  show(
    [
      screen.heading(table, "open", order),
      noteOf(screen),
      make("p", {}, "Your app should then look like the table shown."),
    ],
    [button("Done", done, "primary", "done")],
  );
}

/** @param {Screen} screen */
export async function undo(screen) {
  const { standing, board, answering, show } = screen;
  const { verdict, back, landmark, restarts } = adviceOf(screen);
  const table = await screen.table(kept(standing));
  board.show(table.layout, table.frame.piles);
  const again = kept(standing).length;
  const more = again ? `, with ${counted(again, "move")} to make again` : "";
  const shorter = `A restart takes fewer taps${more}.`;
  const done = answering(() => reached(standing, 0));
  const instead = answering(() => restarting(standing));
  show(
    [
      screen.heading(table, "open", `Undo ${counted(back.length, "move")} in your app.`),
      noteOf(screen),
      make(
        "p",
        {},
        verdict === "winnable" && make("b", "winnable", "This deal can be won. "),
        landmark && `Go back to ${landmark}. `,
        "Your app should then look like the table shown.",
      ),
      make("p", "quiet", restarts ? shorter : "If one tap takes back several moves, go by that table."),
    ],
    [
      make(
        "div",
        "tools",
        restarts && button("Restart instead", instead),
        button("Done: what next?", done, "primary", "done"),
      ),
    ],
  );
}

/** The table is the one before the move to make, as the app's is. @param {Screen} screen */
export async function moves(screen) {
  const { standing, board, signal, answering } = screen;
  const advice = adviceOf(screen);
  const { verdict, outlook, back, made } = advice;
  const from = kept(standing);
  const [table, line] = await Promise.all([screen.table(from), screen.line(from, advice.line)]);
  if (isBrief(advice, line.sentences)) return cards(screen);
  const [move, size] = [line.moves[made], line.moves.length];
  const marks = move && { marked: move.source === "stock" ? [] : move.cards, targets: [targetOf(move)] };
  board.show(line.layout, line.frames[made].piles, move?.destination === "stock" ? {} : marks);

  const to = (/** @type {number} */ count) => answering(() => reached(standing, count));
  const current = line.sentences.find(({ last }) => last > made);
  const previous = line.sentences.findLast(({ first }) => first <= made);
  const [before, next] = [to(previous ? previous.first - 1 : NOT_UNDONE), to(current?.last ?? made)];
  const controls = [
    button("Back", before, "tool", "back"),
    button("Made it: next", next, "tool primary", "next"),
    button("Made them all", to(size), "tool", "done"),
  ];
  enable(controls[0], previous ?? back.length);
  for (const control of controls.slice(1)) enable(control, current);
  bindKeys({ arrowleft: () => controls[0].click(), arrowright: () => controls[1].click() }, signal);

  const rows = line.sentences.map((said) => ({
    label: [...new Set([said.first, said.last])].map((number) => from.length + number).join("–"),
    text: said.text,
    action: to(said.first - 1),
    current: said === current,
  }));
  const order = `Make ${size > 1 ? `these ${size} moves` : "this move"} in your app.`;
  const ending = { ...table, frame: line.frames[made] };
  const heading = screen.heading(ending, verdict, verdict === "open" ? order : headlineOf(ending));
  const lead = verdict === "open" ? make("p", "quiet outlook", outlook) : current && make("p", {}, order);
  showList(screen, rows, [heading, noteOf(screen), lead], [make("div", "tools", ...controls)]);
}

/** @param {Table} table */
function headlineOf({ frame }) {
  return frame.home === 52 ? "Won!" : "This deal can be won.";
}

/** @param {Piles} piles @param {{slot: string, row: number}} place @param {string} card @returns {Piles} */
function withCard(piles, { slot, row }, card) {
  const [down, up] = piles[slot].map(split);
  return { ...piles, [slot]: [down.join(""), up.with(row - down.length, card).join("")] };
}

/** What to tap next, once so many cards have been named. @param {Table} table @param {number} named */
function askText({ wanted, frame }, named) {
  const { pile, row } = wanted[named];
  if (pile === "stock") return "Tap the stock's next card.";
  if (pile !== "waste") return `Tap the card that turns up in column ${pile}.`;
  const above = split(frame.piles.waste.join("")).length - 1 - row;
  const which = above ? `the one under ${counted(above, "card")}` : "the top one";
  return wanted.length > 1
    ? `Tap the ${wanted.length} new cards: ${named ? "now" : "first"} ${which}.`
    : "Tap the card on top of the waste.";
}

/** Asks for the cards that have turned up, or that the next move or two will. @param {Screen} screen */
export async function cards(screen) {
  const { standing, board, signal, answering, show } = screen;
  const { advice, aside, named } = standing;
  const from = kept(standing);
  const played = naming(standing, named).moves;
  const [table, line] = await Promise.all([screen.table(played), screen.line(from, advice?.line ?? [])]);
  if (named.length >= table.wanted.length) {
    const position = positionOf({ deal: standing.deal, moves: played });
    const { deal } = await quickly({ command: "turn_up", ...position, cards: named.join(" ") }, signal);
    return answering(() => turnedUp(standing, deal))();
  }

  const { piles } = table.frame;
  const places = table.wanted.map(({ pile, row }) => ({
    slot: pile,
    row: pile === "stock" ? split(piles[pile].join("")).length - 1 - row : row,
  }));
  const shown = named.reduce((so, card, index) => withCard(so, places[index], card), piles);
  board.show(table.layout, shown, { cursor: places[named.length] });
  const known = knownCards(shown);
  const picked = (/** @type {string} */ card) => naming(standing, [...named, card]);
  /** A card that is known already was perhaps mistyped before. @param {string} card */
  const used = (card) => {
    const doubt = /** @type {const} */ ({ ask: "right", card, cause: "twice", at: advice?.made });
    return named.includes(card) ? doubting(standing, card) : { ...naming(standing, named), aside: doubt };
  };
  const pad = screen.pad({ offered: (card) => !known.includes(card), picked, used });

  const brief = advice && isBrief(advice, line.sentences) ? line.sentences : [];
  const last = brief.length ? undefined : line.sentences.at(-1);
  const unnamed = () => (brief.length && named.length === 1 ? reached(standing, 0) : undefined);
  const [before, erasing, skipping] = [
    () => reached(standing, last ? last.first - 1 : NOT_UNDONE),
    () => unnamed() ?? naming(standing, named.slice(0, -1)),
    () => picked(UNKNOWN),
  ].map(answering);
  const back = button("Back", before, "tool", "back");
  const erase = button("Erase", erasing, "tool", "erase");
  const skip = button("Can't see it", skipping, "tool", "unseen");
  enable(back, !aside && (last ?? advice?.back.length));
  enable(erase, named.length);
  enable(skip, table.wanted[named.length].covered);
  let halfTyped = false; // An unseen card is typed as it is written: ??.
  bindKeys({ backspace: () => erase.click(), "?": () => (halfTyped = !halfTyped) || skip.click() }, signal);

  const told = brief.map(({ first, text }) => `${from.length + first}. ${text} `).join("");
  const gone = aside && " Your app may have moved it since.";
  const isFirstDraw =
    table.wanted.length > 1 &&
    split(piles.waste[1]).length === table.wanted.length &&
    !played.includes("recycle");
  const fewer = isFirstDraw && make("span", "quiet", " Only one card? Change the rules, under More.");
  const asking = prompt(told && make("b", {}, withCards(told)), askText(table, named.length), gone, fewer);
  const outlook = advice && make("p", "quiet outlook", advice.outlook);
  show([noteOf(screen), outlook], [asking, pad, make("div", "tools", back, erase, skip)]);
}

/** Every card that was entered is shown, as the proof rests on them. @param {Screen} screen */
export async function loss(screen) {
  const { stage, standing, board, show } = screen;
  const start = await screen.table([]);
  const table = start.fresh ? await screen.table(standing.moves) : start;
  board.show(table.layout, table.frame.piles, { open: true });
  const whatever = table.unknown ? `, whatever the ${table.unknown} unseen cards are` : "";
  const further = "The deal may still be won: undo further, or restart it, and enter that table.";
  const draft = /** @type {const} */ ({ purpose: "scout", rules: rulesOf(table) });
  const anew = button("Enter an earlier table", () => stage.start({ view: "enter", draft }), "primary");
  show(
    [
      screen.heading(table, "unwinnable", lossText(start)),
      noteOf(screen),
      make("p", {}, `That is proved${whatever}. ${start.fresh ? "You can stop." : further}`),
      make(
        "p",
        "quiet",
        "The proof rests on the cards shown and on these rules: check them against your app.",
      ),
    ],
    start.fresh ? [] : [make("div", "tools", editButton(stage), anew)],
  );
}
