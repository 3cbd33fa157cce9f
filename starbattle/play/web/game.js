// The state of one puzzle in play. It knows nothing of the page.

import { DOT, EMPTY, STAR, VOID, survey, unitsOf } from "./rules.js";

/**
 * @typedef {[cell: number, mark: number][]} Move What one undo step changed.
 *
 * @typedef {object} Progress Everything that is saved. The marks follow from the moves.
 * @property {Move[]} moves
 * @property {number} played How many of the moves are made; the rest can be redone.
 * @property {number} milliseconds
 * @property {boolean} everSolved
 * @property {number | null} best The shortest time in which it was solved.
 * @property {number} hints
 * @property {Record<number, Win>} wins By how many moves were played.
 *
 * @typedef {{milliseconds: number, hints: number}} Win
 */

/** @returns {Progress} */
export function freshProgress() {
  return {
    moves: [],
    played: 0,
    milliseconds: 0,
    everSolved: false,
    best: null,
    hints: 0,
    wins: {},
  };
}

export class Game {
  /** @param {import("./rules.js").Puzzle} puzzle @param {Progress} progress */
  constructor(puzzle, progress) {
    this.puzzle = puzzle;
    this.progress = progress;
    this.units = unitsOf(puzzle);
    this.marks = puzzle.regions.map(() => EMPTY);
    this.status = this.#replay();
  }

  /** @returns {import("./rules.js").Survey} */
  #replay() {
    const { moves, played } = this.progress;
    this.marks.fill(EMPTY);
    for (const [cell, mark] of moves.slice(0, played).flat()) this.marks[cell] = mark;
    this.status = survey(this.puzzle, this.units, this.marks);
    this.progress.everSolved ||= this.status.solved;
    return this.status;
  }

  /**
   * @param {number[]} cells
   * @param {number} mark
   * @param {boolean} [extend] Whether to add to the last undo step, as a drag does.
   * @returns {boolean} Whether anything changed.
   */
  mark(cells, mark, extend = false) {
    /** @type {Move} */
    const move = cells
      .filter((cell) => this.puzzle.regions[cell] !== VOID && this.marks[cell] !== mark)
      .map((cell) => [cell, mark]);
    if (move.length === 0) return false;
    const { moves, played } = this.progress;
    moves.length = played;
    for (const at of Object.keys(this.progress.wins))
      if (+at > played) delete this.progress.wins[+at];
    if (extend && played > 0) moves[played - 1].push(...move);
    else this.progress.played = moves.push(move);
    this.#replay();
    return true;
  }

  /** @param {number} cell */
  cycle(cell) {
    const next = { [EMPTY]: STAR, [STAR]: DOT }[this.marks[cell]] ?? EMPTY;
    this.mark([cell], next);
  }

  /** Clear the board, as a step that can be undone. */
  restart() {
    this.mark([...this.marks.keys()], EMPTY);
  }

  /** The win that the board shows. Once noted it stands, whatever is undone and redone. @param {number} milliseconds */
  noteWin(milliseconds) {
    const { progress } = this;
    const win = (progress.wins[progress.played] ??= { milliseconds, hints: progress.hints });
    progress.best = Math.min(progress.best ?? Infinity, win.milliseconds);
    progress.hints = win.hints;
    return win;
  }

  get isBlank() {
    return this.marks.every((mark) => mark === EMPTY);
  }

  get canUndo() {
    return this.progress.played > 0;
  }

  get canRedo() {
    return this.progress.played < this.progress.moves.length;
  }

  undo() {
    if (this.canUndo) this.progress.played -= 1;
    this.#replay();
  }

  redo() {
    if (this.canRedo) this.progress.played += 1;
    this.#replay();
  }

  /** @param {boolean} autoDot @returns {number[]} The marks as the player sees them. */
  shownMarks(autoDot) {
    const isAuto = (/** @type {number} */ cell) => autoDot && this.status.ruledOut.has(cell);
    return this.marks.map((mark, cell) => (mark === EMPTY && isAuto(cell) ? DOT : mark));
  }

  /** @param {number[]} countsBefore @returns {number[]} The cells of units that just filled. */
  newlyFilled(countsBefore) {
    const { stars } = this.puzzle;
    const { counts, conflicts } = this.status;
    const isLegal = conflicts.size === 0;
    return this.units
      .filter((_, unit) => counts[unit] === stars && countsBefore[unit] < stars && isLegal)
      .flat();
  }
}
