// `placement`: what every way to put some stars on a group of cells agrees on.

import { areNear, pairsOf } from "./cells.js";
import { noRoom } from "./counting.js";
import { lookAt, message } from "./position.js";
import { covers } from "./star_placements.js";

const MOST_CHOICES_SPELT = 3;
const MOST_COVERS_COMPARED = 32;

/** @typedef {{stars: number[], dots: number[]}} NewMarks */

/** @param {number} cell @param {number[]} others */
const touchesAll = (cell, others) =>
  !others.includes(cell) && others.every((other) => areNear(cell, other));

/** Whether each new mark follows from a single block. @param {NewMarks} marks @param {number[][]} blocks */
function isEvident({ stars, dots }, blocks) {
  return (
    stars.every((star) => blocks.some((block) => block.length === 1 && block[0] === star)) &&
    dots.every((dot) => blocks.some((block) => touchesAll(dot, block)))
  );
}

/** @param {NewMarks} marks @param {number[]} group @param {number} count */
function clearestCover(marks, group, count) {
  const tried = [];
  for (const blocks of count > 1 && count < group.length ? covers(group, count) : []) {
    if (isEvident(marks, blocks)) return blocks;
    if (tried.push(blocks) === MOST_COVERS_COMPARED) break;
  }
  return tried.at(0);
}

/** @param {NewMarks} marks @param {number[]} group @param {number} count @param {number[][]} [blocks] @returns {[string, object?]} */
function reasonFor(marks, group, count, blocks) {
  const { length } = marks.stars;
  if (blocks && isEvident(marks, blocks))
    return length > 0 ? ["lone_blocks", { count: length }] : ["touches_block"];
  if (blocks) return [length > 0 ? "every_block" : "spoils_blocks"];
  if (length > 0) return [group.length === 1 ? "only_cell" : "every_way"];
  if (count === 1 && group.length > MOST_CHOICES_SPELT) return ["any_choice"];
  if (count === 1) return ["each_choice", { cells: pairsOf(group) }];
  const touchRest = marks.dots.every((dot) => group.every((cell) => areNear(dot, cell)));
  return [touchRest ? "touches_rest" : "cannot_fit"];
}

/**
 * The last sentence of an argument that puts `count` stars on a group, and any blocks that it names.
 * @param {NewMarks} marks @param {string} kind What the group is. @param {number[]} group @param {number} count
 */
export function conclude(marks, kind, group, count) {
  const blocks = clearestCover(marks, group, count);
  const [id, values] = reasonFor(marks, group, count, blocks);
  const isStar = marks.stars.length > 0;
  const cells = isStar ? { stars: pairsOf(marks.stars) } : { dots: pairsOf(marks.dots) };
  const reason = message(`reason.${id}`, { ...values, ...cells });
  const then = message(isStar ? "so_stars" : "so_empty", { reason, ...cells });
  const covered = { group: kind, count, blocks: blocks?.map(pairsOf), then };
  return { conclusion: blocks ? message("by_blocks", covered) : then, blocks };
}

/** @param {import("./position.js").Position} position @param {import("./board.js").Unit} unit @returns {import("./position.js").Finding | undefined} */
export function placeUnit(position, unit) {
  const found = position.state(unit).agreed(position.start);
  if (found === null) return noRoom(position, unit);
  const isNew = found.stars.length > 0 || found.dots.some(position.isOpen, position);
  return isNew ? placedUnit(position, unit, found) : undefined;
}

/** @param {import("./position.js").Position} position @param {import("./board.js").Unit} unit @param {NewMarks} found Some of its dots may be there already. */
function placedUnit(position, unit, { stars, dots }) {
  const state = position.state(unit);
  const marks = { stars, dots: dots.filter(position.isOpen, position) };
  const tell = () => {
    const { conclusion, blocks } = conclude(marks, "unit", state.cells, state.need);
    const said = message("placement", { needs: position.needs(unit), conclusion });
    return { message: said, focus: state.cells, where: lookAt(unit), blocks };
  };
  return { stars: marks.stars, dots: marks.dots, marksOf: [unit], tell };
}

/** @type {import("./position.js").Technique} */
export const placement = (position) =>
  position.unfinished().flatMap((unit) => placeUnit(position, unit) ?? []);
