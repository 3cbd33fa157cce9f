// The state of one puzzle in play. It knows nothing of the page.

import { VOID } from "./kit/board.js";
import { DOT, EMPTY, STAR, cellsOf, survey } from "./rules.js";
import { NO_SHADE, Sheet, changesBetween } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Move} Move
 *
 * @typedef {object} Attempt One go at the puzzle. Restarting a solved board begins another.
 * @property {number} milliseconds
 * @property {number} hints
 * @property {boolean} [isUntimed] Whether part of its time is unknown, so that it sets no best.
 *
 * @typedef {Attempt & {next?: Attempt}} Win `next` is the attempt after it, while that is undone.
 *
 * @typedef {object} History The marks follow from the moves.
 * @property {Move[]} moves
 * @property {number} played How many of the moves are made; the rest can be redone.
 * @property {boolean} everSolved
 * @property {number | null} best The shortest time in which it was solved.
 * @property {Record<number, Win>} wins By how many moves were played.
 *
 * @typedef {History & Attempt} Progress Everything that is saved.
 */

const NEW_ATTEMPT = { milliseconds: 0, hints: 0 };

/** @returns {Progress} */
export function freshProgress() {
  return { moves: [], played: 0, ...NEW_ATTEMPT, everSolved: false, best: null, wins: {} };
}

/** @param {Attempt} attempt @returns {Attempt} */
const attemptIn = ({ milliseconds, hints, isUntimed }) => ({ milliseconds, hints, isUntimed });

export class Game {
  /** @param {import("./rules.js").Puzzle} puzzle @param {Progress} progress */
  constructor(puzzle, progress) {
    this.puzzle = puzzle;
    this.progress = progress;
    this.given = cellsOf(puzzle, puzzle.given);
    this.regions = puzzle.regions.flat();
    this.sheet = new Sheet(this.regions.length, this.given);
    this.status = this.#replay();
    if (this.status.solved) this.#noteWin();
  }

  get marks() {
    return this.sheet.marks;
  }

  /** A try ends by itself when it solves the board, so the player need not press Keep. */
  get isTrying() {
    return this.sheet.beforeTry !== null && !this.status.solved;
  }

  /** @returns {import("./rules.js").Survey} */
  #replay() {
    const { moves, played } = this.progress;
    this.sheet = new Sheet(this.regions.length, this.given, moves.slice(0, played));
    this.status = survey(this.puzzle, this.marks);
    return this.status;
  }

  /** The win that the board shows. Once noted it stands, whatever is undone and redone. */
  #noteWin() {
    const { progress } = this;
    const win = (progress.wins[progress.played] ??= attemptIn(progress));
    Object.assign(progress, attemptIn(win), { everSolved: true });
    if (!win.isUntimed) progress.best = Math.min(progress.best ?? Infinity, win.milliseconds);
    return win;
  }

  /** Go on by one move. From a win, that leads into the next attempt, with its own clock. */
  #stepForward() {
    const { progress } = this;
    if (this.status.solved)
      Object.assign(progress, attemptIn(progress.wins[progress.played].next ?? NEW_ATTEMPT));
    progress.played += 1;
    if (this.#replay().solved) this.#noteWin();
  }

  /** @param {number} cell */
  #isFixed(cell) {
    return this.regions[cell] === VOID || this.given.includes(cell);
  }

  /**
   * @param {Move} move
   * @param {boolean} [extend] Whether to add to the last undo step, as a drag does.
   * @returns {boolean} Whether anything changed.
   */
  make(move, extend = false) {
    if (!move.marks?.length && !move.shades?.length && move.trying === undefined) return false;
    const { moves, played, wins } = this.progress;
    moves.length = played;
    for (const at of Object.keys(wins)) if (+at > played) delete wins[+at];
    delete wins[played]?.next;
    if (extend && played > 0) {
      for (const layer of /** @type {const} */ (["marks", "shades"]))
        if (move[layer]) (moves[played - 1][layer] ??= []).push(...move[layer]);
      this.#replay();
    } else {
      moves.push(move);
      this.#stepForward();
    }
    return true;
  }

  /**
   * The changes that give `cells` a value, leaving out voids, given stars and cells that have it.
   * @param {number[]} now Each cell's present mark, or its present shade.
   * @param {number[]} cells @param {number} value @returns {[number, number][]}
   */
  #changes(now, cells, value) {
    return cells.filter((cell) => !this.#isFixed(cell) && now[cell] !== value).map((cell) => [cell, value]);
  }

  /** @param {number[]} cells @param {number} mark @param {boolean} [extend] */
  mark(cells, mark, extend) {
    return this.make({ marks: this.#changes(this.marks, cells, mark) }, extend);
  }

  /** @param {number[]} cells @param {number} shade @param {boolean} [extend] */
  shade(cells, shade, extend) {
    return this.make({ shades: this.#changes(this.sheet.shades, cells, shade) }, extend);
  }

  /** @param {number} cell @param {number} shade */
  toggleShade(cell, shade) {
    this.shade([cell], this.sheet.shades[cell] === shade ? NO_SHADE : shade);
  }

  /** End a try, and undo the marks made during it. @returns {number | undefined} The first star tried. */
  takeBack() {
    const { beforeTry, triedStars } = this.sheet;
    if (beforeTry) this.make({ marks: changesBetween(this.marks, beforeTry), trying: false });
    return triedStars.at(0);
  }

  /** @param {number} cell */
  cycle(cell) {
    const next = { [EMPTY]: STAR, [STAR]: DOT }[this.marks[cell]] ?? EMPTY;
    this.mark([cell], next);
  }

  /** Clear the board, as a step that can be undone. */
  restart() {
    const { marks, shades, beforeTry } = this.sheet;
    this.make({
      marks: this.#changes(marks, [...marks.keys()], EMPTY),
      shades: this.#changes(shades, [...shades.keys()], NO_SHADE),
      trying: beforeTry ? false : undefined,
    });
  }

  get isBlank() {
    const { marks, shades } = this.sheet;
    return marks.every((mark, cell) => (mark === EMPTY && !shades[cell]) || this.#isFixed(cell));
  }

  get canUndo() {
    return this.progress.played > 0;
  }

  get canRedo() {
    return this.progress.played < this.progress.moves.length;
  }

  undo() {
    if (!this.canUndo) return;
    const [{ progress }, left] = [this, attemptIn(this.progress)];
    progress.played -= 1;
    if (!this.#replay().solved) return;
    // A save from before wins were noted has lost this attempt's time.
    progress.wins[progress.played] ??= { ...left, isUntimed: true };
    this.#noteWin().next = left;
  }

  redo() {
    if (this.canRedo) this.#stepForward();
  }

  /** @param {import("./rules.js").Survey} before @returns {number[]} The cells of units finished since. */
  newlyFinished(before) {
    return this.status.finished.filter((_, unit) => before.finished[unit].length === 0).flat();
  }
}
