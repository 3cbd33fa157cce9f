// Ways to put stars on a group of cells without touching.

import { ROW, areNear, ascending, columnOf, rowOf } from "./cells.js";

/** @param {number} first @param {number} second */
const byColumn = (first, second) => columnOf(first) - columnOf(second) || first - second;

/** In order along the group's length, where a greedy search seldom turns back. @param {number[]} cells */
export function lengthwise(cells) {
  let [rows, columns] = [0, 0];
  for (const cell of cells) {
    rows |= 1 << rowOf(cell);
    columns |= 1 << columnOf(cell);
  }
  const span = (/** @type {number} */ lines) => Math.clz32(lines & -lines) - Math.clz32(lines);
  return [...cells].sort(span(columns) > span(rows) ? byColumn : ascending);
}

/** Whether a greedy cover by 2x2 blocks takes too few of them for so many stars. @param {number[]} cells @param {number} count */
function isCoveredByFewer(cells, count) {
  /** @type {number[][]} */
  const blocks = [];
  for (const cell of cells) {
    const block = blocks.find((others) => others.every((other) => areNear(cell, other)));
    if (block) block.push(cell);
    else if (blocks.push([cell]) >= count) return false;
  }
  return true;
}

/** @param {number[]} cells @param {number} count */
function greedyWay(cells, count) {
  /** @type {number[]} */
  const way = [];
  for (const cell of cells)
    if (!way.some((star) => areNear(star, cell)) && way.push(cell) === count) return way;
  return null;
}

/** @param {number[]} cells In `lengthwise` order. @param {number} count @returns {number[] | null} */
export function findWay(cells, count) {
  if (count <= 0) return [];
  if (cells.length < count) return null;
  const greedy = greedyWay(cells, count);
  if (greedy || isCoveredByFewer(cells, count)) return greedy;
  const [first, ...rest] = cells;
  const others = findWay(apartFrom(rest, first), count - 1);
  return others ? [first, ...others] : findWay(rest, count);
}

/** @param {number[]} cells @param {number} star */
const apartFrom = (cells, star) => cells.filter((cell) => !areNear(cell, star));

/** The most stars that fit on some cells, counting no higher than `limit`. @param {number[]} cells @param {number} limit */
export function room(cells, limit) {
  if (limit <= 1) return Math.min(cells.length, limit);
  if (greedyWay(cells, limit)) return limit;
  const ordered = lengthwise(cells);
  let count = limit;
  while (!findWay(ordered, count)) count -= 1;
  return count;
}

/**
 * The stars that every way to put `count` on a group uses; failing those, the dots. Null if none fits.
 * @param {import("./position.js").Position} position @param {number[]} group @param {number} count
 */
export function agreed(position, group, count) {
  const cells = lengthwise(group);
  const way = findWay(cells, count);
  if (!way) return null;
  // Each way that is found spares the search for every cell that it leaves alone.
  const ways = [way];
  const hasWay = (/** @type {number[]} */ left, /** @type {number[]} */ fixed) => {
    const found = findWay(left, count - fixed.length);
    return found !== null && ways.push([...fixed, ...found]) > 0;
  };
  const without = (/** @type {number} */ star) => cells.filter((cell) => cell !== star);
  const stars = way.filter(
    (star) => ways.every((each) => each.includes(star)) && !hasWay(without(star), []),
  );
  if (stars.length > 0) return { stars, dots: [] };
  const spoilsAll = (/** @type {number} */ cell) =>
    ways.every((each) => each.some((star) => star !== cell && areNear(star, cell))) &&
    !hasWay(apartFrom(cells, cell), cells.includes(cell) ? [cell] : []);
  /** @type {number[]} */
  const dots = [];
  for (const star of way)
    for (const cell of position.openAround(star))
      if (!dots.includes(cell) && spoilsAll(cell)) dots.push(cell);
  return { stars, dots };
}

/** Split cells into at most `count` groups that each fit a 2x2 block. @param {number[]} cells @param {number} count @returns {Generator<number[][]>} */
export function* covers(cells, count) {
  if (cells.length === 0) yield [];
  if (cells.length === 0 || cells.length > 4 * count) return;
  const first = Math.min(...cells);
  for (const corner of [first, first - 1]) {
    const square = [corner, corner + 1, corner + ROW, corner + ROW + 1];
    const rest = cells.filter((cell) => !square.includes(cell));
    for (const blocks of covers(rest, count - 1))
      yield [square.filter((cell) => cells.includes(cell)), ...blocks];
  }
}
