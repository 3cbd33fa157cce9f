// Turns messages into text, as language/catalogue.py does. Tests hold the two to each other.

import { CATALOGUES } from "./catalogues.js";
import { ROW, cellAt, pairsOf } from "./cells.js";

/**
 * @typedef {(string | [name: string, kind?: string, cases?: {[key: string]: Pattern}])[]} Pattern
 * @typedef {import("./starbattle.js").Message} Message
 * @typedef {import("./cells.js").Pair} Pair
 */

export const REGION_LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ1234"];

/** A list is joined by "and", unless the pattern adds an ending to its name. @type {Record<string, string>} */
const JOINERS = { commas: ", ", semicolons: "; ", plus: " + " };
// Before that ending, a pattern may name a grammatical case. The entries inside get it as `case`.
const ENDINGS =
  /^(.+?)(?:_(nominative|accusative|dative|genitive|instrumental|locative))?(?:_(or|commas|semicolons|plus|lines))?$/;
// The first letter of a sentence, unless it begins a cell's name.
const SENTENCE_START = /(?:^(?:\(\d+\) )?|[.!?] )[¿¡]?(?!r\d)\p{L}/gmu;
const MOST_CELLS_SPELT = 5;
const SHORTEST_RUN = 3;

/** @param {Pair} pair */
const cellName = ([row, column]) => `r${row + 1}c${column + 1}`;

/** The two corners of some cells' rectangle. @param {Pair[]} cells */
function spanName(cells) {
  const corners = [Math.min, Math.max].map((end) =>
    cellName([0, 1].map((axis) => end(...cells.map((cell) => cell[axis])))),
  );
  return [...new Set(corners)].join("-");
}

/** In a long list, a straight run goes by its two ends. @param {Pair[]} pairs */
function cellNames(pairs) {
  const cells = pairsOf(pairs.map(cellAt));
  if (cells.length <= MOST_CELLS_SPELT) return cells.map(cellName);
  const left = new Set(cells.map(cellAt));
  const names = [];
  for (const first of left) {
    const [along, down] = [1, ROW].map((step) => {
      const run = [first];
      while (left.has(first + run.length * step)) run.push(first + run.length * step);
      return run;
    });
    const longer = down.length > along.length ? down : along;
    const run = longer.length >= SHORTEST_RUN ? longer : [first];
    for (const cell of run) left.delete(cell);
    names.push(spanName(pairsOf(run)));
  }
  return names;
}

/** Split a list wherever an item does not go on from the one before. @template T @param {T[]} items @param {(before: T, item: T) => boolean} goesOn */
function runsOf(items, goesOn) {
  /** @type {T[][]} */
  const runs = [];
  items.forEach((item, n) => {
    if (n > 0 && goesOn(items[n - 1], item)) runs[runs.length - 1].push(item);
    else runs.push([item]);
  });
  return runs;
}

export class Words {
  /** @param {string} tag A key of CATALOGUES. */
  constructor(tag) {
    if (typeof Intl === "undefined" || !Intl.PluralRules || !Intl.ListFormat)
      throw new TypeError(
        "hints need Intl.PluralRules and Intl.ListFormat, which React Native lacks: first load " +
          "the polyfills @formatjs/intl-pluralrules and @formatjs/intl-listformat, with your language's data",
      );
    this.patterns = CATALOGUES[tag];
    this.plurals = new Intl.PluralRules(tag);
    this.and = new Intl.ListFormat(tag);
    this.or = new Intl.ListFormat(tag, { type: "disjunction" });
    this.colours = this.#colourNames();
  }

