// The answer: the verdict, a line to step through, and for a loss the cards that block.

import {
  changeRules,
  dealName,
  editButton,
  lossText,
  openTable,
  rulesLine,
  verdictOf,
} from "../parts/game.js";
import { showGatherings } from "../parts/gatherings.js";
import { sentence } from "../parts/messages.js";
import { runSearch } from "../parts/search.js";
import { latest, lineOf, positionOf, searched } from "../solver.js";
import { Board } from "../table/board.js";
import { counted } from "../table/cards.js";
import { button, fill, make } from "../table/dom.js";
import { Player } from "../table/player.js";

/** @import { PlayerOptions } from "../table/player.js" */
/** @import { Ban, Stage, Table } from "../types.js" */

/**
 * @typedef {{verdict: string, stopped: string | null, moves: string[], optimal?: boolean, lower_bound?:
 * number}} Solved
 */
/** @typedef {{cause: string, details: string[], blocking: string[]}} Reason */
/** @typedef {{home: number, optimal: boolean, moves: string[]}} BestScore */

/** The search at draw 1 is an aside, so it is short. */
const ASIDE_NODES = 2_000_000;

/** @param {Solved} solved @param {Table} table */
function verdictWords({ verdict, stopped, moves, optimal, lower_bound: least }, table) {
  if (verdict === "unwinnable") return [lossText(table), ""];
  if (verdict !== "winnable")
    return ["No answer yet.", `The search ran out of ${stopped === "time" ? "time" : "memory"}.`];
  if (!moves.length) return ["This game is won.", "Every card is home."];
  const shortest = optimal
    ? "No win is shorter."
    : least
      ? `A shorter win may exist, but none under ${least} moves.`
      : "";
  return [`You can win in ${counted(moves.length, "move")}.`, shortest];
}

/** @param {BestScore} best @param {number | undefined} vegas */
function scoreSentence({ home, optimal }, vegas) {
  const money = vegas === undefined ? "" : ` (Vegas score ${vegas})`.replace("-", "−");
  return `The best score${optimal ? "" : " found"} is ${home} of 52 cards home${money}.`;
}

class Answer {
  #stage;
  #table;
  #board;
  #freshLine;
  #verdict = make("div", "stack");
  #aside = make("div", "stack");
  #why = make("div", "stack");
  #disputed = make("div", "stack");
  #gatherings = make("div", "stack");
  #actions = make("div", "chips");
  /** @type {Player | undefined} */
  #player;
  /** @type {string[]} */
  #line = [];

  /** @param {Stage} stage @param {Table} table */
  constructor(stage, table) {
    this.#stage = stage;
    this.#table = table;
    this.#board = new Board(stage.felt, { signal: stage.signal });
    this.#freshLine = latest(stage.signal);
  }

