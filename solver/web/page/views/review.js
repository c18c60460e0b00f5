// The two reviews of a game, and the one that sees every card: the move that lost, why, and a better one.

import { aboutDeal, openTable } from "../parts/game.js";
import { sentence } from "../parts/messages.js";
import { runSearch } from "../parts/search.js";
import { lineOf } from "../solver.js";
import { Board, movedCards } from "../table/board.js";
import { withCards } from "../table/cards.js";
import { button, fill, make } from "../table/dom.js";
import { Player } from "../table/player.js";
import { FairReview } from "./fair-review.js";

/** @import { Line } from "../table/types.js" */
/** @import { Stage } from "../types.js" */

/**
 * @typedef {object} Review
 * @property {number | null} lost_at
 * @property {string[]} instead
 * @property {string} text
 * @property {string} start_verdict
 * @property {string} verdict
 * @property {{cause: string, details: string[], blocking: string[]} | null} reason
 * @property {object | null} shortest
 */

/** @typedef {{stage: Stage, line: Line, board: Board, player: Player, host: HTMLElement}} Screen */

const SEES_ALL = "all";

/** @param {Review} review */
function headline({ lost_at: lostAt, start_verdict: start, verdict, shortest }) {
  if (lostAt) return `Move ${lostAt} lost the game.`;
  if (start === "unwinnable") return "It was lost from the start.";
  if (shortest) return "You won.";
  return verdict === "winnable" ? "It can still be won." : "Not settled yet.";
}

/** @param {Screen} screen @param {number} lostAt @param {string} instead */
async function betterMove({ stage, board, player }, lostAt, instead) {
  const { deal, moves, name } = stage.state;
  const before = moves.slice(0, lostAt - 1);
  const line = await lineOf({ deal, moves: before }, [instead], stage.signal);
  const [better] = line.moves;
  const showBetter = () => {
    player.go(lostAt - 1);
    board.show(line.layout, line.frames[1].piles, { marked: movedCards(better) });
    player.say(`Better: ${better.text}`);
  };
  const playOn = () => stage.start({ view: "play", deal, name, moves: [...before, instead] });
  return [
    make("p", {}, make("b", "winnable", "Better: "), withCards(better.text)),
    make("div", "chips", button("Show the better move", showBetter), button("Play on from it", playOn)),
  ];
}

/** @param {Screen} screen @param {Review} review */
async function showLoss(screen, review) {
  const { line, board, player, host } = screen;
  const { lost_at: lostAt, instead, reason, text, verdict } = review;
  const showStuck = () => {
    player.go(lostAt ?? 0);
    board.show(line.layout, line.frames[lostAt ?? 0].piles, { blocking: reason?.blocking, open: true });
  };
  fill(
    host,
    make("h2", `verdict ${verdict}`, headline(review)),
    make("p", {}, reason ? withCards(reason.cause) : sentence(text)),
    ...(lostAt ? await betterMove(screen, lostAt, instead[0]) : []),
    reason &&
      make(
        "details",
        {},
        make("summary", {}, "The whole reason"),
        ...reason.details.map((detail) => make("p", {}, withCards(detail))),
      ),
  );
  if (lostAt) {
    const losing = line.sentences.findIndex(({ last }) => last >= lostAt);
    player.entries[losing].append(make("span", "rating unwinnable", "loses"));
  }
  if (reason) showStuck();
}

/** @param {Stage} stage */
export async function reviewView(stage) {
  const { signal } = stage;
  const { deal, moves, goal } = stage.state;
  const table = await openTable(stage);
  const line = await lineOf({ deal, moves: [] }, moves, signal);
  const board = new Board(stage.felt, { signal });
  const seesAll = goal === SEES_ALL && !table.unknown;
  const player = new Player(board, line, { signal, onStep: (played) => fair?.follow(played) });
  const host = make("div", "stack");
  const screen = { stage, line, board, player, host };
  /** @type {FairReview | undefined} */
  const fair = moves.length && !seesAll ? new FairReview(screen) : undefined;
  const other = seesAll
    ? button("Review on what I knew", () => stage.change({}))
    : button("Review with every card known", () => stage.change({ goal: SEES_ALL }));
  fill(stage.notes, host, moves.length > 0 && !table.unknown && other, aboutDeal(stage, table), player.list);
  fill(stage.dock, player.controls);
  player.go(moves.length);

  const request = { command: "review", deal, moves: moves.join(" ") };
  const show = (/** @type {Review} */ review) => showLoss(screen, review);
  if (fair) fair.run();
  else if (moves.length) runSearch({ host, doing: "Going through your moves", request, signal, show });
  else
    fill(
      host,
      make("h2", {}, "No moves yet."),
      make("p", {}, "Play some, and the review tells your mistakes from the luck of the cards."),
    );
}
