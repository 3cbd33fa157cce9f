// `blocks`: how many stars fit in a part of a band, or of a region.

import { agreement, bandFinding, bandsOf } from "./bands.js";
import { pairsOf } from "./cells.js";
import { aboutUnits, noRoom } from "./counting.js";
import { leftovers, widerLeftovers } from "./leftovers.js";
import { message, named } from "./position.js";
import { room } from "./star_placements.js";

const WIDEST_BAND_MEASURED = 2;

/**
 * @typedef {import("./bands.js").Band} Band
 * @typedef {import("./starbattle.js").Message} Message
 * @typedef {{region: import("./board.js").Unit, least: number, most: number}} Share
 */

/** The least and the most stars that each region can give a band. @param {Band} band @returns {Share[]} */
function sharesOf(band) {
  return band.meeting.map((region) => {
    const need = band.position.need(region);
    if (band.inside.includes(region)) return { region, least: need, most: need };
    if (need > band.lines[0].quota) return { region, least: 0, most: need }; // Too large to try.
    const [most, outside] = [true, false].map((side) => room(band.cellsOf([region], side), need));
    return { region, least: need - outside, most };
  });
}

/** @param {Share[]} shares @param {"least" | "most"} end */
const totalOf = (shares, end) => shares.reduce((sum, share) => sum + share[end], 0);

/** @param {Share[]} all @param {"least" | "most"} end */
function sharesMessage(all, end) {
  const giving = all.filter((share) => share[end] > 0);
  const [regions, total] = [named(...giving.map(({ region }) => region)), totalOf(all, end)];
  const shares = giving.map((share) => share[end]);
  return total > 0 ? message(`shares.${end}`, { regions, total, shares }) : null;
}

/** A reason puts `count` of a region's stars inside the band, or outside. @param {Band} band @param {Share} share @param {boolean} inside @param {number} count @param {() => Message} because */
function* regionGives(band, { region, least, most }, inside, count, because) {
  const { position, lines } = band;
  const need = position.need(region);
  if (count <= (inside ? least : need - most) || count > need || need > lines[0].quota) return;
  const values = () => ({
    region: named(region),
    lines: named(...lines),
    inside,
    need,
    more: position.holdStars(region),
  });
  const told = (/** @type {Message} */ conclusion) =>
    message("share", { needs: position.needs(...lines), because: because(), conclusion });
  const [group, dots] = [inside, !inside].map((side) => band.cellsOf([region], side));
  if (count < need)
    yield* agreement(band, "there", group, count, ({ conclusion }) =>
      told(message("part_share", { ...values(), count, conclusion })),
    );
  else
    yield bandFinding(band, { stars: [], dots }, position.open(region), () => ({
      message: told(message("whole_share", { ...values(), dots: pairsOf(dots) })),
    }));
}

/** What the other regions, or the band's other cells, leave to each region. @param {Band} band */
function* squeezes(band) {
  const { position, lines, need, meeting } = band;
  const all = sharesOf(band);
  for (const share of all.filter(({ least, most }) => least < most)) {
    const [others, region] = [all.filter((other) => other !== share), named(share.region)];
    yield* regionGives(band, share, true, need - totalOf(others, "most"), () => {
      const shares = sharesMessage(others, "most");
      return shares ? message("because.little", { shares, region }) : message("because.alone");
    });
    const left = need - totalOf(others, "least");
    yield* regionGives(band, share, false, position.need(share.region) - left, () => {
      const shares = sharesMessage(others, "least");
      return shares ? message("because.much", { shares, left }) : position.needs(share.region);
    });
    if (lines.length > WIDEST_BAND_MEASURED) continue;
    const rest = meeting.filter((other) => other !== share.region);
    const fit = room(band.cellsOf(rest, true), need);
    yield* regionGives(band, share, true, need - fit, () =>
      message("because.rest", { region, room: fit }),
    );
  }
}

/** All but the slowest form, which a chain leaves out. @type {import("./position.js").Technique} */
export function* quickBlocks(position) {
  for (const band of bandsOf(position, 1, Infinity)) {
    if (band.lines.length === 2) {
      const cells = position.allOpen(band.lines);
      yield* agreement(band, "lines", cells, band.need, (both) => message("line_pair", both));
    }
    yield* leftovers(band);
    yield* squeezes(band);
  }
}

/** @type {import("./position.js").Technique} */
export function* byBlocks(position) {
  yield* quickBlocks(position);
  yield* widerLeftovers(position);
}

/** A band that cannot get its stars. It can end a chain. @type {import("./position.js").Technique} */
export function* failingBands(position) {
  for (const band of bandsOf(position, 1, Infinity)) {
    const { lines, need, meeting } = band;
    if (lines.length === 2 && room(position.allOpen(lines), need) < need)
      yield noRoom(position, ...lines);
    const all = sharesOf(band);
    const isStarved = meeting.length > 0 && totalOf(all, "most") < need;
    if (!isStarved && totalOf(all, "least") <= need) continue;
    const tell = () =>
      aboutUnits(lines, isStarved ? "band_starved" : "band_flooded", {
        needs: position.needs(...lines),
        shares: sharesMessage(all, isStarved ? "most" : "least"),
      });
    yield { stars: [], dots: [], marksOf: [...lines, ...meeting], tell };
  }
}
