// What a stroke over cells does to a draft: regions, voids, given stars and locks.

import { VOID, cellsWith, isRegion, lettersFor, tidied } from "./draft.js";
import { neighboursOf, orbitOf } from "./geometry.js";

/** @typedef {import("./draft.js").Draft} Draft */

/**
 * The letters to paint with under a symmetry: `letter` for the stroke, then one for each turned or
 * mirrored copy of it. If the region's copy is a region already, the stroke's copy extends that one.
 * If the region touches its copy, both get the same letter. Otherwise the copy gets an unused letter,
 * or "" if none is left, and is then not painted.
 * @param {Draft} draft @param {number[]} cells @param {string} letter @param {string} symmetry
 */
function lettersOfImages(draft, cells, letter, symmetry) {
  const { size, labels } = draft;
  const drawn = cellsWith(draft, letter);
  const near = new Set([...drawn, ...cells].flatMap((cell) => [cell, ...neighboursOf(size, cell)]));
  const spare = lettersFor(draft).filter((each) => each !== letter && !labels.includes(each));
  const letters = [letter];
  for (let turn = 1; turn < orbitOf(size, symmetry, 0).length; turn++) {
    const imageOf = (/** @type {number} */ cell) => orbitOf(size, symmetry, cell)[turn];
    const [there, ...others] = new Set(drawn.map((cell) => labels[imageOf(cell)]));
    // A region that a half turn maps onto itself has the same letters again from there on.
    const period = letters.indexOf(letter, 1);
    if (there && isRegion(there) && others.length === 0) letters.push(there);
    else if (period > 0) letters.push(letters[turn % period]);
    else if ([...drawn, ...cells].some((cell) => near.has(imageOf(cell)))) letters.push(letter);
    else letters.push(spare.shift() ?? "");
  }
  return letters;
}

/** @param {Draft} draft @param {number[]} cells @param {string} label @param {string} symmetry */
export function painted(draft, cells, label, symmetry) {
  const labels = [...draft.labels];
  const letters = isRegion(label) ? lettersOfImages(draft, cells, label, symmetry) : null;
  for (const cell of cells)
    orbitOf(draft.size, symmetry, cell).forEach((image, turn) => {
      labels[image] = (letters ? letters[turn] : label) || labels[image];
    });
  for (const cell of cells) labels[cell] = label;
  return tidied({ ...draft, labels });
}

/** Adds all of `items`, or takes all away if the first is there. @template T @param {T[]} list @param {T[]} items */
function toggled(list, items) {
  return list.includes(items[0]) ? list.filter((each) => !items.includes(each)) : [...new Set([...list, ...items])];
}

/** @param {Draft} draft @param {number[]} cells @param {string} symmetry */
export function withStarToggled(draft, [cell], symmetry) {
  if (draft.labels[cell] === VOID) return draft;
  return tidied({ ...draft, given: toggled(draft.given, orbitOf(draft.size, symmetry, cell)) });
}

/** @param {Draft} draft @param {number[]} cells @param {string} symmetry */
export function withLocksToggled(draft, cells, symmetry) {
  const letters = cells.flatMap((cell) => orbitOf(draft.size, symmetry, cell)).map((cell) => draft.labels[cell]);
  return { ...draft, locked: toggled(draft.locked, letters.filter(isRegion)) };
}
