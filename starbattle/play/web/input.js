// Turns the mouse, touch and keyboard into a few plain actions.

import { byId } from "./dom.js";
import { cellOf, listenToDialogs, listenToPointer } from "./pointer.js";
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
 * @property {() => void} back To the stage of the hint before this one.
 * @property {() => void} dismiss
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, number>} */
const MARK_KEYS = { s: STAR, d: DOT, backspace: EMPTY, delete: EMPTY };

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
  const { undo, redo, hint, back, dismiss } = actions;
  return { u: undo, r: redo, h: hint, b: back, escape: dismiss }[key];
}

/** @param {Actions} actions */
export function listen(actions) {
  listenToPointer(actions);
  listenToDialogs();
  byId("board").addEventListener("focusin", (event) => {
    const cell = cellOf(event.target);
    if (cell !== null) actions.view().moveCursor(cell);
  });
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const action = actionFor(actions, event);
    if (action) event.preventDefault();
    action?.();
  });
}
