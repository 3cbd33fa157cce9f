// A puzzle as the game holds it. Its cells are numbered row by row from 0, as in saves.

import { boardOf } from "./kit/board.js";
import { pairsOf } from "./kit/cells.js";
import { conflicts, isSolved } from "./kit/index.js";

/**
 * @typedef {import("./kit/starbattle.js").Cell} Pair
 *
 * @typedef {object} Display
 * @property {string} id The board in the line format.
 * @property {string} difficulty
 * @property {string} label The owner's name for it, if any.
 * @property {import("./kit/starbattle.js").Message} rule
 * @property {string[]} colours
 * @property {string} walls SVG path data, measured in cells.
 * @property {Pair[]} lettered The cells that show a region's letter during a hint.
 * @property {Pair[]} split Those that always do, because their region is split.
 *
 * @typedef {import("./kit/starbattle.js").Level & Display} Puzzle
 */

export const EMPTY = 0;
export const STAR = 1;
export const DOT = 2;

/** @param {Puzzle} puzzle @param {readonly Pair[]} [pairs] */
export function cellsOf({ size }, pairs = []) {
  return pairs.map(([row, column]) => row * size + column);
}

/** @param {Puzzle} puzzle @param {number[]} marks @param {number} mark @returns {Pair[]} */
export function markedWith({ size }, marks, mark) {
  const cells = [...marks.keys()].filter((cell) => marks[cell] === mark);
  return cells.map((cell) => [Math.floor(cell / size), cell % size]);
}

/**
 * @typedef {object} Survey
 * @property {number[]} conflicts Stars that break a rule.
 * @property {Set<number>} ruledOut Cells beside a star, or in a unit that has its stars.
 * @property {number[][]} finished By unit: its cells if it has its stars and none breaks a rule.
 * @property {boolean} solved
 */

/** @param {Puzzle} puzzle @param {number[]} marks @returns {Survey} */
export function survey(puzzle, marks) {
  const [board, stars] = [boardOf(puzzle), markedWith(puzzle, marks, STAR)];
  const numbered = (/** @type {number[]} */ cells) => cellsOf(puzzle, pairsOf(cells));
  const broken = cellsOf(puzzle, conflicts(puzzle, stars));
  const full = board.units.map((unit) => {
    const cells = numbered(unit.cells);
    return cells.filter((cell) => marks[cell] === STAR).length >= unit.quota ? cells : [];
  });
  return {
    conflicts: broken,
    ruledOut: new Set(numbered(board.ruledOut(board.withGiven(stars)))),
    finished: full.map((cells) => (cells.some((cell) => broken.includes(cell)) ? [] : cells)),
    solved: isSolved(puzzle, stars),
  };
}
