// The page's puzzles: which is open, which comes next, and the list of them all.

import { byId, element } from "./dom.js";
import { Game } from "./game.js";
import { upTo } from "./kit/cells.js";
import { puzzleName, say } from "./language.js";
import { collectionKey, loadProgress, read, write } from "./saves.js";
import { clockTime } from "./timer.js";

export class PuzzleList {
  /** @param {{puzzles: import("./rules.js").Puzzle[], byLevel: boolean}} data */
  constructor({ puzzles, byLevel }) {
    this.puzzles = puzzles;
    /** An owner's file is one course, and has no levels to choose from. */
    this.levels = byLevel ? [...new Set(puzzles.map((puzzle) => puzzle.difficulty))] : [];
    this.key = collectionKey(puzzles.map((puzzle) => puzzle.id));
    /** Which level is open, and which of its puzzles is current in each. */
    this.place = { level: 0, puzzles: [0] };
    const saved = read(this.key);
    if (Array.isArray(saved.puzzles)) this.place = { level: saved.level, puzzles: saved.puzzles };
    this.index = this.currentIn(this.place.level);
  }

  /** Go to the puzzle that the address names, which is how each tab keeps its own place. False if there is none such. */
  followLink() {
    const index = Number(location.hash.slice(1)) - 1;
    if (this.puzzles[index] && index !== this.index) this.moveTo(index);
    return index === this.index || !/^#[0-9]+$/.test(location.hash);
  }

  /** @param {number} level */
  course(level) {
    const all = upTo(this.puzzles.length);
    return this.levels.length > 0
      ? all.filter((n) => this.puzzles[n].difficulty === this.levels[level])
      : all;
  }

  get level() {
    return Math.max(this.levels.indexOf(this.puzzles[this.index].difficulty), 0);
  }

  /** @param {number} level */
  currentIn(level) {
    const course = this.course(level);
    return course[this.place.puzzles[level]] ?? course[0] ?? 0;
  }

  /** @param {number} index */
  moveTo(index) {
    this.index = index;
    this.place.level = this.level;
    this.place.puzzles[this.level] = this.course(this.level).indexOf(index);
    write(this.key, this.place);
  }

  nextUnsolved() {
    const course = this.course(this.level);
    const others = [
      ...course.filter((n) => n > this.index),
      ...course.filter((n) => n < this.index),
    ];
    return others.find((n) => !loadProgress(this.puzzles[n]).everSolved);
  }

  /** @param {(index: number) => void} choose */
  showList(choose) {
    const entries = this.puzzles.map((puzzle, index) => {
      const progress = loadProgress(puzzle);
      const { everSolved, best, played } = progress;
      const isBegun = !everSolved && played > 0 && !new Game(puzzle, progress).isBlank;
      const state = everSolved ? "solved" : isBegun ? "begun" : "new";
      const button = element(
        "button",
        { type: "button", class: state, "aria-current": `${index === this.index}` },
        element("strong", {}, `${index + 1}. ${puzzleName(puzzle)}`),
        element(
          "span",
          {},
          `${puzzle.size}×${puzzle.size} · ${say("state", { state })}${best === null ? "" : ` · ${clockTime(best)}`}`,
        ),
      );
      button.addEventListener("click", () => choose(index));
      return element("li", {}, button);
    });
    byId("entries").replaceChildren(...entries);
    /** @type {HTMLDialogElement} */ (byId("list")).showModal();
    entries[this.index].querySelector("button")?.focus();
  }
}
