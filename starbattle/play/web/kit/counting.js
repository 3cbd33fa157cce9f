// `counting` and `neighbours`: the rules themselves, applied directly.

import { areNear, pairsOf } from "./cells.js";
import { lookAt, message, named } from "./position.js";
import { findWay, room } from "./star_placements.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Finding} Finding
 * @typedef {import("./board.js").Unit} Unit
 */

/** @param {Unit[]} units @param {string} id @param {Record<string, any>} values */
export function aboutUnits(units, id, values) {
  const focus = units.flatMap((unit) => unit.cells);
  return { message: message(id, values), focus, where: lookAt(...units) };
}

/** @param {Position} position @param {Unit[]} units @returns {Finding} */
export function noRoom(position, ...units) {
  const tell = () =>
    aboutUnits(units, "no_room", {
      needs: position.needs(...units),
      units: named(...units),
      room: room(position.allOpen(units), position.allNeed(units)),
    });
  return { stars: [], dots: [], marksOf: units, tell };
}

/** @param {Position} position @param {Unit} unit @returns {Finding} */
export function fullOrOverfull(position, unit) {
  const [need, values] = [position.need(unit), { unit: named(unit) }];
  const tell = () =>
    aboutUnits([unit], need < 0 ? "overfull" : "full", { ...values, count: unit.quota - need });
  return { stars: [], dots: need < 0 ? [] : position.open(unit), starsOf: [unit], tell };
}

/** @param {Position} position @param {Unit} unit @returns {Finding} */
export function justEnough(position, unit) {
  const stars = position.open(unit);
  const tell = () =>
    aboutUnits([unit], "just_enough", {
      needs: position.needs(unit),
      count: stars.length,
      stars: pairsOf(stars),
    });
  return { stars, dots: [], marksOf: [unit], tell };
}

/** @type {import("./position.js").Technique} */
export function* counting(position) {
  for (const unit of position.board.units) {
    const [cells, need] = [position.open(unit), position.need(unit)];
    if (need < 0 || (need === 0 && cells.length > 0)) yield fullOrOverfull(position, unit);
    else if (need === 0 || cells.length > need) continue;
    else if (!findWay(cells, need)) yield noRoom(position, unit);
    else if (!cells.some((cell) => position.stars.some((star) => areNear(star, cell))))
      yield justEnough(position, unit);
  }
}

/** @param {Position} position @param {number} star @returns {Finding} */
export function aroundStar(position, star) {
  const tell = () => ({
    message: message("touching", { star: pairsOf([star]) }),
    focus: [star],
    where: message("where.star", { star: pairsOf([star]) }),
  });
  return { stars: [], dots: position.openAround(star), tell };
}

/** @type {import("./position.js").Technique} */
export const neighbours = (position) =>
  position.stars.map((star) => aroundStar(position, star)).filter(({ dots }) => dots.length > 0);
