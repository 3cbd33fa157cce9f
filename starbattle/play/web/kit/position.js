// The marks on a board. A position never changes, so a finding can be put in words later.

import { around } from "./cells.js";

/**
 * @typedef {import("./board.js").Unit} Unit
 * @typedef {import("./starbattle.js").Message} Message
 *
 * @typedef {object} Telling A finding as a message, and what to show with it.
 * @property {Message} message
 * @property {number[]} focus
 * @property {Message} where
 * @property {number[][]} [blocks]
 * @property {Finding[]} [consequences]
 * @property {import("./starbattle.js").Term[]} [terms]
 *
 * @typedef {object} Finding With no stars and no dots, it is a contradiction.
 * @property {number[]} stars
 * @property {number[]} dots
 * @property {() => Telling} tell
 * @property {Unit[]} [marksOf] The units whose every mark it rests on.
 * @property {Unit[]} [starsOf] Those whose stars alone it rests on.
 * @property {number} [star] One more star that it rests on.
 * @property {number} [link] Its number in a chain.
 *
 * @typedef {(position: Position) => Iterable<Finding>} Technique
 */

/** @param {string} id @param {Record<string, any>} values @returns {Message} */
export const message = (id, values = {}) => ({ id, values });
/** Units as a message holds them. @param {Unit[]} units */
export const named = (...units) => units.map(({ kind, index }) => ({ kind, index }));
/** @param {Unit[]} units */
export const lookAt = (...units) => message("where", { place: named(...units) });
/** @param {{stars: number[], dots: number[]}} finding */
export const isFailure = ({ stars, dots }) => stars.length + dots.length === 0;

export class Position {
  /** 1 for each open cell. */
  #isOpen;
  /** By unit. A list that a move leaves alone stays the same object. @type {number[][]} */
  #open;
  /** @type {number[]} */
  #need;
  /** Open cells of a unit from which `placement` learns nothing. @type {WeakSet<number[]>} */
  exhausted = new WeakSet();

  /** @param {import("./board.js").Board} board @param {Position} [from] */
  constructor(board, from) {
    this.board = board;
    /** @type {number[]} */
    this.stars = from?.stars ?? [];
    if (from) this.exhausted = from.exhausted;
    /** @type {Uint8Array} */
    const isOpen = from ? from.#isOpen.slice() : new Uint8Array(board.through.length);
    if (!from) for (const cell of board.cells) isOpen[cell] = 1;
    this.#isOpen = isOpen;
    this.#open = from ? [...from.#open] : board.units.map((unit) => unit.cells);
    this.#need = from ? [...from.#need] : board.units.map((unit) => unit.quota);
  }

  /** @param {{stars: number[], dots: number[]}} marks */
  after({ stars, dots }) {
    const next = new Position(this.board, this);
    const marked = [...stars, ...dots].filter((cell) => this.isOpen(cell));
    next.stars = [...this.stars, ...stars];
    for (const cell of marked) next.#isOpen[cell] = 0;
    for (const star of stars) for (const unit of this.board.through[star]) next.#need[unit.number]--;
    for (const cell of marked)
      for (const { number } of this.board.through[cell])
        if (next.#open[number] === this.#open[number])
          next.#open[number] = this.#open[number].filter((each) => next.isOpen(each));
    return next;
  }

  /** @param {number} cell */
  isOpen(cell) {
    return this.#isOpen[cell] === 1;
  }

  /** @param {Unit} unit @returns {number[]} */
  open(unit) {
    return this.#open[unit.number];
  }

  /** @param {Unit} unit @returns {number} */
  need(unit) {
    return this.#need[unit.number];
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

  /** The units that still need stars and are small enough to try ways in, regions first. */
  unfinished() {
    const { units, level } = this.board;
    return units.filter((unit) => this.need(unit) > 0 && this.need(unit) <= level.stars).reverse();
  }

  /** @param {Unit[]} units */
  holdStars(...units) {
    return units.some((unit) => this.need(unit) < unit.quota);
  }

  /** @param {Unit[]} units */
  needs(...units) {
    const [count, more] = [this.allNeed(units), this.holdStars(...units)];
    return message("needs", { units: named(...units), count, more });
  }
}
