// Turns the mouse, touch and keyboard into a few plain actions.

import { byId, upTo } from "./dom.js";
import { DOT, EMPTY, STAR } from "./rules.js";

/**
 * @typedef {object} Actions
 * @property {() => import("./view.js").BoardView} view
 * @property {(cell: number) => void} cycle
 * @property {(cell: number, mark: number) => void} put
 * @property {(cells: number[], extend: boolean) => boolean} sweep Dots empty cells; true if any.
 * @property {() => void} undo
 * @property {() => void} redo
 * @property {() => void} hint
 */

// A finger slides a little in any tap.
const LEAST_DRAG_PIXELS = 8;
const LEAST_DRAG_CELLS = 0.4;

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, number>} */
const MARK_KEYS = { s: STAR, d: DOT, backspace: EMPTY, delete: EMPTY };

/** @param {EventTarget | null} target @returns {number | null} */
function cellOf(target) {
  const node = target instanceof Element ? target.closest("[data-cell]") : null;
  return node === null ? null : Number(node.getAttribute("data-cell"));
}

/** The cells on a straight way, which a fast drag jumps over. @param {number} size @param {number} from @param {number} to */
function cellsBetween(size, from, to) {
  const [row, column] = [Math.floor(from / size), from % size];
  const [down, right] = [Math.floor(to / size) - row, (to % size) - column];
  const length = Math.max(Math.abs(down), Math.abs(right));
  const along = (/** @type {number} */ span, /** @type {number} */ n) =>
    Math.round((span * n) / length);
  return upTo(length + 1).map((n) => (row + along(down, n)) * size + column + along(right, n));
}

/** @param {Actions} actions */
function listenToPointer(actions) {
  const board = byId("board");
  /** @type {{x: number, y: number, last: number, isDrag: boolean, marked: boolean} | null} */
  let press = null;

  board.addEventListener("pointerdown", (event) => {
    const last = cellOf(event.target);
    const isMain = last !== null && event.isPrimary && !event.button && !event.ctrlKey;
    press = isMain
      ? { x: event.clientX, y: event.clientY, last, isDrag: false, marked: false }
      : null;
  });
  board.addEventListener("pointermove", (event) => {
    const cell = cellOf(document.elementFromPoint(event.clientX, event.clientY));
    if (press === null || cell === null || cell === press.last) return;
    const { size } = actions.view().puzzle;
    const slide = Math.hypot(event.clientX - press.x, event.clientY - press.y);
    if (
      !press.isDrag &&
      slide < Math.max(LEAST_DRAG_PIXELS, (LEAST_DRAG_CELLS * board.clientWidth) / size)
    )
      return;
    const marked =
      actions.sweep(cellsBetween(size, press.last, cell), press.marked) || press.marked;
    press = { ...press, last: cell, isDrag: true, marked };
  });
  // A tap is taken from here, since no click follows one that comes soon after a swipe.
  addEventListener("pointerup", () => {
    if (press !== null && !press.isDrag) actions.cycle(press.last);
    press = null;
  });
  addEventListener("pointercancel", () => (press = null));
  const keepFromSwiping = (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && !actions.view().isZoomed) event.preventDefault();
  };
  board.addEventListener("touchmove", keepFromSwiping, { passive: false });
  // A screen reader clicks without a pointer.
  board.addEventListener("click", (event) => {
    const cell = cellOf(event.target);
    if (cell !== null && event.detail === 0) actions.cycle(cell);
  });
  board.addEventListener("contextmenu", (event) => {
    const cell = cellOf(event.target);
    event.preventDefault();
    press = null;
    if (cell !== null) actions.put(cell, DOT);
  });
  board.addEventListener("focusin", (event) => {
    const cell = cellOf(event.target);
    if (cell !== null) actions.view().moveCursor(cell);
  });
}

/** @param {Actions} actions @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor(actions, event) {
  // On a layout with no Latin letters, a key goes by its place.
  const isForeign = /^[^ -~]$/u.test(event.key) && event.code.startsWith("Key");
  const key = (isForeign ? event.code.slice("Key".length) : event.key).toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo }[key];
  }
  const view = actions.view();
  const { cursor, puzzle } = view;
  if (key in ARROWS) {
    const within = (/** @type {number} */ line) => Math.min(Math.max(line, 0), puzzle.size - 1);
    const [down, right] = ARROWS[key];
    const row = within(Math.floor(cursor / puzzle.size) + down);
    return () => view.moveCursor(row * puzzle.size + within((cursor % puzzle.size) + right));
  }
  const atCursor = (/** @type {() => void} */ act) => () => {
    view.moveCursor(cursor);
    act();
  };
  if (key in MARK_KEYS) return atCursor(() => actions.put(cursor, MARK_KEYS[key]));
  const isOnControl = event.target instanceof Element && event.target.matches("button, input");
  if ((key === " " || key === "enter") && !isOnControl)
    return atCursor(() => actions.cycle(cursor));
  return { u: actions.undo, r: actions.redo, h: actions.hint }[key];
}

/** @param {Actions} actions */
export function listen(actions) {
  listenToPointer(actions);
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const action = actionFor(actions, event);
    if (action) event.preventDefault();
    action?.();
  });
}
