// Finds the way back to just before a mistake.

import { DOT, STAR, cellsOf } from "./rules.js";
import { Sheet, changesBetween } from "./sheet.js";

/** How many moves were played when the board last had no wrong mark. @param {import("./game.js").Game} game */
function lastSoundCount({ puzzle, given, marks, progress: { moves, played } }) {
  const solution = new Set(cellsOf(puzzle, puzzle.solution));
  const sheet = new Sheet(marks.length, given);
  let count = 0;
  moves.slice(0, played).forEach((move, n) => {
    sheet.apply(move);
    if (sheet.marks.every((mark, cell) => mark !== (solution.has(cell) ? DOT : STAR))) count = n + 1;
  });
  // The first of two taps for a dot makes a star. If the wrong mark was made so, the player never
  // meant that star, and it is taken back too.
  const onlyCell = (/** @type {number} */ n) =>
    moves[n]?.marks?.length === 1 ? moves[n].marks[0][0] : NaN;
  return onlyCell(count - 1) === onlyCell(count) ? count - 1 : count;
}

/** The move that restores the board as it was before its mistakes. @param {import("./game.js").Game} game @returns {import("./sheet.js").Move} */
export function moveBeforeMistake(game) {
  const { moves, played } = game.progress;
  const count = lastSoundCount(game);
  const then = new Sheet(game.marks.length, game.given, moves.slice(0, count));
  const isSameTry = moves.slice(count, played).every(({ trying }) => trying === undefined);
  return {
    marks: changesBetween(game.marks, then.marks),
    shades: changesBetween(game.sheet.shades, then.shades),
    trying: isSameTry ? undefined : false,
  };
}
