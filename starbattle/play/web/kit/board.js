// A level's rows, columns and regions, and the rules that they set.

import { areNear, around, cellAt, columnOf, rowOf, upTo } from "./cells.js";

export const VOID = -1;
export const FREE = -2;

/**
 * @typedef {object} Unit
 * @property {"row" | "column" | "region" | "free"} kind
 * @property {number} index Among its kind.
 * @property {number} number Among all units.
 * @property {number} quota The stars that it takes.
 * @property {number[]} cells
 */

export class Board {
  /** @type {Unit[]} */
  units = [];
  /** The units through each cell that is not void. @type {Unit[][]} */
  through = [];

  /** @param {import("./starbattle.js").Level} level */
  constructor(level) {
    const { size, stars, regions } = level;
    const regionOf = (/** @type {number} */ cell) => regions[rowOf(cell)][columnOf(cell)];
    const drawn = Math.max(VOID, ...regions.flat()) + 1;
    this.level = level;
    this.cells = upTo(size)
      .flatMap((row) => upTo(size).map((column) => cellAt([row, column])))
      .filter((cell) => regionOf(cell) !== VOID);
    this.given = (level.given ?? []).map(cellAt);
    this.rows = upTo(size).map((n) => this.#addUnit("row", n, stars, rowOf));
    this.columns = upTo(size).map((n) => this.#addUnit("column", n, stars, columnOf));
    this.regions = upTo(drawn).map((n) => this.#addUnit("region", n, stars, regionOf));
    if (drawn > 0 && regions.flat().includes(FREE)) {
      const areaOf = (/** @type {number} */ cell) => regionOf(cell) - FREE;
      this.regions.push(this.#addUnit("free", 0, (size - drawn) * stars, areaOf));
    }
  }

  /** @param {Unit["kind"]} kind @param {number} index @param {number} quota @param {(cell: number) => number} indexOf */
  #addUnit(kind, index, quota, indexOf) {
    const cells = this.cells.filter((cell) => indexOf(cell) === index);
    const unit = { kind, index, number: this.units.length, quota, cells };
    this.units.push(unit);
    for (const cell of cells) (this.through[cell] ??= []).push(unit);
    return unit;
  }

  /** @param {readonly import("./cells.js").Pair[]} pairs A player's. */
  checkedCells(pairs) {
    const { size } = this.level;
    const isLine = (/** @type {number} */ n) => Number.isInteger(n) && n >= 0 && n < size;
    return Array.from(pairs, (pair) => {
      if (Array.isArray(pair) && pair.length === 2 && pair.every(isLine)) return cellAt(pair);
      throw new RangeError(
        `${JSON.stringify(pair)} is not a cell: give [row, column], each from 0 to ${size - 1}`,
      );
    });
  }

  /** @param {readonly import("./cells.js").Pair[]} pairs @returns {number[]} Those stars, and the given. */
  withGiven(pairs) {
    return [...new Set([...this.checkedCells(pairs), ...this.given])];
  }

  /** The cells without a star that touch one, or lie in a unit that has all its stars. @param {number[]} stars */
  ruledOut(stars) {
    const full = this.units.filter(
      (unit) => stars.filter((star) => this.through[star]?.includes(unit)).length >= unit.quota,
    );
    const cells = new Set([...stars.flatMap(around), ...full.flatMap((unit) => unit.cells)]);
    return [...cells].filter((cell) => this.through[cell] && !stars.includes(cell));
  }

  /** Each broken rule, with the stars that break it. @param {number[]} stars @returns {Generator<{rule: string, cells: number[], unit?: Unit}>} */
  *faults(stars) {
    for (const star of stars) if (!this.through[star]) yield { rule: "void", cells: [star] };
    for (const star of stars)
      for (const other of stars)
        if (star < other && areNear(star, other)) yield { rule: "touching", cells: [star, other] };
    for (const unit of this.units) {
      const cells = stars.filter((star) => this.through[star]?.includes(unit));
      if (cells.length > unit.quota) yield { rule: "overfull", cells, unit };
    }
  }
}

/** @type {WeakMap<import("./starbattle.js").Level, Board>} */
const BOARDS = new WeakMap();

/**
 * The board of a level, which may lack its solution: only hints read that, and `hint` checks for it.
 * @param {import("./starbattle.js").PlayerLevel} given
 */
export function boardOf(given) {
  const level = /** @type {import("./starbattle.js").Level} */ (given);
  if (!Array.isArray(level?.regions))
    throw new TypeError("a level is one entry of `puzzles`, in the file that --format json writes");
  const board = BOARDS.get(level) ?? new Board(level);
  BOARDS.set(level, board);
  return board;
}
