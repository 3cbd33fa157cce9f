// `sums`: a level's steps carry the terms, which are counted again in the position as it is.

import { cellAt, pairsOf } from "./cells.js";
import { message } from "./position.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./starbattle.js").Term} Term
 */

/** @param {Position} position @param {Term} term @returns {Term} */
function recounted(position, term) {
  const { kind, index, times } = term;
  const unit = position.board.units.find((each) => each.kind === kind && each.index === index);
  const cells = unit?.cells ?? term.cells.map(cellAt);
  const open = pairsOf(cells.filter((cell) => position.isOpen(cell)));
  return { kind, index, times, cells: open, stars: unit ? position.need(unit) : 1 };
}

/** How often each open cell is added, less how often it is taken away. @param {Term[]} terms */
export function netCounts(terms) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const { cells, times } of terms)
    for (const cell of cells.map(cellAt)) counts.set(cell, (counts.get(cell) ?? 0) + times);
  return counts;
}

/** @param {Term[]} terms */
export const starsCounted = (terms) => terms.reduce((sum, term) => sum + term.times * term.stars, 0);

/** One side's terms, by kind and by how often each counts. @param {Term[]} terms @param {number} sign */
function groupsOf(terms, sign) {
  const side = terms.filter(({ times }) => sign * times > 0);
  const keyOf = (/** @type {Term} */ { kind, times }) => `${kind} ${times}`;
  return [...new Set(side.map(keyOf))].map((key) => side.filter((term) => keyOf(term) === key));
}

/** @param {Term[]} terms */
const unitsAmong = (terms) =>
  terms.filter(({ index }) => index !== null).map(({ kind, index }) => ({ kind, index }));

/** @param {Term[]} group */
function groupMessage(group) {
  const blocksNamed = message("sum.blocks", { blocks: group.map(({ cells }) => cells) });
  return message("sum.group", {
    terms: group[0].index === null ? blocksNamed : unitsAmong(group),
    count: group.length,
    times: Math.abs(group[0].times),
    stars: Math.abs(starsCounted(group)),
  });
}

/** @param {Term[]} terms @param {Map<number, number>} counts @param {number[]} dots */
function toldSum(terms, counts, dots) {
  const [added, taken] = [groupsOf(terms, 1), groupsOf(terms, -1)];
  const squares = terms.filter(({ index }) => index === null).map(({ cells }) => cells.map(cellAt));
  return {
    message: message("sum", {
      added: added.map(groupMessage),
      taken: taken.map(groupMessage),
      most: starsCounted(added.flat()),
      least: -starsCounted(taken.flat()),
      left: starsCounted(terms),
      bound: squares.length > 0,
      dots: pairsOf(dots),
      times: Math.min(...dots.map((dot) => counts.get(dot) ?? 0)),
    }),
    focus: [...counts.keys()],
    where: message("where", { place: unitsAmong(terms) }),
    blocks: squares,
    terms: [...added, ...taken].flat(),
  };
}

/** @type {import("./position.js").Technique} */
export function* sums(position) {
  for (const step of position.board.level.steps ?? []) {
    const terms = (step.terms ?? [])
      .map((term) => recounted(position, term))
      .filter(({ cells }) => cells.length > 0);
    const [counts, left] = [netCounts(terms), starsCounted(terms)];
    const dots = [...counts].filter(([, count]) => count > left).map(([cell]) => cell);
    // With fewer dots than its step had, a cell may be taken away too often.
    if (dots.length > 0 && [...counts.values()].every((count) => count >= 0))
      yield { stars: [], dots, tell: () => toldSum(terms, counts, dots) };
  }
}
