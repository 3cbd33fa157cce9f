// A draft as the page holds it. It is never changed in place, and it need not be a legal board.

import { upTo } from "../../play/web/kit/cells.js";
import { REGION_LETTERS } from "../../play/web/kit/words.js";

/**
 * @typedef {object} Draft Its cells are numbered row by row from 0.
 * @property {number} size
 * @property {number} stars
 * @property {string[]} labels For each cell, its region's letter, or FREE or VOID.
 * @property {number[]} given
 * @property {string[]} locked The letters of the regions that Finish must not change.
 * @property {Edge[]} looseWalls Walls that close nothing off yet: both sides have the same label.
 *
 * @typedef {[number, number]} Edge The two cells on its sides, the lower number first.
 */

export const FREE = "-";
export const VOID = "@";
const ALPHABET_LENGTH = 26;

/** @param {string} label */
export const isRegion = (label) => label !== FREE && label !== VOID;

/** @param {number} size @param {number} stars @returns {Draft} */
export function emptyDraft(size, stars) {
  const labels = Array(size * size).fill(FREE);
  return { size, stars, labels, given: [], locked: [], looseWalls: [] };
}

/** The draft in the line format, which is all that the server needs. @param {Draft} draft */
export function lineOf({ size, stars, labels, given }) {
  const cells = labels.map((label, cell) => (given.includes(cell) ? `${label}*` : label));
  return `${size}x${stars}.${cells.join("")}`;
}

/** Reads a line that the server wrote. @param {string} line @returns {Draft} */
export function draftOf(line) {
  const [size, stars] = line.split(/[x.]/, 2).map(Number);
  const cells = line.split(".")[1].match(/.\*?/g) ?? [];
  return {
    ...emptyDraft(size, stars),
    labels: cells.map((cell) => cell[0]),
    given: upTo(cells.length).filter((cell) => cells[cell].length > 1),
  };
}

/** @param {Draft} draft @param {string} label */
export const cellsWith = ({ labels }, label) => upTo(labels.length).filter((cell) => labels[cell] === label);

/** The letters that no region has. @param {Draft} draft */
export function unusedLetters({ size, labels }) {
  return REGION_LETTERS.slice(0, Math.max(size, ALPHABET_LENGTH)).filter((letter) => !labels.includes(letter));
}

/** The letters of the drawn regions, and one for each region that is still to draw. @param {Draft} draft */
export function lettersFor(draft) {
  const drawn = REGION_LETTERS.filter((letter) => draft.labels.includes(letter));
  const wanted = unusedLetters(draft).slice(0, Math.max(draft.size - drawn.length, 0));
  return REGION_LETTERS.filter((letter) => drawn.includes(letter) || wanted.includes(letter));
}

/** The same drawing on a board of another size, from the top left corner. @param {Draft} draft @param {number} size @param {number} stars */
export function resized(draft, size, stars) {
  const old = upTo(size * size).map((cell) => {
    const [row, column] = [Math.floor(cell / size), cell % size];
    return Math.max(row, column) < draft.size ? row * draft.size + column : -1;
  });
  return tidied({
    ...emptyDraft(size, stars),
    labels: old.map((cell) => draft.labels[cell] ?? FREE),
    given: upTo(old.length).filter((cell) => draft.given.includes(old[cell])),
    locked: draft.locked,
  });
}

/** Drops the stars, locks and loose walls that a change has left without meaning. @param {Draft} draft @returns {Draft} */
export function tidied(draft) {
  const { labels } = draft;
  return {
    ...draft,
    given: draft.given.filter((cell) => labels[cell] !== VOID),
    locked: draft.locked.filter((letter) => labels.includes(letter)),
    looseWalls: draft.looseWalls.filter(([a, b]) => labels[a] === labels[b] && labels[a] !== VOID),
  };
}
