// The links that a chain is made of, as in techniques/what_if_links.py. A link looks at one place,
// and finds new marks, a contradiction or nothing. So any list of links can be tested by replaying it.

import { bandOf, bands, pinnedIn } from "./bands.js";
import { failingBand, linePair, sharesAndLeftovers } from "./blocks.js";
import { fullOrOverfull, justEnough, noRoom } from "./counting.js";
import { widerLeftovers } from "./leftovers.js";
import { placeUnit } from "./placement.js";
import { testSquare } from "./squares.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Finding} Finding
 * @typedef {import("./board.js").Unit} Unit
 *
 * @typedef {object} Link
 * @property {(position: Position) => Finding | undefined} look
 * @property {number} effort Roughly how hard it is to check. In the technique `chain`, every link but the last has at most 1.
 *
 * @typedef {object} Scope Which links a chain may use. A width is the most lines in a band.
 * @property {number} bandWidth The widest band whose need may be compared with its regions' needs.
 * @property {boolean} pairs Whether a link may place the stars of two lines together.
 * @property {number} endWidth The widest band that may end a chain, by having too little room or too many stars.
 * @property {number} sharesWidth The widest band in which the arguments of `blocks` may make marks.
 * @property {boolean} [everyTechnique] Whether to add the other techniques up to `blocks`.
 * @property {number} stars The most stars that the links may force.
 * @property {number} links The most links, of which the contradiction is one.
 */

/** @template T @param {Iterable<T>} items */
function firstOf([first]) {
  return first;
}

/** @param {Position} position @param {Unit} unit */
function lookAtUnit(position, unit) {
  const { need, cells } = position.state(unit);
  if (need < 0) return fullOrOverfull(position, unit);
  const isTooLargeToTry = need > position.board.level.stars && cells.length > need;
  if (need === 0 || isTooLargeToTry) return undefined;
  const found = placeUnit(position, unit);
  return cells.length === need && found?.stars.length ? justEnough(position, unit) : found;
}

/** The most stars that fit in two neighbouring lines. @param {Position} position @param {Unit[]} lines */
function roomInPair(position, lines) {
  const first = position.state(lines[0]);
  const second = position.state(lines[1]);
  let places = lines[0].kind === "row" ? first.columns | second.columns : first.rows | second.rows;
  let count = 0;
  // `places` has a bit for each place along the two lines where either has an open cell. Each star
  // takes the lowest bit, and clears the next one too, since a star there would touch it.
  for (; places !== 0; count += 1) places &= ~(3 * (places & -places));
  return count;
}

/** @param {Unit[]} lines @param {boolean} givesMarks @returns {Link["look"]} */
function pairLook(lines, givesMarks) {
  const place = skippingKnownBlanks(
    () => lines,
    (position) => firstOf(linePair(position, lines)),
  );
  return (position) => {
    const spare = roomInPair(position, lines) - position.need(lines[0]) - position.need(lines[1]);
    if (spare < 0) return noRoom(position, ...lines);
    return givesMarks && spare === 0 ? place(position) : undefined;
  };
}

/**
 * Wrap a slow `look`, so that it is skipped if its units are in states where it has already found nothing.
 * @param {(position: Position) => Unit[]} unitsOf @param {Link["look"]} look @returns {Link["look"]}
 */
function skippingKnownBlanks(unitsOf, look) {
  const blanks = new Set();
  return (position) => {
    let key = "";
    for (const unit of unitsOf(position)) key += `${unit.number}:${position.state(unit).number} `;
    const found = blanks.has(key) ? undefined : look(position);
    if (!found) blanks.add(key);
    return found;
  };
}

/**
 * Compare a band's need with the least and the most stars that its regions can put in it. Nearly every
 * comparison finds nothing, so a `Band` is made only once there is something to report.
 * @param {Unit[]} lines
 * @param {boolean} isEnd Whether to look for a contradiction, and not for marks.
 * @returns {Link["look"]}
 */
function bandLook(lines, isEnd) {
  const areRows = lines[0].kind === "row";
  const bits = lines.reduce((all, line) => all | (1 << line.index), 0);
  return (position) => {
    let least = 0;
    let most = 0;
    let straddles = false;
    for (const region of position.board.regions) {
      const state = position.state(region);
      const span = areRows ? state.rows : state.columns;
      if (!(span & bits)) continue;
      if (!(span & ~bits)) {
        least += state.need;
        most += state.need;
        continue;
      }
      straddles = true;
      // This region has open cells both inside and outside the band. If it needs only one star, that
      // star fits on either side, so its room need not be measured.
      const isMeasured = isEnd && state.need > 1 && state.need <= lines[0].quota;
      most += isMeasured ? state.roomIn(areRows, bits) : state.need;
      if (isMeasured) least += state.need - state.roomIn(areRows, ~bits);
    }
    const need = position.allNeed(lines);
    if (isEnd) return least > need || most < need ? failingBand(bandOf(position, lines)) : undefined;
    const isPinned = straddles && (least === need || most === need);
    return isPinned ? firstOf(pinnedIn([bandOf(position, lines)])) : undefined;
  };
}

/** @param {Unit[]} lines */
const sharesLook = (lines) =>
  skippingKnownBlanks(
    (position) => [...lines, ...bandOf(position, lines).meeting],
    (position) => firstOf(sharesAndLeftovers(bandOf(position, lines))),
  );

/** The links of a scope, simplest first. Regions come before lines: people see them first. @param {import("./board.js").Board} board @param {Scope} scope */
export function linksOf({ units, rows, columns, regions }, scope) {
  /** @type {Link[]} */
  const links = [...units].reverse().map((unit) => ({ effort: 0, look: (at) => lookAtUnit(at, unit) }));
  /** @param {number} narrowest @param {number} widest @param {number} effort The effort per line of the band. @param {(lines: Unit[]) => Link["look"]} lookOf */
  function addBands(narrowest, widest, effort, lookOf) {
    for (let width = narrowest; width <= Math.min(widest, rows.length - 1); width += 1)
      for (const all of [rows, columns])
        for (let first = 0; first + width <= all.length; first += 1) {
          const [top, bottom] = [all[first], all[first + width - 1]];
          const look = lookOf(all.slice(first, first + width));
          links.push({
            effort: effort * width,
            look: (at) => (at.need(top) > 0 && at.need(bottom) > 0 ? look(at) : undefined),
          });
        }
  }
  const ifRegions = (/** @type {number} */ width) => (regions.length > 0 ? width : 0);
  addBands(1, ifRegions(scope.bandWidth), 1, (lines) => bandLook(lines, false));
  addBands(2, 2, 2, (lines) => pairLook(lines, scope.pairs));
  addBands(1, ifRegions(scope.endWidth), 2, (lines) => bandLook(lines, true));
  addBands(1, ifRegions(scope.sharesWidth), 2, sharesLook);
  for (const technique of scope.everyTechnique ? [bands, testSquare, widerLeftovers] : [])
    links.push({ effort: rows.length, look: (at) => firstOf(technique(at)) });
  return links;
}
