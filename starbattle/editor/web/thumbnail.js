// A small picture of a finished puzzle, which shows how it differs from the draft.

import { element } from "../../play/web/dom.js";
import { FREE, VOID } from "./draft.js";
import { wallPath } from "./geometry.js";
import { SETTINGS } from "./settings.js";
import { wallsOf } from "./walls.js";

/** Cells that were free are pale, and those that moved have a ring. @param {import("./draft.js").Draft} before @param {import("./draft.js").Draft} after @param {number[]} moved */
export function thumbnail(before, after, moved) {
  const { size } = after;
  const cells = after.labels.map((label, cell) => {
    const fill = SETTINGS.colours[label] ?? "none";
    const kind = label === VOID ? "void" : before.labels[cell] === FREE ? "added" : "kept";
    return element("svg:rect", { x: cell % size, y: Math.floor(cell / size), width: 1, height: 1, fill, class: kind });
  });
  const rings = moved.map((cell) =>
    element("svg:circle", { cx: (cell % size) + 0.5, cy: Math.floor(cell / size) + 0.5, r: 0.27 }),
  );
  const walls = element("svg:path", { d: wallPath(size, wallsOf(after)) });
  return element("svg:svg", { viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" }, ...cells, walls, ...rings);
}
