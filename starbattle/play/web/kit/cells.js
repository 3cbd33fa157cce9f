// A cell is one number, so that the order of numbers is reading order.

const COLUMN_BITS = 5;
export const ROW = 1 << COLUMN_BITS;

/** @typedef {import("./starbattle.js").Cell} Pair */

/** @param {number} cell */
export const rowOf = (cell) => cell >> COLUMN_BITS;
/** @param {number} cell */
export const columnOf = (cell) => cell & (ROW - 1);
/** @param {Pair} pair */
export const cellAt = ([row, column]) => row * ROW + column;
/** @param {number} first @param {number} second */
export const ascending = (first, second) => first - second;
/** @param {number} count */
export const upTo = (count) => [...Array(count).keys()];

/** @param {Iterable<number>} cells @returns {Pair[]} In reading order, each once. */
export function pairsOf(cells) {
  return [...new Set(cells)].sort(ascending).map((cell) => [rowOf(cell), columnOf(cell)]);
}

/** Whether two cells touch, or are one. No board is as wide as ROW. @param {number} first @param {number} second */
export function areNear(first, second) {
  const gap = Math.abs(first - second);
  return gap <= 1 || Math.abs(gap - ROW) <= 1;
}

const AROUND = [-ROW - 1, -ROW, -ROW + 1, -1, 1, ROW - 1, ROW, ROW + 1];

/** @param {number} cell @returns {number[]} The eight round it, even off the board. */
export const around = (cell) => AROUND.map((step) => cell + step);
