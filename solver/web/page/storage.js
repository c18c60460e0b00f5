// What this browser remembers: the player's choices, and their latest games.

/** @import { Rules } from "./types.js" */

/** @typedef {{rules?: string, outcome?: string}} About What the list of kept games says of one. */
/** @typedef {About & {id: string, fragment: string, time?: number}} Kept */

/**
 * @typedef {object} Stored
 * @property {Rules} rules For new deals.
 * @property {Record<string, Rules>} byGame The rules that were last chosen for each game.
 * @property {string} preset The one that was last chosen.
 * @property {string} theme
 * @property {boolean} light
 * @property {boolean} allSeeing
 * @property {Kept[]} games The latest first.
 */

const KEY = "patience-1";
const MOST_GAMES = 50;

/** @type {Stored} */
const remembered = {
  rules: {},
  byGame: {},
  preset: "",
  theme: "",
  light: false,
  allSeeing: false,
  games: [],
};

/** @returns {Stored} */
export function stored() {
  try {
    Object.assign(remembered, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // A browser may forbid storage. The address still holds the game.
  }
  return remembered;
}

/** @param {Partial<Stored>} changes */
export function store(changes) {
  Object.assign(stored(), changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(remembered));
  } catch {
    // As above.
  }
}

/**
 * Keeps a game, and returns its id. It takes the place of its earlier state, unless another tab has played on
 * from that: then both are kept.
 * @param {string} fragment @param {About} about @param {{id: string, fragment: string}} earlier
 */
export function storeGame(fragment, about, earlier) {
  const { games } = stored();
  const own = games.find((game) => game.id === earlier.id && game.fragment === earlier.fragment);
  const id = own?.id ?? `${Date.now()} ${Math.random()}`;
  const others = games.filter((game) => game !== own && game.fragment !== fragment);
  store({ games: [{ ...about, id, fragment, time: Date.now() }, ...others].slice(0, MOST_GAMES) });
  return id;
}
