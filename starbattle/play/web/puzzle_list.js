// The page's puzzles: which is open, which comes next, and the list of them all.

import { dialogOf } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { Game } from "./game.js";
import { upTo } from "./kit/cells.js";
import { puzzleName, say } from "./language.js";
import { collectionKey, loadProgress, read, write } from "./saves.js";
import { clockTime } from "./timer.js";

export class PuzzleList {
  index = 0;
  /** The number in the address, if the page has no such puzzle. @type {string | null} */
  missing = null;

  /** @param {{puzzles: import("./rules.js").Puzzle[], byLevel: boolean}} data */
  constructor({ puzzles, byLevel }) {
    this.puzzles = puzzles;
    /** An owner's file is one course, and has no levels to choose from. */
    this.levels = byLevel ? [...new Set(puzzles.map((puzzle) => puzzle.difficulty))] : [];
    this.key = collectionKey(puzzles.map((puzzle) => puzzle.id));
    this.followAddress();
  }

  get puzzle() {
    return this.puzzles[this.index];
  }

  /** An address that opens this puzzle. */
  get link() {
    return new URL(`#${this.index + 1}`, location.href).href;
  }

  /** Which level was last open, and which of its puzzles in each. Any tab may have changed it. @returns {{level: number, puzzles: number[]}} */
  get #place() {
    const { level, puzzles } = read(this.key);
    return Array.isArray(puzzles) ? { level, puzzles } : { level: 0, puzzles: [] };
  }

  /** Go to the puzzle that the address names; or else to the last one opened in this tab; or else in any tab. */
  followAddress() {
    const number = /^#([0-9]+)$/.exec(location.hash)?.[1] ?? null;
    const [linked, own] = [Number(number) - 1, history.state?.[this.key]];
    this.missing = this.puzzles[linked] ? null : number;
    this.index = [linked, own].find((n) => this.puzzles[n]) ?? this.currentIn(this.#place.level);
    if (this.index === linked && linked !== own) this.#savePlace();
    history.replaceState({ [this.key]: this.index }, "");
  }

  #savePlace() {
    const { puzzles } = this.#place;
    puzzles[this.level] = this.course(this.level).indexOf(this.index);
    write(this.key, { level: this.level, puzzles });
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
    return course[this.#place.puzzles[level]] ?? course[0] ?? 0;
  }

  /** The address gets no puzzle number, so that a bookmark opens the puzzle last played. @param {number} index */
  moveTo(index) {
    [this.index, this.missing] = [index, null];
    this.#savePlace();
    history.replaceState({ [this.key]: index }, "", location.href.split("#")[0]);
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
    dialogOf("list").showModal();
    entries[this.index].querySelector("button")?.focus();
  }
}
