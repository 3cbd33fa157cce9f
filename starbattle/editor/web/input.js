// Turns the mouse, touch and keyboard into strokes. Taps and drags on cells are the game's own.

import { byId } from "../../play/web/dom.js";
import { cellOf, listenToPointer } from "../../play/web/pointer.js";
import { isTyping } from "./controls.js";
import { lettersFor } from "./draft.js";
import { edgeBetween, neighboursOf } from "./geometry.js";
import { listenToWallPointer } from "./wall_pointer.js";

/** @typedef {import("./tools.js").Tools} Tools @typedef {import("./board_view.js").BoardView} BoardView */

/** @type {Record<string, string>} */
const TOOL_KEYS = { "-": "erase", Delete: "erase", Backspace: "erase", "@": "void", "*": "given", "!": "lock" };
/** The button that each key presses, with Ctrl. @type {Record<string, string>} */
const SHORTCUTS = { z: "undo", y: "redo", s: "save" };

/** @param {Tools} tools @param {BoardView} view @param {KeyboardEvent} event @returns {boolean} Whether the key is ours. */
function pressOnBoard(tools, { cursor, cells }, { key, shiftKey }) {
  const { draft } = tools.history;
  const step = { ArrowUp: -draft.size, ArrowDown: draft.size, ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step) {
    const next = cursor + step;
    if (!neighboursOf(draft.size, cursor).includes(next)) return true;
    if (shiftKey && tools.tool === "wall") tools.strokeEdges([edgeBetween(cursor, next)], false);
    else cells[next].focus();
    if (shiftKey) tools.strokeCells([cursor, next], false);
  } else if (key === " " || key === "Enter") tools.strokeCells([cursor], false);
  else if (key in TOOL_KEYS) tools.strokeCells([cursor], false, TOOL_KEYS[key]);
  else if (lettersFor(draft).includes(key.toUpperCase())) {
    tools.take("paint", key.toUpperCase());
    tools.strokeCells([cursor], false);
  } else return false;
  return true;
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const id = SHORTCUTS[event.key.toLowerCase()];
  if (!id || !(event.ctrlKey || event.metaKey) || event.altKey || (isTyping(event) && id !== "save")) return;
  event.preventDefault();
  byId(id === "undo" && event.shiftKey ? "redo" : id).click();
}

/** @param {Tools} tools @param {BoardView} view */
export function listen(tools, view) {
  // These are the game's names: `cycle` is a tap, `put` a right-click, and `sweep` a drag.
  const actions = {
    view: () => ({ puzzle: tools.history.draft, zoom: view.zoom }),
    cycle: (/** @type {number} */ cell) => tools.strokeCells([cell], false),
    put: (/** @type {number} */ cell) => tools.strokeCells([cell], false, "erase"),
    sweep: (/** @type {number[]} */ cells, /** @type {boolean} */ extend) => {
      tools.strokeCells(cells, extend);
      return true;
    },
  };
  // The cast is safe: the actions that are missing here are called only by the game's keyboard.
  listenToPointer(/** @type {any} */ (actions));
  listenToWallPointer(
    () => tools.history.draft.size,
    (edges, extend) => tools.strokeEdges(edges, extend),
  );
  byId("board").addEventListener("focusin", ({ target }) => view.noteCursor(cellOf(target) ?? view.cursor));
  byId("board").addEventListener("keydown", (event) => {
    // AltGr, which types @ on many layouts, counts as Ctrl with Alt.
    const isCommand = event.metaKey || event.ctrlKey !== event.altKey;
    if (!isCommand && pressOnBoard(tools, view, event)) event.preventDefault();
  });
  addEventListener("keydown", pressShortcut);
}

/** Returns a function that calls `act` at once, or during a drag when the drag ends. @param {() => void} act */
export function betweenStrokes(act) {
  let [isPressed, isDue] = [false, false];
  const request = () => {
    isDue = isPressed;
    if (!isPressed) act();
  };
  byId("frame").addEventListener("pointerdown", ({ button }) => (isPressed = button === 0));
  for (const ending of ["pointerup", "pointercancel", "contextmenu", "blur"])
    addEventListener(ending, () => {
      isPressed = false;
      if (isDue) request();
    });
  return request;
}