  begin() {
    const stage = this.#stage;
    const { goal, step } = stage.state;
    const rules = rulesLine(stage, this.#table);
    this.#board.show(this.#table.layout, this.#table.frame.piles);
    const parts = [this.#aside, this.#gatherings, this.#why, this.#actions, this.#disputed];
    fill(stage.notes, dealName(stage), this.#verdict, rules, ...parts);
    this.#offer(false);
    /** @param {Solved} solved */
    const show = async (solved) => {
      await this.#show(solved, "", goal ? 0 : step);
      rules.remove();
      if (solved.verdict === "unwinnable") {
        this.#explain();
        this.#tryDrawOne();
      } else if (goal === "shortest" && solved.moves.length) this.#shorten(step);
    };
    const request = { command: "solve", ...positionOf(stage.state) };
    runSearch({ host: this.#verdict, doing: "Looking for a win", request, signal: stage.signal, show });
  }

  /** @param {Solved} solved @param {string} goal @param {number} step */
  async #show(solved, goal, step) {
    const [headline, detail] = verdictWords(solved, this.#table);
    if (solved.moves.length) {
      this.#warn((await this.#showLine(solved.moves, step)).forbidden_by);
      this.#stage.keep({ goal });
    }
    fill(
      this.#verdict,
      verdictOf(this.#stage, this.#table, solved.verdict, headline),
      detail && make("p", "quiet", detail),
    );
    this.#offer(solved.moves.length > 0 && !goal);
  }

  /** The win that has been found stays on show meanwhile. @param {number} step */
  #shorten(step) {
    const { state, signal } = this.#stage;
    /** @param {Solved} solved */
    const show = async (solved) => {
      if (solved.moves.length) await this.#show(solved, "shortest", step);
      fill(this.#aside);
    };
    const request = { command: "solve", ...positionOf(state), shortest: true };
    this.#offer(false);
    runSearch({ host: this.#aside, doing: "Looking for the shortest win", request, signal, show });
  }

  /** A loss under a draw that nobody chose may not be the player's game at all. */
  async #tryDrawOne() {
    const stage = this.#stage;
    const { deal, moves, assumed } = stage.state;
    const { draw = 1 } = this.#table.rules;
    if (!assumed || moves.length || draw === 1) return;
    const request = { command: "solve", deal, draw: 1, shorten: false, nodes: ASIDE_NODES };
    if ((await searched(request, stage.signal)).verdict !== "winnable") return;
    const words = make("p", {}, `Draw ${draw} was assumed. At draw 1 it can be won.`);
    const change = button("Solve at draw 1", () => changeRules(stage, { draw: 1 }), "primary");
    fill(this.#aside, make("div", "row notice", words, change));
  }

  /** @param {Ban[]} bans */
  #warn(bans) {
    const choices = bans.map(({ rules, text }) =>
      button(`Solve with ${text}`, () => changeRules(this.#stage, rules)),
    );
    fill(
      this.#disputed,
      ...(bans.length
        ? [make("p", "quiet", "Some apps forbid a move of this line."), make("div", "chips", ...choices)]
        : []),
    );
  }

  /** @param {boolean} shorter */
  #offer(shorter) {
    fill(
      this.#actions,
      shorter && button("Shortest win", () => this.#shorten(0)),
      button("Play from here", () => this.#playOn(this.#line.slice(0, this.#player?.played))),
      editButton(this.#stage),
    );
  }

  /** @param {string[]} moves */
  #playOn(moves) {
    const { state } = this.#stage;
    this.#stage.change({
      view: "play",
      moves: [...state.moves, ...moves],
      undone: moves.length ? [] : state.undone,
    });
  }

  #explain() {
    const { state, signal } = this.#stage;
    /** @param {{reason: Reason | null, best_score: BestScore | null}} analysis */
    const show = async ({ reason, best_score: best }) => {
      const opening = [
        reason?.blocking.length && "The marked cards block the game.",
        best?.moves.length && "Step forward to see the best score.",
      ];
      const { frames } = await this.#showLine(best?.moves ?? [], state.step, {
        blocking: reason?.blocking,
        opening: opening.filter(Boolean).join(" "),
      });
      const details = (reason?.details ?? []).map((text) =>
        make("p", /^[- ]/.test(text) ? "item" : "", sentence(text.replace(/^[- ]+/, ""))),
      );
      fill(
        this.#why,
        reason && make("p", {}, sentence(reason.cause)),
        best && make("p", {}, scoreSentence(best, frames.at(-1)?.score.vegas)),
        details.length > 0 &&
          make("details", {}, make("summary", {}, "Show the whole reason"), make("div", "stack", ...details)),
      );
    };
    const request = { command: "analyze", ...positionOf(state) };
    runSearch({ host: this.#why, doing: "Finding what blocks it", request, signal, show });
  }

  /** @param {string[]} moves @param {number} first The step to show. @param {PlayerOptions} [options] */
  async #showLine(moves, first, options) {
    const stage = this.#stage;
    const signal = this.#freshLine();
    const freshGatherings = latest(signal);
    const line = await lineOf(stage.state, moves, signal);
    /** @param {number} step */
    const onStep = (step) => {
      const gathering = freshGatherings();
      const played = moves.slice(0, step);
      stage.keep({ step });
      fill(this.#gatherings);
      if (line.moves[step]?.source !== "piles" && !(step === 0 && this.#table.gathers)) return;
      const game = { deal: stage.state.deal, moves: [...stage.state.moves, ...played] };
      showGatherings(this.#gatherings, game, gathering, (more) => this.#playOn([...played, ...more]));
    };
    this.#player?.list.remove();
    this.#line = moves;
    this.#player = new Player(this.#board, line, { ...options, signal, onStep });
    stage.notes.append(this.#player.list);
    fill(stage.dock, this.#player.controls);
    this.#player.go(first);
    return line;
  }
}

/** @param {Stage} stage */
export async function solveView(stage) {
  new Answer(stage, await openTable(stage)).begin();
}
