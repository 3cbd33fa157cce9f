// The page's dialogs. The clock stops while one is open.

import { byId } from "./dom.js";

/** @param {string} id */
export const dialogOf = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @param {Record<string, () => void>} openers What opens a dialog, by the id of its button.
 * @param {() => void} onToggle Called when a dialog opens or closes.
 */
export function setUpDialogs(openers, onToggle) {
  for (const [id, open] of Object.entries(openers))
    for (const act of [open, onToggle]) byId(id).addEventListener("click", act);
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", onToggle);
    dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
    });
  }
}
