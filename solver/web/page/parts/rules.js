// The dialog that chooses rules. Its fields come from the solver's own declarations.

import { latest, menus, quickly } from "../solver.js";
import { store, stored } from "../storage.js";
import { capitalised } from "../table/cards.js";
import { button, fill, make } from "../table/dom.js";
import { field, openDialog, select } from "./forms.js";

/** @import { Rule, Rules, Setup } from "../types.js" */

/** @param {Rules} rules @param {AbortSignal} signal @returns {Promise<Setup>} */
export function setupOf(rules, signal) {
  return quickly({ command: "setup", ...rules }, signal);
}

/**
 * The game and every rule of a reply.
 * @param {{game: string, rules: Rules}} reply
 * @returns {Rules}
 */
export function rulesOf({ game, rules }) {
  return { game, ...rules };
}

/** The rules that were last chosen, for each game that has any. @returns {Record<string, Rules>} */
export function chosenRules() {
  const { rules, byGame } = stored();
  return rules.game ? { ...byGame, [`${rules.game}`]: rules } : byGame;
}

/** Makes these the rules of new deals. Those of the other game stay chosen for it. @param {Rules} rules */
export function remember(rules) {
  store({ rules, byGame: chosenRules() });
}

/** A rule's control. One with no highest number is typed, and left empty for its word. @param {Rule} rule */
function controlOf({ choices, least }) {
  if (least === null) {
    const element = select(choices.map(({ word }) => [word, capitalised(word.replaceAll("-", " "))]));
    const write = (/** @type {unknown} */ value) =>
      (element.selectedIndex = choices.findIndex((each) => each.value === value));
    return { element, write, read: () => choices[element.selectedIndex].value };
  }
  const [{ value: endless, word }] = choices;
  const element = make("input", { type: "text", inputMode: "numeric", placeholder: capitalised(word) });
  const write = (/** @type {unknown} */ value) => (element.value = value === endless ? "" : `${value}`);
  const read = () =>
    /^\d+$/.test(element.value.trim())
      ? Number(element.value)
      : element.value.trim().toLowerCase() || endless;
  return { element, write, read };
}

/**
 * @param {Rules} current
 * @param {AbortSignal} leaving
 * @param {(rules: Rules) => unknown} apply May throw, to say why these rules will not do.
 */
export function chooseRules(current, leaving, apply) {
  const dialog = openDialog("Rules", leaving);
  return dialog.attempt(async () => {
    const [{ games }, first] = await Promise.all([menus(), setupOf(current, dialog.signal)]);
    const game = games.find(({ name }) => name === first.game) ?? games[0];
    const controls = game.rules.map((rule) => ({ rule, ...controlOf(rule) }));
    const presets = select([["", "My own choice"], ...Object.entries(game.presets)]);
    const fresh = latest(dialog.signal);
    let asked = rulesOf(first);

    /** Two programs may have the same rules, so the one that was chosen comes first. @param {Setup} setup */
    function show({ rules, presets: fitting }) {
      for (const { rule, write } of controls) write(rules[rule.name]);
      const chosen = `${asked.preset ?? stored().preset}`;
      presets.value = fitting.includes(chosen) ? chosen : (fitting[0] ?? "");
    }
    /** A preset's other rules may follow from one that is changed. @param {Rules} rules */
    async function settle(rules) {
      asked = rules;
      show(await setupOf(rules, fresh()));
    }

    show(first);
    for (const { rule, element, read } of controls) {
      element.addEventListener("change", () =>
        dialog.attempt(() => settle({ ...asked, [rule.name]: read() })),
      );
    }
    presets.addEventListener("change", () => {
      if (presets.value) dialog.attempt(() => settle({ game: game.name, preset: presets.value }));
    });
    const use = async () => {
      await apply(rulesOf(await setupOf(asked, dialog.signal)));
      store({ preset: presets.value });
      dialog.close();
    };
    const titled = (/** @type {Rule} */ { name, help }) =>
      make(
        "span",
        {},
        make("b", {}, capitalised(name.replaceAll("_", "-"))),
        make("span", "quiet", capitalised(help)),
      );
    fill(
      dialog.body,
      presets.length > 1 && field(make("b", {}, "Play as in"), presets),
      ...controls.map(({ rule, element }) => field(titled(rule), element)),
      button("Use these rules", () => dialog.attempt(use), "primary"),
    );
    dialog.body.classList.add("rules");
  });
}

/** @param {string} text @param {() => unknown} action */
export function rulesButton(text, action) {
  const element = button(text, action, "rules-line", "rules");
  element.ariaLabel = `Rules: ${text}`;
  return element;
}
