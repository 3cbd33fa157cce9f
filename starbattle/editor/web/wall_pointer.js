// The mouse and fingers on the lines of the grid: a drag goes from corner to corner, and a tap takes an edge.

import { byId } from "../../play/web/dom.js";

/** @typedef {import("./draft.js").Edge} Edge */

// A drag moves on only when it is this near to another corner, in cells, so that it may wobble.
const NEAR_A_CORNER = 0.42;

/** The edge right of or below a corner. The frame has none. @param {number} size @param {number} x @param {number} y @param {boolean} isAcross @returns {Edge[]} */
function edgeFrom(size, x, y, isAcross) {
  const cell = y * size + x;
  if (Math.max(x, y) >= size || Math.min(x, y) < 0 || (isAcross ? y : x) === 0) return [];
  return [[cell - (isAcross ? size : 1), cell]];
}

/** The edges on the way between two corners, which a fast drag jumps over. @param {number} size @param {number[]} from @param {number[]} to */
function edgesBetween(size, [x, y], [endX, endY]) {
  const edges = [];
  while (x !== endX || y !== endY) {
    const isAcross = Math.abs(endX - x) >= Math.abs(endY - y);
    const [nextX, nextY] = isAcross ? [x + Math.sign(endX - x), y] : [x, y + Math.sign(endY - y)];
    edges.push(...edgeFrom(size, Math.min(x, nextX), Math.min(y, nextY), isAcross));
    [x, y] = [nextX, nextY];
  }
  return edges;
}

/** @param {number} size @param {number[]} point */
function nearestEdge(size, [x, y]) {
  const isAcross = Math.abs(y - Math.round(y)) < Math.abs(x - Math.round(x));
  return isAcross
    ? edgeFrom(size, Math.floor(x), Math.round(y), true)
    : edgeFrom(size, Math.round(x), Math.floor(y), false);
}

/** @param {() => number} sizeOf @param {(edges: Edge[], extend: boolean) => void} stroke */
export function listenToWallPointer(sizeOf, stroke) {
  const layer = byId("wall-layer");
  /** @type {{corner: number[], hasDrawn: boolean, hasMoved: boolean} | null} */
  let press = null;
  const pointOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, width } = byId("board").getBoundingClientRect();
    return [clientX - left, clientY - top].map((pixels) => Math.min(Math.max(pixels / width, 0), 1) * sizeOf());
  };

  layer.addEventListener("pointerdown", (event) => {
    const isStroke = event.isPrimary && !event.button;
    press = isStroke ? { corner: pointOf(event).map(Math.round), hasDrawn: false, hasMoved: false } : null;
  });
  addEventListener("pointermove", (event) => {
    if (press === null) return;
    const point = pointOf(event);
    const corner = point.map(Math.round);
    const isNear = Math.hypot(point[0] - corner[0], point[1] - corner[1]) < NEAR_A_CORNER;
    if (!isNear || String(corner) === String(press.corner)) return;
    const edges = edgesBetween(sizeOf(), press.corner, corner);
    if (edges.length > 0) stroke(edges, press.hasDrawn);
    press = { corner, hasDrawn: press.hasDrawn || edges.length > 0, hasMoved: true };
  });
  addEventListener("pointerup", (event) => {
    const edges = press && !press.hasMoved ? nearestEdge(sizeOf(), pointOf(event)) : [];
    if (edges.length > 0) stroke(edges, false);
    press = null;
  });
  addEventListener("pointercancel", () => (press = null));
}
