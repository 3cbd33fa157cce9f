// Ways to put stars on a group of cells without touching, and what all the ways agree on.

import { EMPTY, around } from "./rules.js";

/** @typedef {[along: number, across: number]} Spot */

/** @param {Spot} first @param {Spot} second */
const areApart = (first, second) =>
  Math.abs(first[0] - second[0]) > 1 || Math.abs(first[1] - second[1]) > 1;

/** How many 2x2 blocks a greedy cover takes: no more stars than that can fit. @param {Spot[]} spots */
function blocksToCover(spots) {
  /** @type {Spot[][]} */
  const blocks = [];
  for (const spot of spots) {
    const block = blocks.find((others) => others.every((other) => !areApart(spot, other)));
    if (block) block.push(spot);
    else blocks.push([spot]);
  }
  return blocks.length;
}

/** @param {Spot[]} spots @param {number} count @param {boolean} [isHasty] @returns {boolean} */
function search(spots, count, isHasty = false) {
  if (count <= 0) return true;
  if (spots.length < count || (!isHasty && blocksToCover(spots) < count)) return false;
  const [first, ...rest] = spots;
  const clear = rest.filter((spot) => areApart(first, spot));
  return search(clear, count - 1, isHasty) || (!isHasty && search(rest, count));
}

/** @param {number} size @param {number[]} cells @param {number} count */
export function fits(size, cells, count) {
  const rows = cells.map((cell) => Math.floor(cell / size));
  const columns = cells.map((cell) => cell % size);
  // Going the long way through a narrow group, the cover is as small as it can be.
  const [along, across] =
    new Set(rows).size > new Set(columns).size ? [rows, columns] : [columns, rows];
  const spots = along.map((line, n) => /** @type {Spot} */ ([line, across[n]]));
  spots.sort((first, second) => first[0] - second[0] || first[1] - second[1]);
  return search(spots, count, true) || search(spots, count);
}

/** The most stars that fit, counting no higher than `limit`. @param {number} size @param {number[]} cells @param {number} limit */
export function room(size, cells, limit) {
  let count = 0;
  while (count < limit && fits(size, cells, count + 1)) count += 1;
  return count;
}

/**
 * What every way to put at least `count` stars in a group agrees on. Stars come before dots.
 * @param {import("./position.js").Position} position
 * @param {number[]} group
 * @param {number} count
 * @returns {{stars: number[], dots: number[]} | null}
 */
export function agreed({ size, marks }, group, count) {
  // One cell touches at most four stars of a way.
  if (count < 1 || !fits(size, group, count) || fits(size, group, count + 4)) return null;
  const without = (/** @type {number[]} */ gone) => group.filter((cell) => !gone.includes(cell));
  const stars = group.filter((cell) => !fits(size, without([cell]), count));
  if (stars.length > 0) return { stars, dots: [] };
  const near = new Set([...group, ...group.flatMap((cell) => around(size, cell))]);
  const isFatal = (/** @type {number} */ cell) =>
    !fits(size, without([cell, ...around(size, cell)]), count - +group.includes(cell));
  const dots = [...near].filter((cell) => marks[cell] === EMPTY && isFatal(cell));
  return dots.length > 0 ? { stars, dots: dots.sort((a, b) => a - b) } : null;
}
