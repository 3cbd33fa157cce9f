// A game in progress as text that `starbattle hint` reads: the grid, then a grid of its marks.

import { upTo } from "./kit/cells.js";
import { DOT, STAR } from "./rules.js";

/** @param {import("./rules.js").Puzzle} puzzle @param {number[]} marks */
export function positionText({ id, size, stars }, marks) {
  const grid = (/** @type {string[]} */ cells) =>
    upTo(size).map((row) => cells.slice(row * size, (row + 1) * size).join(" "));
  // In the board's line, each cell is one character, and a * follows a given star.
  const labels = id.slice(id.indexOf(".") + 1).match(/.\*?/g) ?? [];
  const signs = marks.map((mark) => ({ [STAR]: "*", [DOT]: "x" })[mark] ?? ".");
  return [`${size} ${stars}`, ...grid(labels), "", ...grid(signs), ""].join("\n");
}
