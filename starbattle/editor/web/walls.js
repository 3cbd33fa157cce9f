// What a stroke along edges does to a draft. An area that walls close off becomes a region.

import { FREE, VOID, cellsWith, tidied, unusedLetters } from "./draft.js";
import { allEdges, areasWithin, edgeBetween, orbitOf } from "./geometry.js";

/** @typedef {import("./draft.js").Draft} Draft @typedef {import("./draft.js").Edge} Edge */

/** @param {Draft} draft @returns {(edge: Edge) => boolean} */
export function wallTest({ labels, looseWalls }) {
  const loose = new Set(looseWalls.map(String));
  return (edge) => labels[edge[0]] !== labels[edge[1]] || loose.has(String(edge));
}

/** @param {Draft} draft */
export const wallsOf = (draft) => allEdges(draft.size).filter(wallTest(draft));

/** Where new walls cut an area, its largest part keeps the label. @param {Draft} draft @param {Edge[]} edges */
function withWalls(draft, edges) {
  const isWall = wallTest(draft);
  const walled = tidied({ ...draft, looseWalls: [...draft.looseWalls, ...edges.filter((edge) => !isWall(edge))] });
  const [labels, spare] = [[...draft.labels], unusedLetters(draft)];
  const parts = areasWithin(draft.size, wallTest(walled));
  for (const area of areasWithin(draft.size, isWall))
    for (const part of parts.filter(([cell]) => area.includes(cell)).slice(1)) {
      const letter = spare.shift();
      for (const cell of part) labels[cell] = letter ?? labels[cell];
    }
  return tidied({ ...walled, labels });
}

/** Removing a wall joins the areas on its two sides. Their other shared walls stay, as loose walls. @param {Draft} draft @param {Edge[]} edges */
function withoutWalls(draft, edges) {
  const gaps = edges.filter((edge) => edge.every((cell) => draft.labels[cell] !== VOID));
  // The joined area is free if either was, and otherwise has the letter of the larger.
  const weight = (/** @type {string} */ label) => (label === FREE ? Infinity : cellsWith(draft, label).length);
  let { labels } = draft;
  for (const gap of gaps) {
    const [smaller, larger] = gap.map((cell) => labels[cell]).sort((a, b) => weight(a) - weight(b));
    labels = labels.map((label) => (label === smaller ? larger : label));
  }
  const gone = new Set(gaps.map(String));
  return tidied({ ...draft, labels, looseWalls: wallsOf(draft).filter((edge) => !gone.has(String(edge))) });
}

/** A stroke that begins on a wall rubs walls out, and any other draws them. @param {Draft} draft @param {Edge[]} edges @param {string} symmetry */
export function withWallsToggled(draft, edges, symmetry) {
  const images = edges.flatMap((edge) => {
    const [firsts, seconds] = edge.map((cell) => orbitOf(draft.size, symmetry, cell));
    return firsts.map((first, turn) => edgeBetween(first, seconds[turn]));
  });
  return (wallTest(draft)(edges[0]) ? withoutWalls : withWalls)(draft, images);
}
