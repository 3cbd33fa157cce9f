// Neighbours, edges and symmetries on a square board.

import { upTo } from "../../play/web/kit/cells.js";

/** @typedef {import("./draft.js").Edge} Edge */

/** For each symmetry, a cell's images: the cells that turning or mirroring the board takes it to. @type {Record<string, (row: number, column: number, last: number) => number[][]>} */
const IMAGES = {
  "half-turn": (row, column, last) => [[last - row, last - column]],
  "quarter-turn": (row, column, last) => [
    [column, last - row],
    [last - row, last - column],
    [last - column, row],
  ],
  diagonal: (row, column) => [[column, row]],
};

/** A cell and then its images. With no symmetry, the cell alone. @param {number} size @param {string} symmetry @param {number} cell */
export function orbitOf(size, symmetry, cell) {
  const images = IMAGES[symmetry]?.(Math.floor(cell / size), cell % size, size - 1) ?? [];
  return [cell, ...images.map(([row, column]) => row * size + column)];
}

/** @param {number} size @param {number} cell */
export function neighboursOf(size, cell) {
  const column = cell % size;
  const sideways = [column > 0 ? cell - 1 : -1, column < size - 1 ? cell + 1 : -1];
  return [cell - size, ...sideways, cell + size].filter((other) => other >= 0 && other < size * size);
}

/** @param {number} first @param {number} second @returns {Edge} */
export const edgeBetween = (first, second) => [Math.min(first, second), Math.max(first, second)];

/** @param {number} size @returns {Edge[]} */
export function allEdges(size) {
  return upTo(size * size).flatMap((cell) =>
    neighboursOf(size, cell)
      .filter((other) => other > cell)
      .map((other) => edgeBetween(cell, other)),
  );
}

/**
 * The areas into which walls divide the board, the largest first.
 * @param {number} size
 * @param {(edge: Edge) => boolean} isWall
 */
export function areasWithin(size, isWall) {
  const left = new Set(upTo(size * size));
  const areas = [];
  for (const start of left) {
    const area = [start];
    left.delete(start);
    for (const cell of area)
      for (const other of neighboursOf(size, cell))
        if (!isWall(edgeBetween(cell, other)) && left.delete(other)) area.push(other);
    areas.push(area);
  }
  return areas.sort((first, second) => second.length - first.length);
}

/** SVG path data for the frame and some edges, measured in cells. @param {number} size @param {Edge[]} edges */
export function wallPath(size, edges) {
  const pieces = edges.map(([a, b]) => `M${b % size},${Math.floor(b / size)}${b - a === 1 ? "v" : "h"}1`);
  return `M0,0H${size}V${size}H0z${pieces.join("")}`;
}
