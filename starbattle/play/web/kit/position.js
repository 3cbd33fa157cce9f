// The marks on a board. A position never changes: `after` makes a new one. So a finding can keep its
// position, and be put into words later, only if it is shown.

import { around, columnOf, rowOf } from "./cells.js";
import { UnitState } from "./unit_state.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./board.js").Unit} Unit
 * @typedef {import("./starbattle.js").Message} Message
 *
 * @typedef {object} Telling A finding as a message, and what to show with it.
 * @property {Message} message
 * @property {number[]} focus
 * @property {Message} where
 * @property {number[][]} [blocks]
 * @property {Finding[]} [consequences]
 *
 * @typedef {object} Finding The marks that a technique deduces. A finding with no marks is a contradiction.
 * @property {number[]} stars
 * @property {number[]} dots
 * @property {() => Telling} tell
 * @property {Unit[]} [marksOf] The units in which the finding relies on both the stars and the dots.
 * @property {Unit[]} [starsOf] The units in which it relies only on the stars.
 * @property {number} [link] Its number in a chain.
 *
 * @typedef {(position: Position) => Iterable<Finding>} Technique
 */

/** @param {string} id @param {Record<string, any>} values @returns {Message} */
export const message = (id, values = {}) => ({ id, values });
/** Turn units into the plain objects that a message takes as values. @param {Unit[]} units */
export const named = (...units) => units.map(({ kind, index }) => ({ kind, index }));
/** @param {Unit[]} units */
export const lookAt = (...units) => message("where", { place: named(...units) });
/** @param {{stars: number[], dots: number[]}} finding */
export const isFailure = ({ stars, dots }) => stars.length + dots.length === 0;

export class Position {
  /** One number for each row, with a bit for each of its open cells. @type {number[]} */
  #openRows;
  /** The state of each unit, indexed by the unit's `number`. @type {UnitState[]} */
  #states;
  /** Whether some unit has too many stars. */
  isOverfull = false;

  /** Use `Position.of`, and then `after`. @param {Board} board @param {number[]} stars @param {number[]} openRows @param {UnitState[]} states @param {Position} [start] */
  constructor(board, stars, openRows, states, start) {
    this.board = board;
    this.stars = stars;
    this.#openRows = openRows;
    this.#states = states;
    /** The player's position, from which this one was reached. @type {Position} */
    this.start = start ?? this;
  }

  /** A player's position. @param {Board} board @param {number[]} stars @param {number[]} dots */
  static of(board, stars, dots) {
    const marked = new Set([...stars, ...dots]);
    const states = board.units.map(({ cells, quota }) => {
      const need = quota - cells.filter((cell) => stars.includes(cell)).length;
      return new UnitState(cells.filter((cell) => !marked.has(cell)), need);
    });
    return new Position(board, stars, board.rows.map(({ number }) => states[number].columns), states);
  }

  /** @param {{stars: number[], dots: number[]}} marks @param {boolean} autoDots Whether to dot what the new stars rule out. */
  after({ stars, dots }, autoDots = true) {
    const all = stars.length > 0 ? this.stars.concat(stars) : this.stars;
    const next = new Position(this.board, all, this.#openRows.slice(), this.#states.slice(), this.start);
    next.isOverfull = this.isOverfull;
    for (const star of stars) next.#mark(star, 1);
    for (const dot of dots) next.#mark(dot, 0);
    for (const star of autoDots ? stars : []) {
      for (const cell of around(star)) next.#mark(cell, 0);
      for (const unit of this.board.through[star]) {
        if (next.need(unit) < 0) next.isOverfull = true;
        if (next.need(unit) <= 0) for (const cell of next.open(unit)) next.#mark(cell, 0);
      }
    }
    return next;
  }

  /** @param {number} cell @param {number} stars 1 for a star, and 0 for a dot. */
  #mark(cell, stars) {
    if (!this.isOpen(cell)) return;
    this.#openRows[rowOf(cell)] ^= 1 << columnOf(cell);
    for (const { number } of this.board.through[cell])
      this.#states[number] = this.#states[number].after(cell, stars);
  }

  /** Whether both have the same open cells and needs. @param {Position} other It must have the same `start`, since states are compared by identity. */
  equals(other) {
    return this.#states.every((state, number) => state === other.#states[number]);
  }

  get openCount() {
    return this.board.rows.reduce((count, row) => count + this.open(row).length, 0);
  }

  /** @param {number} cell It may be off the board. */
  isOpen(cell) {
    const row = rowOf(cell);
    return row >= 0 && row < this.#openRows.length && ((this.#openRows[row] >> columnOf(cell)) & 1) === 1;
  }

  /** @param {Unit} unit */
  state(unit) {
    return this.#states[unit.number];
  }

  /** @param {Unit} unit */
  open(unit) {
    return this.#states[unit.number].cells;
  }

  /** @param {Unit} unit */
  need(unit) {
    return this.#states[unit.number].need;
  }

  /** @param {Unit[]} units */
  allOpen(units) {
    if (units.length === 1) return this.open(units[0]);
    return /** @type {number[]} */ ([]).concat(...units.map((unit) => this.open(unit)));
  }

  /** @param {Unit[]} units */
  allNeed(units) {
    return units.reduce((total, unit) => total + this.need(unit), 0);
  }

  /** @param {number} cell */
  openAround(cell) {
    return around(cell).filter((other) => this.isOpen(other));
  }

  /** The units that still need stars, regions first. A unit that needs more than a region holds is left out, since it has too many placements to try. */
  unfinished() {
    const { units, level } = this.board;
    return units.filter((unit) => this.need(unit) > 0 && this.need(unit) <= level.stars).reverse();
  }

  /** Whether any of the units has a star already. @param {Unit[]} units */
  holdStars(...units) {
    return units.some((unit) => this.need(unit) < unit.quota);
  }

  /** The message that says how many stars the units still need. @param {Unit[]} units */
  needs(...units) {
    const [count, more] = [this.allNeed(units), this.holdStars(...units)];
    return message("needs", { units: named(...units), count, more });
  }
}
