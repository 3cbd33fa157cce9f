// Hints are the ladder's own steps, embedded in the page. Nothing here solves anything.

import { DOT, EMPTY, STAR, cellName } from "./rules.js";

/**
 * @typedef {object} Stage One press of the hint button.
 * @property {string} text
 * @property {string} next What the button says now.
 * @property {number[]} focus
 * @property {number[]} [targets] The cells that the move is about.
 * @property {string} [blocks]
 * @property {number[]} [ghostStars]
 * @property {number[]} [ghostDots]
 * @property {boolean} [isMistake]
 *
 * @typedef {{stages: Stage[], cells: number[], mark: number}} Hint The stages, then the move.
 */

/** @param {import("./game.js").Game} game @returns {Hint | null} */
function mistakeHint({ puzzle, marks, status }) {
  const isWrong = (/** @type {number} */ cell) =>
    marks[cell] === (puzzle.solution.includes(cell) ? DOT : STAR);
  const cell = [...status.conflicts, ...marks.keys()].find(isWrong);
  if (cell === undefined) return null;
  const name = cellName(puzzle.size, cell);
  const text =
    marks[cell] === STAR
      ? `The star at ${name} is a mistake: the puzzle cannot be finished with it.`
      : `The dot at ${name} is a mistake: that cell cannot be ruled out.`;
  const stage = { text, next: "Remove", focus: [cell], targets: [cell], isMistake: true };
  return { stages: [stage], cells: [cell], mark: EMPTY };
}

/** @param {import("./game.js").Game} game @param {boolean} autoDot @returns {Hint | null} */
export function nextHint(game, autoDot) {
  const mistake = mistakeHint(game);
  if (mistake) return mistake;
  const marks = game.shownMarks(autoDot);
  for (const { where, why, focus, stars, dots, ...drawn } of game.puzzle.steps) {
    const cells = [...stars, ...dots].filter((cell) => marks[cell] === EMPTY);
    if (cells.length > 0) {
      const stages = [
        { text: `Look at ${where}.`, next: "Why?", focus },
        { text: why, next: "Do it", focus, targets: cells, ...drawn },
      ];
      return { stages, cells, mark: stars.length > 0 ? STAR : DOT };
    }
  }
  return null;
}
