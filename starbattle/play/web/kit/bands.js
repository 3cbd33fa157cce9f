// `confinement` and `bands`: some lines counted against the regions, or lines, that they cross.

import { columnOf, rowOf } from "./cells.js";
import { conclude } from "./placement.js";
import { isFailure, lookAt, message, named } from "./position.js";
import { agreed } from "./star_placements.js";

const LARGEST_FISH = 5;

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Finding} Finding
 * @typedef {import("./starbattle.js").Message} Message
 * @typedef {import("./board.js").Unit} Unit
 * @typedef {{unit: Unit, span: number}} Crossing A unit, with a bit for each line where it has an open cell.
 */

/** Some lines of one kind, and the units that cross them. */
export class Band {
  /** @param {Position} position @param {Unit[]} lines @param {Crossing[]} crossing */
  constructor(position, lines, crossing) {
    this.position = position;
    this.lines = lines;
    this.need = position.allNeed(lines);
    this.bits = lines.reduce((bits, line) => bits | (1 << line.index), 0);
    /** @type {Unit[]} */
    this.meeting = [];
    /** @type {Unit[]} */
    this.inside = [];
    /** @type {Unit[]} */
    this.straddling = [];
    for (const { unit, span } of crossing) {
      if (!(span & this.bits)) continue;
      this.meeting.push(unit);
      (span & ~this.bits ? this.straddling : this.inside).push(unit);
    }
  }

  /** The open cells that some units have inside it, or outside. @param {Unit[]} units @param {boolean} isInside */
  cellsOf(units, isInside) {
    const lineOf = this.lines[0].kind === "row" ? rowOf : columnOf;
    const isOnSide = (/** @type {number} */ cell) => ((this.bits >> lineOf(cell)) & 1) === +isInside;
    return this.position.allOpen(units).filter(isOnSide);
  }
}

/** @param {Position} position @param {Unit[]} lines @param {Unit[]} units @returns {Crossing[]} */
function crossingOf(position, lines, units) {
  const axis = lines[0].kind === "row" ? "rows" : "columns";
  return units.map((unit) => ({ unit, span: position.state(unit)[axis] }));
}

/** Some lines, against the regions. @param {Position} position @param {Unit[]} lines */
export const bandOf = (position, lines) =>
  new Band(position, lines, crossingOf(position, lines, position.board.regions));

/** Runs of neighbouring lines, the narrowest first. @param {Position} position @param {number} narrowest @param {number} widest */
export function* bandsOf(position, narrowest, widest) {
  const { rows, columns, regions } = position.board;
  const axes = [rows, columns].map((all) => ({ all, across: crossingOf(position, all, regions) }));
  for (let width = narrowest; width <= Math.min(widest, rows.length - 1); width += 1)
    for (const { all, across } of axes)
      for (let first = 0; first + width <= all.length; first += 1)
        if (position.need(all[first]) > 0 && position.need(all[first + width - 1]) > 0)
          yield new Band(position, all.slice(first, first + width), across);
}

/** @param {Band} band @param {{stars: number[], dots: number[]}} marks @param {number[]} group @param {() => {message: Message, blocks?: number[][]}} say @returns {Finding} */
export function bandFinding({ position, lines, meeting }, marks, group, say) {
  const focus = [...position.allOpen(lines), ...group];
  const tell = () => ({ ...say(), focus, where: lookAt(...lines) });
  return { ...marks, marksOf: [...lines, ...meeting], tell };
}

/** What follows from a premise that puts `count` stars on a group. @param {Band} band @param {string} kind @param {number[]} group @param {number} count @param {(values: {needs: Message, conclusion: Message}) => Message} tell */
export function* agreement(band, kind, group, count, tell) {
  const marks = agreed(band.position, group, count);
  if (marks === null || isFailure(marks)) return;
  yield bandFinding(band, marks, group, () => {
    const { conclusion, blocks } = conclude(marks, kind, group, count);
    return { message: tell({ needs: band.position.needs(...band.lines), conclusion }), blocks };
  });
}

/** Every set of `count` more lines that still crosses few enough. @param {Position} position @param {Unit[]} chosen @param {Unit[]} others @param {number} count @param {Crossing[]} across @returns {Generator<Band>} */
function* fishOf(position, chosen, others, count, across) {
  for (const [place, line] of others.entries()) {
    const band = new Band(position, [...chosen, line], across);
    const spare = position.allNeed(band.meeting) - band.need;
    if (count === 1) yield band;
    else if (spare <= (count - 1) * line.quota)
      yield* fishOf(position, band.lines, others.slice(place + 1), count - 1, across);
  }
}

/** The open cells of `inner` lie in `outer`, and take all its stars. @param {Position} position @param {Unit[]} inner @param {Unit[]} outer @param {number[]} dots @returns {Finding} */
function pinned(position, inner, outer, dots) {
  const tell = () => ({
    message: message("pinned", {
      inner: named(...inner),
      outer: named(...outer),
      count: position.allNeed(inner),
      more: position.holdStars(...outer),
    }),
    focus: position.allOpen(inner),
    where: lookAt(...inner),
  });
  return { stars: [], dots, marksOf: inner, starsOf: outer, tell };
}

/** @param {Iterable<Band>} all @param {boolean} [isFish] */
export function* pinnedIn(all, isFish = false) {
  for (const band of all) {
    const { position, lines, need, inside, meeting, straddling } = band;
    if (straddling.length === 0) continue;
    if (!isFish && position.allNeed(inside) === need)
      yield pinned(position, inside, lines, band.cellsOf(straddling, true));
    else if (position.allNeed(meeting) === need)
      yield pinned(position, lines, meeting, band.cellsOf(straddling, false));
  }
}

/** @type {import("./position.js").Technique} */
export const confinement = (position) => pinnedIn(bandsOf(position, 1, 1));

/** With no regions, rows are set against columns, neighbours or not. @type {import("./position.js").Technique} */
export function* bands(position) {
  const { rows, columns, regions } = position.board;
  if (regions.length > 0) return yield* pinnedIn(bandsOf(position, 2, Infinity));
  for (let count = 2; count <= LARGEST_FISH; count += 1) {
    for (const lines of [rows, columns]) {
      const across = crossingOf(position, lines, lines === rows ? columns : rows);
      const unfinished = lines.filter((line) => position.need(line) > 0);
      yield* pinnedIn(fishOf(position, [], unfinished, count, across), true);
    }
  }
}
