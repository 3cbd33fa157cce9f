// `blocks`: how many stars fit in a part of a band, or of a region.

import { agreement, bandFinding, bandOf, bandsOf } from "./bands.js";
import { pairsOf } from "./cells.js";
import { aboutUnits } from "./counting.js";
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
    const [state, areRows] = [band.position.state(region), band.lines[0].kind === "row"];
    const least = need - state.roomIn(areRows, ~band.bits);
    return { region, least, most: state.roomIn(areRows, band.bits) };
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

/** @param {import("./position.js").Position} position @param {import("./board.js").Unit[]} lines Two neighbours. */
export function linePair(position, lines) {
  const [band, cells] = [bandOf(position, lines), position.allOpen(lines)];
  return agreement(band, "lines", cells, band.need, (both) => message("line_pair", both));
}

/** @param {Band} band */
export function* sharesAndLeftovers(band) {
  yield* leftovers(band);
  yield* squeezes(band);
}

/** @type {import("./position.js").Technique} */
export function* byBlocks(position) {
  for (const band of bandsOf(position, 1, Infinity)) {
    if (band.lines.length === 2) yield* linePair(position, band.lines);
    yield* sharesAndLeftovers(band);
  }
  yield* widerLeftovers(position);
}

/** A band whose regions give it too few stars or too many. It can end a chain. @param {Band} band @returns {import("./position.js").Finding | undefined} */
export function failingBand(band) {
  const [{ position, lines, need, meeting }, all] = [band, sharesOf(band)];
  const isStarved = meeting.length > 0 && totalOf(all, "most") < need;
  if (!isStarved && totalOf(all, "least") <= need) return undefined;
  const tell = () =>
    aboutUnits(lines, isStarved ? "band_starved" : "band_flooded", {
      needs: position.needs(...lines),
      shares: sharesMessage(all, isStarved ? "most" : "least"),
    });
  return { stars: [], dots: [], marksOf: [...lines, ...meeting], tell };
}
