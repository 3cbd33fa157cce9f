// Turns the next useful deduction into presses of the hint button.

import { nextDeduction } from "./planning.js";
import { Position } from "./position.js";
import { DOT, EMPTY, STAR, cellName } from "./rules.js";

/**
 * @typedef {object} Stage One press of the hint button.
 * @property {string} text
 * @property {string} next What the button says now.
 * @property {number[]} focus
 * @property {number[]} [targets] The cells that the move is about.
 * @property {number[][]} [blocks]
 * @property {import("./deductions.js").Deduction[]} [links] As much of a chain as is shown.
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

/** @param {import("./game.js").Game} game @returns {import("./deductions.js").Deduction} */
function givenStar({ puzzle, marks }) {
  const stars = puzzle.solution.filter((cell) => marks[cell] !== STAR).slice(0, 1);
  const where = cellName(puzzle.size, stars[0]);
  const text = `No technique finds a way forward here. The solution has a star at ${where}.`;
  return { stars, dots: [], where, text, units: [], focus: stars };
}

/** @param {import("./game.js").Game} game @returns {Hint} */
export function nextHint(game) {
  const mistake = mistakeHint(game);
  if (mistake) return mistake;
  const found = nextDeduction(new Position(game.puzzle, game.shownMarks(true))) ?? givenStar(game);
  const { stars, dots, where, text, focus, blocks, links = [] } = found;
  const cells = [...stars, ...dots];
  /** @type {Stage[]} */
  const stages = [{ text: `Look at ${where}.`, next: "Why?", focus }];
  links.forEach((link, n) => {
    const isLast = n === links.length - 1;
    const targets = [...link.stars, ...link.dots, ...(isLast ? cells : [])];
    stages.push({
      text: isLast ? text : "",
      next: isLast ? "Do it" : "Then?",
      focus: link.focus,
      targets,
      links: links.slice(0, n + 1),
    });
  });
  if (links.length === 0) stages.push({ text, next: "Do it", focus, targets: cells, blocks });
  return { stages, cells, mark: stars.length > 0 ? STAR : DOT };
}
