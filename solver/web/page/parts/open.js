// Opens a deal that is pasted, dropped or numbered.

import { menus, quickly, tableOf } from "../solver.js";
import { stored } from "../storage.js";
import { button, fill, make } from "../table/dom.js";
import { field, openDialog, select, toggle } from "./forms.js";
import { messageWords, plainSentence } from "./messages.js";
import { withCounter } from "./questions.js";
import { chosenRules, setupOf } from "./rules.js";

/** @import { Menus, Message, Part, Rules, Stage } from "../types.js" */

/** @typedef {{text?: string, number?: string, options: Rules}} Source */
/** @typedef {{deal?: string, played: string[], title: string, chosen: string[], remarks: Message[]}} Read */

const MOST_BYTES = 1 << 20;
/** Notes that leave the player nothing to decide, or that become a question. */
const UNREMARKABLE = ["title", "overridden", "counter-assumed"];

/** The solver decodes the bytes, so that a file reads as on the command line. @param {File} file */
async function textOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than 1 MiB, so it is not a deal`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return /** @type {string} */ ((await quickly({ command: "decode", file: { base64 } })).text);
}

/**
 * The label of a button that takes up an option.
 * @param {Menus} offered @param {string} option @param {string} value
 */
function choiceWords({ games, orders }, option, value) {
  if (option === "preset")
    return `Use the rules of ${games.map((game) => game.presets[value]).find(Boolean)}`;
  if (option === "format") return `Read it ${orders[value] ?? `as ${value} writes it`}`;
  return option === "notation" ? `Read the moves as ${value} writes them` : `Use ${option} ${value}`;
}

class Opener {
  #stage;
  #dialog;
  #text = make("textarea", {
    rows: 3,
    spellcheck: false,
    placeholder: "Cards, a saved game, or another solver's board",
  });
  #moves = make("textarea", { rows: 2, spellcheck: false, placeholder: "Such as: draw AH-f 2S-3" });
  #number = make("input", { type: "text", inputMode: "numeric", autocomplete: "off" });
  #numbering = make("select");
  #remarks = make("div", "stack");
  #name = "";
  /** The player's rules go above those of the text, not below. */
  #overriding = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#dialog = openDialog("Open a deal", stage.signal);
  }

  /** @param {File | string} [given] */
  begin(given) {
    const { body, signal, attempt } = this.#dialog;
    const file = make("input", { type: "file", hidden: true });
    const hasNumber = () => Boolean(this.#number.value.trim());
    const hasText = () => Boolean(this.#text.value.trim());
    const openText = () => attempt(() => (hasNumber() && !hasText() ? this.#openNumber() : this.#openText()));
    const openNumber = () => attempt(() => (hasNumber() ? this.#openNumber() : this.#openText()));
    this.#text.addEventListener("input", () => (this.#name = ""));
    this.#number.addEventListener("keydown", (event) => event.key === "Enter" && openNumber());
    body.addEventListener("input", () => fill(this.#remarks));
    file.addEventListener("change", () => attempt(async () => file.files?.[0] && this.#take(file.files[0])));

    return attempt(async () => {
      const { rules } = stored();
      const [{ numberings }, mine] = await Promise.all([menus(), setupOf(rules, signal)]);
      const chosen = Object.keys(rules).length > 1;
      this.#numbering = select(Object.entries(numberings));
      fill(
        body,
        field("Paste a deal, or drop a file here", this.#text),
        chosen && make("p", "quiet", `Where it states no rule, it gets yours: ${mine.rules_text}.`),
        chosen && toggle("Use my rules even where it states its own", false, (on) => (this.#overriding = on)),
        make(
          "div",
          "grid",
          button("Choose a file", () => file.click()),
          button("Open", openText, "primary"),
          file,
        ),
        make("h3", {}, "Or give its number"),
        make("div", "grid", field("Number", this.#number), field("Numbered by", this.#numbering)),
        button("Open this number", openNumber),
        make(
          "details",
          {},
          make("summary", {}, "I have played some moves"),
          field("Moves played so far", this.#moves),
        ),
        this.#remarks,
      );
      if (given) await this.#take(given);
    });
  }

  /** @param {File | string} source */
  async #take(source) {
    this.#text.value = typeof source === "string" ? source : await textOf(source);
    this.#name = typeof source === "string" ? "" : source.name;
    await this.#openText();
  }

  #openText() {
    if (/^\s*#?\d{1,40}\s*$/.test(this.#text.value)) {
      [this.#number.value, this.#text.value] = [this.#text.value.trim(), ""];
      throw new Error("That is a deal's number. Say whose it is under “Numbered by”, and open it");
    }
    return this.#read({ text: this.#text.value, options: this.#overriding ? stored().rules : {} });
  }

  /** Only our own numbers can be of either game. */
  #openNumber() {
    const { game } = stored().rules;
    const { selectedIndex: theirs, value: numbering } = this.#numbering;
    /** @type {Rules} */
    const options = theirs ? { numbering } : { game };
    return this.#read({ number: this.#number.value.replace(/[\s,#]/g, ""), options });
  }

  /** Reads a deal, and opens it unless the solver has something to say first. @param {Source} source */
  async #read(source) {
    const usual = Object.assign({}, ...Object.values(chosenRules()), { game: undefined });
    const options = { ...source.options, after: this.#moves.value || undefined };
    /** @type {Read} */
    const read = await quickly({ command: "read", ...source, options, usual }, this.#dialog.signal);
    const { deal } = read;
    const open = () => this.#dialog.attempt(() => this.#open(read));
    const remarks = read.remarks.filter(({ kind = "" }) => !UNREMARKABLE.includes(kind));
    if (!remarks.length) return open();
    const offered = await menus();
    const look = deal ? { className: "notice", role: "status" } : { className: "failure", role: "alert" };
    // No card is drawn in these words, as they are about how the text spells it.
    const shown = remarks.flatMap((remark) => [
      make("p", look, plainSentence(messageWords(remark))),
      make(
        "div",
        "chips",
        ...remark.parts.map((part) => this.#choice(source, part, offered)),
        remark.kind === "unclear" && remark.topic !== "moves" && this.#asTitle(remark),
      ),
    ]);
    fill(this.#remarks, ...shown, deal && button("Go on as it is", open, "primary"));
    this.#remarks.scrollIntoView({ block: "nearest" });
  }

  /** @param {Read} read */
  async #open({ deal: text = "", played: moves, title, chosen, remarks }) {
    const { signal } = this.#dialog;
    const uncounted = remarks.some(({ kind }) => kind === "counter-assumed");
    const deal = uncounted
      ? await withCounter(await tableOf({ deal: text, moves: [] }, signal), signal)
      : text;
    const name = title || this.#name;
    if (deal) this.#stage.start({ view: "solve", deal, moves, name, assumed: !chosen.includes("draw") });
  }

  /**
   * An option that a remark mentions with a value is a way out, unless it is in use already.
   * @param {Source} source @param {Part} part @param {Menus} offered
   */
  #choice(source, part, offered) {
    const { option, value } = typeof part === "string" ? {} : part;
    if (!option || value === undefined || source.options[option] === value) return undefined;
    const replaced = option === "preset" ? stored().rules : {};
    const kept = Object.entries(source.options).filter(([name]) => !(name in replaced));
    const options = { ...Object.fromEntries(kept), [option]: value };
    const reread = () => this.#dialog.attempt(() => this.#read({ ...source, options }));
    return button(choiceWords(offered, option, `${value}`), reread);
  }

  /** @param {Message} remark */
  #asTitle({ line = 0, text = "" }) {
    const lines = this.#text.value.split("\n");
    if (lines[line - 1]?.trim() !== text.trim()) return undefined; // Cards share its line.
    return button("It is only a title", () => {
      this.#text.value = lines.with(line - 1, `title: ${text}`).join("\n");
      this.#dialog.attempt(() => this.#openText());
    });
  }
}

/** @param {Stage} stage @param {File | string} [given] Is opened at once, if it can be read. */
export function openDeal(stage, given) {
  return new Opener(stage).begin(given);
}

/** Lets a deal be pasted or dropped anywhere on the page. @param {Stage} stage */
export function acceptDeals(stage) {
  const { signal } = stage;
  /** @param {Event} event @param {DataTransfer | null} data */
  function receive(event, data) {
    const inField = /** @type {Element} */ (event.target).closest("input, textarea");
    const given = data?.files[0] ?? (inField ? "" : data?.getData("text/plain"));
    if (!given) return;
    event.preventDefault();
    document.querySelector("dialog")?.close();
    openDeal(stage, given);
  }
  document.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer), { signal });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData), { signal });
}
