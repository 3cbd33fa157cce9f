// Turns the mouse, touch and keyboard into a few plain actions.

import { byId } from "./dom.js";
import { cellOf, listenToPointer } from "./pointer.js";
import { DOT, EMPTY, STAR } from "./rules.js";
import { SHADES } from "./sheet.js";

/**
 * @typedef {object} Actions
 * @property {() => import("./view.js").BoardView} view
 * @property {(cell: number) => void} cycle
 * @property {(cell: number, mark: number) => void} put
 * @property {(cells: number[], extend: boolean) => boolean} sweep Dots empty cells; true if any.
 * @property {(cell: number, shade: number) => void} shade
 * @property {Record<string, () => void>} commands Each is listed under the id of its button.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, number>} */
const MARK_KEYS = { s: STAR, d: DOT, backspace: EMPTY, delete: EMPTY };
/** @type {Record<string, string>} */
const COMMAND_KEYS = {
  u: "undo",
  r: "redo",
  h: "hint",
  b: "back",
  escape: "dismiss",
  t: "try",
  x: "take-back",
  c: "copy-position",
};
const REPEATING_KEYS = [...Object.keys(ARROWS), "u", "r", "z", "y"];

/**
 * The name of the key pressed. Some keyboards have no Latin letters, and some need Shift for a
 * digit, so such a key is named by what a US keyboard has in the same place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const isForeign = /^[^ -~]$/u.test(key) && code.startsWith("Key");
  return (isForeign || code.startsWith("Digit") ? code.slice(-1) : key).toLowerCase();
}

/** @param {Actions} actions @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionFor(actions, event) {
  const [key, { commands }] = [keyOf(event), actions];
  if (event.ctrlKey || event.metaKey) {
    return { z: event.shiftKey ? commands.redo : commands.undo, y: commands.redo }[key];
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
  const shade = SHADES.find((each) => `${each}` === key);
  if (shade) return atCursor(() => actions.shade(cursor, shade));
  const isOnControl = event.target instanceof Element && event.target.matches("button, input, textarea");
  if ((key === " " || key === "enter") && !isOnControl)
    return atCursor(() => actions.cycle(cursor));
  return commands[COMMAND_KEYS[key]];
}

/** @param {Actions} actions */
export function listen(actions) {
  listenToPointer(actions);
  byId("board").addEventListener("focusin", (event) => {
    const cell = cellOf(event.target);
    if (cell !== null) actions.view().noteCursor(cell);
  });
  addEventListener("keydown", (event) => {
    if (event.altKey || document.querySelector("dialog[open]")) return;
    const action = actionFor(actions, event);
    if (action) event.preventDefault();
    if (!event.repeat || REPEATING_KEYS.includes(keyOf(event))) action?.();
  });
}
