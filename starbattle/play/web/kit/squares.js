// `test_square`: a star here would at once leave some unit no room.

import { areNear, pairsOf } from "./cells.js";
import { lookAt, message, named } from "./position.js";
import { findWay, lengthwise } from "./star_placements.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Finding} Finding
 */

/** @param {number} cell @param {number[]} dots What it would rule out. @returns {Finding} */
export function supposedStar(cell, dots = []) {
  const place = pairsOf([cell]);
  const said = message("suppose", { cell: place });
  const tell = () => ({ message: said, focus: [cell], where: message("where", { place }) });
  return { stars: [cell], dots, tell };
}

/** @param {Position} position @param {number} cell @param {import("./board.js").Unit} unit */
function crowdedOut(position, cell, unit) {
  const victim = position.open(unit).filter((other) => other !== cell);
  const closed = victim.filter((other) => areNear(cell, other));
  const reasons = closed.length > 0 ? [message("closed.neighbours")] : [];
  for (const filled of position.board.through[cell]) {
    const more = victim.filter((other) => filled.cells.includes(other) && !closed.includes(other));
    if (position.need(filled) > 1 || more.length === 0) continue;
    closed.push(...more);
    reasons.push(message("closed.rest", { unit: named(filled) }));
  }
  const own = unit.cells.includes(cell);
  const values = { closed: reasons, unit: named(unit), count: position.need(unit) - +own, own };
  return {
    message: message("test_square", { cell: pairsOf([cell]), ...values }),
    focus: [...victim, cell],
    where: lookAt(unit),
    consequences: [supposedStar(cell, closed)],
  };
}

/** The unit with the fewest open cells comes first. @type {import("./position.js").Technique} */
export function* testSquare(position) {
  const { through, rows } = position.board;
  const suspects = position.allOpen(rows).map((cell) => {
    const filled = through[cell].filter((unit) => position.need(unit) === 1);
    const closes = (/** @type {number} */ other) =>
      areNear(cell, other) || filled.some((unit) => through[other].includes(unit));
    return { cell, filled, closes };
  });
  const width = (/** @type {import("./board.js").Unit} */ unit) => position.open(unit).length;
  for (const unit of position.unfinished().sort((first, second) => width(first) - width(second))) {
    const [cells, need] = [lengthwise(position.open(unit)), position.need(unit)];
    const way = findWay(cells, need) ?? [];
    for (const { cell, filled, closes } of suspects) {
      if (!way.some(closes)) continue;
      const left = cells.filter((other) => !closes(other));
      if (findWay(left, need - +cells.includes(cell))) continue;
      const tell = () => crowdedOut(position, cell, unit);
      yield { stars: [], dots: [cell], marksOf: [unit], starsOf: filled, tell };
    }
  }
}
