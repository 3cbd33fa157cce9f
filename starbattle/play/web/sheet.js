// What the player has put on a board, which follows from a list of moves.

import { EMPTY, STAR } from "./rules.js";

/**
 * @typedef {object} Move What one undo step changed.
 * @property {[cell: number, mark: number][]} [marks]
 * @property {[cell: number, shade: number][]} [shades]
 * @property {boolean} [trying] True begins a try and false ends one, after this move's marks are made.
 */

export const NO_SHADE = 0;
export const SHADES = [1, 2, 3];

/** The changes that turn one list of the cells' marks, or of their shades, into another. @param {number[]} from @param {number[]} to @returns {[number, number][]} */
export function changesBetween(from, to) {
  return [...to.entries()].filter(([cell, value]) => from[cell] !== value);
}

export class Sheet {
  /** The marks as they were when the try in progress began. @type {number[] | null} */
  beforeTry = null;
  /** The stars placed during the try in progress, oldest first. @type {number[]} */
  triedStars = [];

  /** @param {number} cellCount @param {number[]} given @param {Move[]} [moves] */
  constructor(cellCount, given, moves = []) {
    this.given = given;
    /** @type {number[]} */
    this.marks = Array.from({ length: cellCount }, (_, cell) => (given.includes(cell) ? STAR : EMPTY));
    this.shades = this.marks.map(() => NO_SHADE);
    for (const move of moves) this.apply(move);
  }

  /** @param {Move} move */
  apply({ marks = [], shades = [], trying }) {
    for (const [cell, mark] of marks) {
      if (this.given.includes(cell)) continue;
      this.marks[cell] = mark;
      this.triedStars = this.triedStars.filter((star) => star !== cell);
      if (mark === STAR && this.isTried(cell)) this.triedStars.push(cell);
    }
    for (const [cell, shade] of shades) this.shades[cell] = shade;
    if (trying === undefined) return;
    this.beforeTry = trying ? [...this.marks] : null;
    this.triedStars = [];
  }

  /** @param {number} cell */
  isTried(cell) {
    return this.beforeTry !== null && this.beforeTry[cell] !== this.marks[cell];
  }
}
