// A position as the hints see it: the marks, with every dot that the stars imply.

import { DOT, EMPTY, STAR, VOID, around, regionLetter, unitsOf } from "./rules.js";

export class Position {
  /** @param {import("./rules.js").Puzzle} puzzle @param {number[]} marks @param {number[][]} [units] */
  constructor(puzzle, marks, units = unitsOf(puzzle)) {
    this.puzzle = puzzle;
    this.size = puzzle.size;
    this.units = units;
    this.marks = marks.map((mark, cell) => (puzzle.regions[cell] === VOID ? DOT : mark));
  }

  copy() {
    return new Position(this.puzzle, this.marks, this.units);
  }

  /** @param {number} cell @returns {number[]} Its row, column and region. */
  unitsThrough(cell) {
    const { size } = this;
    return [Math.floor(cell / size), size + (cell % size), 2 * size + this.puzzle.regions[cell]];
  }

  /** @param {...number} units */
  open(...units) {
    return units.flatMap((unit) => this.units[unit].filter((cell) => this.marks[cell] === EMPTY));
  }

  /** @param {...number} units */
  need(...units) {
    let need = this.puzzle.stars * units.length;
    for (const unit of units)
      for (const cell of this.units[unit]) need -= +(this.marks[cell] === STAR);
    return need;
  }

  /** @param {number} cell @returns {number[]} The open cells that a star there would rule out. */
  shadow(cell) {
    const filled = this.unitsThrough(cell).filter((unit) => this.need(unit) === 1);
    const cells = new Set([...around(this.size, cell), ...this.open(...filled)]);
    return [...cells].filter((other) => other !== cell && this.marks[other] === EMPTY);
  }

  /** @param {{stars: number[], dots: number[]}} move @returns {number[]} Every cell that it marks. */
  play({ stars, dots }) {
    const marked = [...stars, ...dots];
    for (const cell of dots) this.marks[cell] = DOT;
    for (const cell of stars.filter((star) => this.marks[star] === EMPTY)) {
      const shadow = this.shadow(cell);
      this.marks[cell] = STAR;
      for (const other of shadow) this.marks[other] = DOT;
      marked.push(...shadow);
    }
    return marked;
  }

  /** @param {...number} units All of one kind: "row 3", "rows 3 to 6", "regions A and D". */
  name(...units) {
    const kind = ["row", "column", "region"][Math.floor(units[0] / this.size)];
    const numbers = units.map((unit) => unit % this.size).sort((a, b) => a - b);
    const labels = numbers.map((n) => (kind === "region" ? regionLetter(n) : `${n + 1}`));
    const isRun = kind !== "region" && numbers[units.length - 1] - numbers[0] === units.length - 1;
    const list = isRun && units.length > 2 ? `${labels[0]} to ${labels.at(-1)}` : listed(labels);
    return `${kind}${units.length > 1 ? "s" : ""} ${list}`;
  }

  /** @param {...number} units */
  needs(...units) {
    const need = this.need(...units);
    const noun = need < this.puzzle.stars * units.length ? "more star" : "star";
    return `${this.name(...units)} ${units.length > 1 ? "need" : "needs"} ${counted(need, noun)}`;
  }
}

/** @param {string[]} words */
export function listed(words) {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} and ${words.at(-1)}` : words[0];
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
