// The review that judges each move on what the player knew: the moments that mattered, and a second try.

import { percent } from "../parts/advice.js";
import { targetOf } from "../parts/gestures.js";
import { sentence } from "../parts/messages.js";
import { runSearch } from "../parts/search.js";
import { searched, tableOf } from "../solver.js";
import { capitalised, withCards } from "../table/cards.js";
import { button, fill, make } from "../table/dom.js";
import { ChanceGraph, FLAWS } from "./chances.js";

/** @import { Screen } from "./review.js" */

/**
 * @typedef {{number: number, move: string, text: string, label: string, chance: number, best: string,
 * best_chance: number, luck: number, reason: string | null, better: string | null}} ReviewedMove
 */
/** @typedef {{moves: ReviewedMove[], moments: ReviewedMove[], headline: string, text: string}} Report */

const MOVES_A_REQUEST = 8;
const NOTABLE_LUCK = 0.05;

/** Only a proved chance is 0 or 1. @param {number} chance */
function chanceText(chance) {
  return Number.isInteger(chance) ? `${100 * chance}%` : percent(chance);
}

export class FairReview {
  /** @type {Report | undefined} */
  #report;
  #screen;
  #graph;
  #cards = make("div", "stack");

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#graph = new ChanceGraph(screen.line.moves.length, (played) => screen.player.go(played));
    this.#graph.draw([]);
    screen.player.controls.querySelector(".track")?.prepend(this.#graph.element);
  }

  /** Asks for ever more of the game, to show progress. The solver keeps what it has judged. */
  async run() {
    const { stage, host } = this.#screen;
    const { deal, moves } = stage.state;
    const { signal } = stage;
    const upTo = (/** @type {number} */ size) => ({
      command: "review",
      fair: true,
      deal,
      moves: moves.slice(0, size).join(" "),
    });
    const doing = "Going through your moves";
    const bar = make("progress", { max: moves.length, value: 0, ariaLabel: doing });
    const count = make("span", "quiet");
    fill(host, make("p", {}, `${doing}… `, count), bar);
    try {
      for (let size = MOVES_A_REQUEST; size < moves.length; size += MOVES_A_REQUEST) {
        this.#graph.draw((await searched(upTo(size), signal)).moves);
        bar.value = size;
        fill(count, `${size} of ${moves.length}`);
      }
    } catch {
      // The last request meets the same failure, and shows it.
    }
    const show = (/** @type {Report} */ report) => this.#show(report);
    if (!signal.aborted) await runSearch({ host, doing, request: upTo(moves.length), signal, show });
  }

  /** Puts the move that the table shows above the other moments. @param {number} played */
  follow(played) {
    this.#graph.point(played);
    if (!this.#report) return;
    const current = this.#report.moves[played - 1];
    const others = this.#report.moments.filter(({ number }) => number !== played);
    fill(this.#cards, current && this.#card(current, true), ...others.map((move) => this.#card(move, false)));
  }

  /** @param {Report} report */
  #show(report) {
    const { line, player, host } = this.#screen;
    const account = make("p", {}, sentence(report.text));
    const [worst] = report.moments;
    this.#report = report;
    this.#graph.draw(report.moves);
    fill(host, make("h2", {}, report.headline), ...(worst ? [this.#cards, account] : [account, this.#cards]));
    line.sentences.forEach(({ first, last }, index) => {
      const labels = report.moves.slice(first - 1, last).map(({ label }) => label);
      const flaw = FLAWS.findLast((label) => labels.includes(label));
      player.entries[index].querySelector(".rating")?.remove();
      if (flaw) player.entries[index].append(make("span", `rating ${flaw}`, flaw));
    });
    player.go(worst?.number ?? player.played);
  }

  /** @param {ReviewedMove} move @param {boolean} isCurrent The player's caption has its words. */
  #card(move, isCurrent) {
    const { stage } = this.#screen;
    const { deal, moves, name } = stage.state;
    const { number, label, chance, best_chance: before, luck, reason, better } = move;
    const chances = chance < before ? `${chanceText(before)} → ${chanceText(chance)}` : chanceText(chance);
    const turned = `${luck > 0 ? "Good" : "Bad"} luck: what turned up made it ${chanceText(chance + luck)}.`;
    const again = () => stage.start({ view: "play", deal, name, moves: moves.slice(0, number - 1) });
    return make(
      "section",
      `moment stack ${label}`,
      make("h3", "row", `Move ${number}: ${capitalised(label)}`, make("span", {}, chances)),
      make(
        "div",
        "chips",
        better && button("Show the better move", () => this.#showBetter(move)),
        button("Try this moment again", again),
      ),
      !isCurrent && make("p", {}, withCards(move.text)),
      better && make("p", {}, make("b", "winnable", "Better: "), withCards(better)),
      reason && make("p", {}, make("b", {}, "Your move: "), withCards(reason)),
      Math.abs(luck) >= NOTABLE_LUCK && make("p", "quiet", turned),
    );
  }

  /** Only points at it, as the card that it turns up would spoil a second try. @param {ReviewedMove} move */
  async #showBetter({ number, best }) {
    const { stage, board, player } = this.#screen;
    const { deal, moves } = stage.state;
    const table = await tableOf({ deal, moves: moves.slice(0, number - 1) }, stage.signal);
    const better = table.legal.filter(({ move }) => move === best);
    const marked = better.flatMap(({ cards: [card] }) => (best.startsWith(card) ? [card] : []));
    player.go(number - 1);
    this.follow(number);
    board.show(table.layout, table.frame.piles, { marked, targets: better.map(targetOf) });
    player.say(`Better: ${better[0].text}`);
    stage.notes.scrollTop = 0;
  }
}
