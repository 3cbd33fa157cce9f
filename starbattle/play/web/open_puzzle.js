// One puzzle in one tab: its game, its clock, and when they are saved.

import { Game } from "./game.js";
import { loadProgress, readProgress, saveProgress } from "./saves.js";
import { Timer } from "./timer.js";

const LEAST_TIME_SAVED = 1000;

export class OpenPuzzle {
  timer = new Timer();
  /** The save as this tab last saw it. A tab that is behind must not write. */
  #seen = "";

  /** @param {import("./rules.js").Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.game = this.#load();
  }

  get #stored() {
    return JSON.stringify(readProgress(this.puzzle));
  }

  #load() {
    this.#seen = this.#stored;
    const game = new Game(this.puzzle, loadProgress(this.puzzle));
    this.timer.set(this.timer.isRunning, game.progress.milliseconds);
    return game;
  }

  /** Take up what another tab has saved. True if that changed the marks. */
  catchUp() {
    const before = this.game.marks.join();
    if (this.#stored !== this.#seen) this.game = this.#load();
    return this.game.marks.join() !== before;
  }

  /** The game may set the clock, as a win or a restart does. @template T @param {(game: Game) => T} act */
  change(act) {
    const { progress } = this.game;
    if (!this.game.status.solved) progress.milliseconds = Math.round(this.timer.milliseconds);
    const result = act(this.game);
    this.timer.set(this.timer.isRunning, progress.milliseconds);
    saveProgress(this.puzzle, progress);
    this.#seen = this.#stored;
    return result;
  }

  saveTime() {
    const unsaved = this.timer.milliseconds - this.game.progress.milliseconds;
    const isWorthIt = unsaved >= (this.game.canUndo ? 1 : LEAST_TIME_SAVED);
    if (isWorthIt && this.#stored === this.#seen) this.change(() => {});
  }
}
