// The first screen: what a visitor comes for, and their latest games. It is drawn before the solver answers.

import { stateOf } from "../address.js";
import { chooseDeal, playDaily } from "../parts/deals.js";
import { segments } from "../parts/forms.js";
import { openDeal } from "../parts/open.js";
import { chooseRules, chosenRules, remember, rulesButton, setupOf } from "../parts/rules.js";
import { latest, menus } from "../solver.js";
import { stored } from "../storage.js";
import { cardFace, icon } from "../table/art.js";
import { colourOf, counted, knownCards } from "../table/cards.js";
import { fill, make } from "../table/dom.js";

/** @import { Icon } from "../table/art.js" */
/** @import { Draft, Rules, Stage } from "../types.js" */

const HAND = ["JC", "QD", "KS", "AH"];
/** @type {Record<string, string>} */
const DOINGS = {
  enter: "Entering cards",
  play: "Playing",
  solve: "Solving",
  review: "Reviewing",
  scout: "Stuck in an app",
};

/** @param {Icon} picture @param {string} title @param {string} detail @param {() => unknown} onclick */
function choice(picture, title, detail, onclick) {
  const words = make("span", {}, make("b", {}, title), make("span", "quiet", detail));
  return make("button", { type: "button", className: "choice", onclick }, icon(picture), words);
}

/** @param {Stage} stage */
function keptGames(stage) {
  return stored().games.map(({ id, fragment, rules, outcome, time = parseInt(id, 10) }) => {
    const state = stateOf(fragment);
    const { view, name, moves, draft } = state;
    const extent = draft?.piles
      ? counted(knownCards(draft.piles).length, "card")
      : counted(moves.length, "move");
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const title = `${outcome === "Won" ? "See again" : "Carry on"}: ${name || "your deal"}`;
    const details = [`${outcome ?? DOINGS[view]}, ${extent} · ${when}`, rules];
    return choice("play", title, details.filter(Boolean).join("\n"), () => stage.start(state, id));
  });
}

/** The choice of game and rules, once the solver has said what there is. @param {Stage} stage */
function settings(stage) {
  const [games, line] = [make("div"), make("div")];
  const fresh = latest(stage.signal);
  /** @param {Rules} rules */
  async function use(rules) {
    remember(rules);
    const setup = await setupOf(rules, fresh());
    fill(
      line,
      rulesButton(setup.rules_text, () => chooseRules(rules, stage.signal, use)),
    );
    return setup.game;
  }
  Promise.all([menus(), use(stored().rules)]).then(([offered, current]) => {
    const options = offered.games.map(({ name, title }) => /** @type {[string, string]} */ ([name, title]));
    fill(
      games,
      segments("Game", options, current, (game) => use(chosenRules()[game] ?? { game })),
    );
  });
  return make("div", "settings", games, line);
}

/** @param {Stage} stage */
export function homeView(stage) {
  /** @param {Draft["purpose"]} purpose */
  const enter = (purpose) => () => stage.start({ view: "enter", draft: { purpose, rules: stored().rules } });
  const hand = HAND.map((card) => make("div", `card ${colourOf(card)}`, cardFace(card)));
  fill(
    stage.felt,
    make("div", "hero large", make("div", "hand", ...hand), make("p", {}, "Every deal has an answer.")),
  );
  const [last, ...earlier] = keptGames(stage);
  fill(
    stage.notes,
    last,
    choice("cards", "Play a game", "A deal that can be won, easy to expert", () =>
      chooseDeal(stage, stored().rules),
    ),
    choice("phone", "I'm stuck in an app", "Tap the cards you see, and be led on", enter("scout")),
    choice("search", "Can my deal be won?", "Tap in its cards, and watch the win", enter("solve")),
    make(
      "div",
      "grid",
      choice("calendar", "Today's deal", "", () => playDaily(stage, stored().rules)),
      choice("paste", "Paste or open", "", () => openDeal(stage)),
    ),
    earlier.length > 0 &&
      make("details", {}, make("summary", {}, "Earlier games"), make("div", "stack", ...earlier)),
  );
  fill(stage.dock, settings(stage));
}
