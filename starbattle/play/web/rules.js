// The rules of the puzzle, as pure functions. Cells are numbered row by row from 0.

/**
 * @typedef {object} Sum The terms of a `sums` step, each with how often it counts.
 * @property {[unit: number, times: number][]} units
 * @property {[cells: number[], times: number][]} blocks
 *
 * @typedef {object} Puzzle
 * @property {string} id The board in the line format.
 * @property {number} size
 * @property {number} stars
 * @property {string} rule
 * @property {number[]} regions
 * @property {string[]} colours
 * @property {string} walls SVG path data, measured in cells.
 * @property {number[]} lettered The cells that show a region's letter during a hint.
 * @property {number[]} split Those that always do, because their region is split.
 * @property {number[]} solution
 * @property {string} level
 * @property {string} label The owner's name for it, if any.
 * @property {number[]} refuted The cells where the ladder supposed a star, in its order.
 * @property {Sum[]} sums
 */

export const EMPTY = 0;
export const STAR = 1;
export const DOT = 2;
export const VOID = -1;

/** @param {Puzzle} puzzle @returns {number[][]} The cells of each row, column and region. */
export function unitsOf({ size, regions }) {
  /** @type {number[][]} */
  const units = Array.from({ length: 3 * size }, () => []);
  regions.forEach((region, cell) => {
    if (region === VOID) return;
    for (const unit of [Math.floor(cell / size), size + (cell % size), 2 * size + region]) {
      units[unit].push(cell);
    }
  });
  return units;
}

/** @param {number} size @param {number} cell @returns {number[]} The cells that touch it. */
export function around(size, cell) {
  const [row, column] = [Math.floor(cell / size), cell % size];
  const onBoard = (/** @type {number} */ line) => line >= 0 && line < size;
  const columns = [column - 1, column, column + 1].filter(onBoard);
  return [row - 1, row, row + 1]
    .filter(onBoard)
    .flatMap((near) => columns.map((other) => near * size + other))
    .filter((other) => other !== cell);
}

/**
 * @typedef {object} Survey
 * @property {Set<number>} conflicts Stars that break a rule.
 * @property {Set<number>} ruledOut Cells beside a star, or in a unit that has its stars.
 * @property {number[]} counts The stars in each unit.
 * @property {boolean} solved
 */

/** @param {Puzzle} puzzle @param {number[][]} units @param {number[]} marks @returns {Survey} */
export function survey(puzzle, units, marks) {
  const isStar = (/** @type {number} */ cell) => marks[cell] === STAR;
  const beside = [...marks.keys()].filter(isStar).flatMap((cell) => around(puzzle.size, cell));
  const counts = units.map((cells) => cells.filter(isStar).length);
  const crowded = units.filter((_, unit) => counts[unit] > puzzle.stars).flat();
  const full = units.filter((_, unit) => counts[unit] >= puzzle.stars).flat();
  const conflicts = new Set([...beside, ...crowded].filter(isStar));
  return {
    conflicts,
    ruledOut: new Set([...beside, ...full].filter((cell) => puzzle.regions[cell] !== VOID)),
    counts,
    solved: conflicts.size === 0 && counts.every((count) => count === puzzle.stars),
  };
}

/** @param {number} size @param {number} cell */
export function cellName(size, cell) {
  return `r${Math.floor(cell / size) + 1}c${(cell % size) + 1}`;
}

/** @param {number} region */
export function regionLetter(region) {
  return "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234"[region];
}