  /** Each colour's name in this language, by that name and by its English one. */
  #colourNames() {
    const [hues, shades] = ["colour.", "shade."].map((start) =>
      Object.keys(this.patterns).flatMap((id) => (id.startsWith(start) ? [id.slice(start.length)] : [])),
    );
    const english = [...hues, ...shades.flatMap((shade) => hues.map((hue) => `${shade} ${hue}`))];
    const names = new Map(english.map((name) => [name, this.colour(name)]));
    for (const name of [...names.values()]) names.set(name, name);
    return names;
  }

  /** A phrase, as the catalogue has it. @param {string} id @param {Record<string, any>} values */
  say(id, values = {}) {
    return this.phrase({ id, values });
  }

  /** A colour's name, such as "deep blue", in this language. @param {string} name */
  colour(name) {
    const [hue, shade] = name.split(" ").reverse();
    const colour = `colour.${hue}` in this.patterns ? this.say(`colour.${hue}`) : null;
    if (colour === null || shade === undefined) return colour ?? name;
    return `shade.${shade}` in this.patterns ? this.say(`shade.${shade}`, { colour }) : name;
  }

  /** A message in sentences, with a line for each paragraph. @param {Message} said @param {readonly string[]} [labels] */
  text(said, labels) {
    return this.phrase(said, labels).replace(SENTENCE_START, (start) => start.toUpperCase());
  }

  /** @param {Message} said @param {readonly string[]} labels What to call each region. */
  phrase({ id, values }, labels = REGION_LETTERS, grammaticalCase = "nominative") {
    return this.#filled(this.patterns[id], { ...values, case: grammaticalCase }, labels);
  }

  /** @param {Pattern} pattern @param {Record<string, any>} values @param {readonly string[]} labels @returns {string} */
  #filled(pattern, values, labels) {
    const pieces = pattern.map((part) => {
      if (typeof part === "string") return part;
      const [, name, grammaticalCase = values.case, ending] = part[0].split(ENDINGS);
      const [, kind, cases] = part;
      if (!cases) return this.#shown(values[name], ending, labels, grammaticalCase);
      const key = this.#keys(values[name], kind).find((each) => Object.hasOwn(cases, each));
      return this.#filled(cases[key ?? "other"], values, labels);
    });
    return pieces.join("");
  }

  /** A list counts as its length, and a list of units is selected by their kind. @param {any} value @param {string} [kind] */
  #keys(value, kind) {
    const isList = Array.isArray(value);
    if (kind === "select") return [`${isList ? (value[0]?.kind ?? value[0]) : value}`.toLowerCase()];
    const count = isList ? value.length : Number.isInteger(value) ? value : 1;
    return [`=${count}`, this.plurals.select(count)];
  }

  /** @param {any} value @param {string | undefined} ending @param {readonly string[]} labels @param {string} grammaticalCase @returns {string} */
  #shown(value, ending, labels, grammaticalCase) {
    if (!Array.isArray(value)) return value?.id ? this.phrase(value, labels, grammaticalCase) : `${value}`;
    const items = this.#items(value, labels, grammaticalCase);
    if (ending === "lines") return items.map((line) => `${line}\n`).join("");
    if (ending === undefined || ending === "or") return this[ending ?? "and"].format(items);
    return items.join(JOINERS[ending]);
  }

  /** @param {any[]} list @param {readonly string[]} labels @param {string} grammaticalCase */
  #items(list, labels, grammaticalCase) {
    const [first] = list;
    if (first?.kind) {
      const kinds = runsOf(list, (before, unit) => before.kind === unit.kind);
      return kinds.map((units) => this.#units(units, labels, grammaticalCase));
    }
    if (!Array.isArray(first)) return list.map((each) => this.#shown(each, undefined, labels, grammaticalCase));
    return Array.isArray(first[0]) ? list.map(spanName) : cellNames(list);
  }

  /** Units of one kind: "rows 3 to 6", "regions A and D". @param {{kind: string, index: number}[]} units @param {readonly string[]} labels @param {string} grammaticalCase */
  #units(units, labels, grammaticalCase) {
    const [{ kind }] = units;
    const say = (/** @type {string} */ id, /** @type {Record<string, any>} */ values) =>
      this.phrase({ id: `unit.${id}`, values }, labels, grammaticalCase);
    const group = (/** @type {string} */ id, /** @type {string[]} */ names, colours = false) =>
      say(id, { names: this.and.format(names), count: units.length, colours });
    if (kind === "region") {
      const names = units.map(({ index }) => this.colours.get(labels[index]) ?? labels[index]);
      if (names.every((name) => /^(.|\d+)$/u.test(name))) return group(kind, names);
      if (!names.every((name) => this.colours.has(name))) return group("named_region", names);
      const adjectives = names.map((colour) => say("colour", { colour }));
      return group("named_region", adjectives, true);
    }
    const numbers = units.map(({ index }) => index + 1);
    const names = runsOf(numbers, (before, number) => number === before + 1).flatMap((run) =>
      run.length < SHORTEST_RUN
        ? run.map(String)
        : [say("run", { first: run[0], last: run.at(-1) })],
    );
    return group(kind, names);
  }
}

/** @type {Map<string, Words>} */
const WORDS = new Map();

/** @param {string} [language] Without it, the first that the module was written with. */
export function wordsIn(language) {
  const tags = Object.keys(CATALOGUES);
  const base = (/** @type {string} */ tag) => `${tag}`.toLowerCase().split(/[-_]/)[0];
  const tag =
    tags.find((each) => each === (language ?? each)) ??
    tags.find((each) => base(each) === base(language ?? ""));
  if (tag === undefined)
    throw new RangeError(
      `no language "${language}": choose from ${tags.join(", ")}, or add it with starbattle kit --language`,
    );
  const found = WORDS.get(tag) ?? new Words(tag);
  WORDS.set(tag, found);
  return found;
}
