// What the page keeps, what a view is given, and the replies of solver/api/table.py.

/** @import { Frame, Layout, Move, Piles } from "./table/types.js" */

/**
 * @typedef {Record<string, string | number | boolean>} Rules The keys of a request: `game`, and its rules.
 */

/** @typedef {{rules: Rules, text: string}} Ban A rule of some apps, which a line would break. */

/**
 * A deal that is being entered.
 * @typedef {object} Draft
 * @property {"solve" | "scout"} purpose For "scout", only the face-up cards are asked for.
 * @property {Rules} rules
 * @property {boolean} [free] Half-played: the piles may have any size.
 * @property {Piles} [piles]
 * @property {{slot: string, index: number} | null} [at] The cursor, or null once every pile has been passed.
 * @property {number} [counter] The redeals used, or the pass.
 * @property {number} [stock] How many cards the player counted in the stock.
 */

/**
 * All that is on the screen. A game is a deal, in our position format, and the moves played from it.
 * @typedef {object} State
 * @property {string} view
 * @property {string} deal
 * @property {string} name
 * @property {string[]} moves
 * @property {string[]} undone The next to redo comes first.
 * @property {string} goal What the solver was asked for, beyond a win.
 * @property {number} step How far its line has been stepped through.
 * @property {boolean} [assumed] Nobody chose the draw.
 * @property {string} [scouting] What stands in the player's app. Only the scouting view reads it.
 * @property {Draft} [draft]
 */

/**
 * @typedef {object} Stage
 * @property {HTMLElement} controls The view's part of the top bar.
 * @property {HTMLElement} felt
 * @property {HTMLElement} notes
 * @property {HTMLElement} dock
 * @property {AbortSignal} signal Is aborted when the view is left.
 * @property {State} state
 * @property {(changes: Partial<State>) => void} keep Records a change that the view has drawn itself.
 * @property {(changes: Partial<State>) => void} change Changes this game, and draws it afresh.
 * @property {(about: import("./storage.js").About) => void} describe Labels this game among the kept ones.
 * @property {(state: Partial<State>, id?: string) => void} start Leaves this game, which is kept, for another.
 */

/** @typedef {string | {option?: string, value?: Rules[string], command?: string}} Part Of a message. */

/**
 * An error or a note, as solver/errors.py gives it. Which fields it has depends on its `kind`.
 * @typedef {object} Message
 * @property {Part[]} parts
 * @property {Part[]} [place]
 * @property {string} [kind]
 * @property {number} [line]
 * @property {string} [text]
 * @property {string} [topic]
 * @property {string} [example]
 * @property {number} [number]
 * @property {string} [move]
 * @property {string} [reason]
 */

/** @typedef {{label: string, value: number, lowest: number, highest: number | null}} Counter */

/**
 * @typedef {object} Table
 * @property {string} game
 * @property {Rules} rules
 * @property {string} rules_text
 * @property {string} deal
 * @property {boolean} fresh The game starts from a fresh deal, not from a half-played table.
 * @property {string[]} played
 * @property {string} last The latest move, in words.
 * @property {Layout} layout
 * @property {Frame} frame
 * @property {Counter} counter
 * @property {number} unknown
 * @property {{pile: string, row: number, covered: boolean}[]} wanted Unseen cards that have come into view.
 * @property {Move[]} legal
 * @property {boolean} gathers
 * @property {boolean} stock_known A fair player knows the order of the stock.
 */

/**
 * @typedef {object} Setup
 * @property {string} game
 * @property {Rules} rules
 * @property {string} rules_text
 * @property {Layout} layout
 * @property {string[]} presets Those that these rules fit.
 * @property {Piles} piles
 * @property {Counter} counter
 */

/**
 * @typedef {{name: string, help: string, choices: {value: Rules[string], word: string}[], least: number |
 * null}} Rule
 */

/**
 * @typedef {object} Menus
 * @property {{name: string, title: string, rules: Rule[], presets: Record<string, string>}[]} games
 * @property {Record<string, string>} numberings
 * @property {string[]} formats
 * @property {Record<string, string>} orders In words, by format.
 * @property {string[]} difficulties
 */

export {};
