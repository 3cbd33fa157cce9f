// The mouse and fingers on the board: taps, drags and right-clicks.

import { byId } from "./dom.js";
import { pixelsBetween } from "./double_taps.js";
import { upTo } from "./kit/cells.js";
import { DOT } from "./rules.js";

// A finger slides a little in any tap.
const LEAST_DRAG_PIXELS = 8;
const LEAST_DRAG_CELLS = 0.4;
const LEAST_PINCH_PIXELS = 30;

/**
 * @typedef {object} Press One finger or button, while it is down.
 * @property {PointerEvent} start
 * @property {number | null} last The cell under it; null while it is off the board.
 * @property {boolean} isDrag
 * @property {boolean} marked Whether the drag has changed a cell. Later changes join the same undo step.
 */

/** @param {EventTarget | null} target @returns {number | null} */
export function cellOf(target) {
  const node = target instanceof Element ? target.closest("[data-cell]") : null;
  return node === null ? null : Number(node.getAttribute("data-cell"));
}

/** The cells on the straight line between two cells, since a fast drag skips some. @param {number} size @param {number} from @param {number} to */
function cellsBetween(size, from, to) {
  const [row, column] = [Math.floor(from / size), from % size];
  const [down, right] = [Math.floor(to / size) - row, (to % size) - column];
  const length = Math.max(Math.abs(down), Math.abs(right));
  const along = (/** @type {number} */ span, /** @type {number} */ n) =>
    n && Math.round((span * n) / length);
  return upTo(length + 1).map((n) => (row + along(down, n)) * size + column + along(right, n));
}

/** @param {import("./input.js").Actions} actions @param {Press} press @param {PointerEvent} event */
function drag(actions, press, event) {
  const cell = cellOf(document.elementFromPoint(event.clientX, event.clientY));
  const { size } = actions.view().puzzle;
  const least = Math.max(LEAST_DRAG_PIXELS, (LEAST_DRAG_CELLS * byId("board").clientWidth) / size);
  if (cell === press.last || (!press.isDrag && pixelsBetween(press.start, event) < least)) return;
  const [from, to] = [press.last ?? cell ?? 0, cell ?? press.last ?? 0];
  press.marked = actions.sweep(cellsBetween(size, from, to), press.marked) || press.marked;
  [press.last, press.isDrag] = [cell, true];
}

/** @param {import("./input.js").Actions} actions */
export function listenToPointer(actions) {
  const board = byId("board");
  /** @type {Map<number, Press>} */
  const presses = new Map();

  board.addEventListener("pointerdown", (start) => {
    const last = cellOf(start.target);
    if (start.isPrimary) presses.clear(); // No other finger is down, though its release may have been missed.
    if (last !== null && !start.button && !start.ctrlKey)
      presses.set(start.pointerId, { start, last, isDrag: false, marked: false });
  });
  addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (press && (press.isDrag || presses.size === 1)) drag(actions, press, event);
    // Two fingers that move are a pinch.
    else if (press && pixelsBetween(press.start, event) > LEAST_PINCH_PIXELS) presses.clear();
  });
  // A tap acts on release and not on click, since browsers send no click soon after a swipe.
  addEventListener("pointerup", ({ pointerId }) => {
    const press = presses.get(pointerId);
    presses.delete(pointerId);
    if (press && !press.isDrag && press.last !== null) actions.cycle(press.last);
  });
  addEventListener("pointercancel", ({ pointerId }) => presses.delete(pointerId));
  const keepFromSwiping = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && !actions.view().zoom.isOn) event.preventDefault();
  };
  board.addEventListener("touchmove", keepFromSwiping, { passive: false });
  // A screen reader clicks without a pointer.
  board.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    if (cell !== null && event.detail === 0) actions.cycle(cell);
  });
  board.addEventListener("contextmenu", (event) => {
    const cell = cellOf(event.target);
    // Some systems send a right-click after two quick taps, which have already made their marks.
    const isTwoTaps = "pointerType" in event && event.pointerType === "touch" && !presses.size;
    event.preventDefault();
    presses.clear();
    if (cell !== null && !isTwoTaps) actions.put(cell, DOT);
  });
}
