// One puzzle in one tab: its game, its clock, and when they are saved.

import { Game } from "./game.js";
import { loadProgress, read, write } from "./saves.js";
import { Timer } from "./timer.js";

export class OpenPuzzle {
  timer = new Timer();
  /** The save as this tab last saw it. */
  #seen = "";
  /** Whether the latest change was made here. A tab that changed nothing writes nothing. */
  #isOurs = false;

  /** @param {import("./rules.js").Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.game = this.#load();
  }

  #load() {
    this.#seen = JSON.stringify(read(this.puzzle.id));
    this.#isOurs = false;
    const game = new Game(this.puzzle, loadProgress(this.puzzle));
    this.timer.set(false, game.progress.milliseconds);
    if (game.status.solved) game.noteWin(game.progress.milliseconds);
    return game;
  }

  /** Take up what another tab has saved. True if there was anything. */
  catchUp() {
    const isBehind = JSON.stringify(read(this.puzzle.id)) !== this.#seen;
    if (isBehind) this.game = this.#load();
    return isBehind;
  }

  /** @template T @param {(game: Game) => T} act */
  change(act) {
    const { game, timer } = this;
    const [before, wasSolved] = [JSON.stringify(game.progress), game.status.solved];
    const result = act(game);
    if (JSON.stringify(game.progress) === before) return result;
    if (game.status.solved) {
      timer.set(false, game.noteWin(Math.round(timer.milliseconds)).milliseconds);
    } else if (wasSolved && game.isBlank) {
      timer.set(false, 0);
      game.progress.hints = 0;
    }
    this.#isOurs = true;
    this.save();
    return result;
  }

  save() {
    if (!this.#isOurs || JSON.stringify(read(this.puzzle.id)) !== this.#seen) return;
    this.game.progress.milliseconds = Math.round(this.timer.milliseconds);
    write(this.puzzle.id, this.game.progress);
    this.#seen = JSON.stringify(read(this.puzzle.id));
  }
}
