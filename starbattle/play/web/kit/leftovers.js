// A part of `blocks`: what is left of a band, or sticks out of it, holds a known count of stars.
// techniques/leftovers.py explains the idea, and why a leftover is also placed with whole regions.

import { agreement, bandsOf } from "./bands.js";
import { conclude } from "./placement.js";
import { isFailure, lookAt, message, named } from "./position.js";
import { agreed } from "./star_placements.js";

const LARGEST_LEFTOVER = 3;

/**
 * @typedef {import("./bands.js").Band} Band
 * @typedef {import("./board.js").Unit} Unit
 * @typedef {import("./position.js").Position} Position
 */

/** The band, less the regions inside it. Those in `kept` stay in the leftover. @param {Band} band @param {Unit[]} kept */
function* leftInBand(band, kept) {
  const { position, inside, straddling } = band;
  const regions = inside.filter((region) => !kept.includes(region));
  const need = position.allNeed(regions);
  const count = band.need - need;
  if (count > LARGEST_LEFTOVER) return;
  const group = band.cellsOf([...straddling, ...kept], true);
  if (regions.length === 0)
    return yield* agreement(band, "lines", group, count, (both) => message("line_pair", both));
  yield* agreement(band, "others", group, count, (both) =>
    message("left_in_band", { regions: named(...regions), need, count, ...both }),
  );
}

/** The regions that meet the band, less the band, and with the whole regions in `added`. @param {Band} band @param {Unit[]} added */
function* leftOutside(band, added) {
  const { position, lines, meeting, straddling } = band;
  const need = position.allNeed(meeting);
  const count = need - band.need;
  const total = count + position.allNeed(added);
  if (meeting.length === 0 || total > LARGEST_LEFTOVER) return;
  const group = band.cellsOf([...straddling, ...added], false);
  const kind = meeting.length + added.length === 1 ? "outside_one" : "outside";
  const values = { regions: named(...meeting), need, count, lines: named(...lines) };
  /** @param {{conclusion: import("./starbattle.js").Message}} values */
  const withAdded = ({ conclusion }) =>
    message("with_regions", { needs: position.needs(...added), total, conclusion });
  const findings = agreement(band, kind, group, total, (both) =>
    message("left_outside", {
      ...values,
      ...both,
      conclusion: added.length > 0 ? withAdded(both) : both.conclusion,
    }),
  );
  for (const finding of findings) yield { ...finding, marksOf: [...lines, ...meeting, ...added] };
}

/** @param {Band} band */
export function* leftovers(band) {
  if (band.inside.length > 0) yield* leftInBand(band, []);
  yield* leftOutside(band, []);
}

/** Each set of one or more regions that needs at most so many stars. @param {Position} position @param {Unit[]} regions @param {number} most @returns {Generator<Unit[]>} */
function* setsOf(position, regions, most) {
  for (const [place, region] of most > 0 ? regions.entries() : []) {
    const spare = most - position.need(region);
    if (spare < 0) continue;
    yield [region];
    for (const others of setsOf(position, regions.slice(place + 1), spare)) yield [region, ...others];
  }
}

/** @param {Position} position @param {Unit[]} regions */
function* regionsTogether(position, regions) {
  const [focus, count] = [position.allOpen(regions), position.allNeed(regions)];
  const marks = agreed(position, focus, count);
  if (marks === null || isFailure(marks)) return;
  const tell = () => {
    const { conclusion, blocks } = conclude(marks, "lines", focus, count);
    const said = message("placement", { needs: position.needs(...regions), conclusion });
    return { message: said, focus, where: lookAt(...regions), blocks };
  };
  yield { ...marks, marksOf: regions, tell };
}

/** Regions placed together, and then leftovers placed with regions. @type {import("./position.js").Technique} */
export function* widerLeftovers(position) {
  const unfinished = position.board.regions.filter((region) => position.need(region) > 0);
  for (const regions of setsOf(position, unfinished, LARGEST_LEFTOVER))
    if (regions.length > 1) yield* regionsTogether(position, regions);
  for (const band of bandsOf(position, 1, Infinity)) {
    const { need, inside, meeting, straddling } = band;
    if (straddling.length === 0) continue;
    if (inside.length === 0) yield* leftInBand(band, []);
    const spareInside = LARGEST_LEFTOVER - (need - position.allNeed(inside));
    for (const kept of setsOf(position, inside, spareInside)) yield* leftInBand(band, kept);
    const apart = unfinished.filter((region) => !meeting.includes(region));
    const spareOutside = LARGEST_LEFTOVER - (position.allNeed(meeting) - need);
    for (const added of setsOf(position, apart, spareOutside)) yield* leftOutside(band, added);
  }
}
