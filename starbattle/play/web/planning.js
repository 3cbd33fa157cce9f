// Chooses the next useful deduction: the first one on the way to a star.

import { ELEMENTARY, SCANS, cellNames, failingBands, sentences } from "./deductions.js";
import { counted, listed } from "./position.js";
import { EMPTY, cellName } from "./rules.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./deductions.js").Deduction} Deduction
 * @typedef {{deduction: Deduction, marked: number[]}} Played
 */

const LONGEST_PLAN = 30;
const PLANNING_MILLISECONDS = 500;
const CHAINS_COMPARED = 4;
const UNIT_KINDS = 3;

/** @param {Deduction} deduction */
const isFailure = ({ stars, dots }) => stars.length + dots.length === 0;

/** The easiest scan's best finding: a failure, else a star, else its first. @param {Position} position @param {import("./deductions.js").Scan[]} scans */
function easiest(position, scans) {
  for (const scan of scans) {
    if (ELEMENTARY.includes(scan)) {
      const found = [...scan(position)];
      const best = found.find(isFailure) ?? found.find(({ stars }) => stars.length > 0) ?? found[0];
      if (best) return best;
    } else for (const found of scan(position)) return found;
  }
  return null;
}

/** Keep the last step, and the earlier ones that it rests on. @param {Position} position @param {Played[]} steps */
function trimmed(position, steps) {
  const needed = new Set();
  /** @type {Played[]} */
  const kept = [];
  for (const step of [...steps].reverse()) {
    if (kept.length > 0 && !step.marked.some((cell) => needed.has(cell))) continue;
    kept.unshift(step);
    const { units, stars } = step.deduction;
    // What a star rules out depends on the other stars of its row, column and region.
    const shading =
      step === steps.at(-1) ? [] : stars.flatMap((star) => position.unitsThrough(star));
    for (const unit of units) for (const cell of position.units[unit]) needed.add(cell);
    for (const { deduction } of steps) {
      for (const star of deduction.stars)
        if (position.unitsThrough(star).some((unit) => shading.includes(unit))) needed.add(star);
    }
  }
  return kept;
}

/** Suppose a star, and follow it to a contradiction. @param {Position} position @param {number} cell @param {import("./deductions.js").Scan[]} scans @returns {Deduction | null} */
function chainFrom(position, cell, scans) {
  const [supposed, name] = [position.copy(), cellName(position.size, cell)];
  const opening = {
    stars: [cell],
    dots: supposed.shadow(cell),
    where: name,
    text: `Suppose ${name} is a star.`,
    units: [],
    focus: [cell],
  };
  supposed.play({ stars: [cell], dots: [] });
  /** @type {Played[]} */
  const steps = [];
  for (let deduction; (deduction = easiest(supposed, scans));) {
    steps.push({ deduction, marked: supposed.play(deduction) });
    if (!isFailure(deduction)) continue;
    const links = trimmed(position, steps).map(({ deduction: link, marked }) => ({
      ...link,
      shaded: marked,
    }));
    const units = [...position.unitsThrough(cell), ...links.flatMap((link) => link.units)];
    const text = `That cannot be, so ${name} is empty.`;
    return {
      stars: [],
      dots: [cell],
      where: name,
      text,
      units,
      focus: [cell],
      links: [{ ...opening, dots: [], shaded: opening.dots }, ...links],
    };
  }
  return null;
}

/** The page carries the cells where the ladder needed a chain. @param {import("./deductions.js").Scan[]} scans @returns {import("./deductions.js").Scan} */
function chains(scans) {
  return function* (position) {
    /** @type {Deduction[]} */
    const found = [];
    for (const cell of position.puzzle.refuted.filter((each) => position.marks[each] === EMPTY)) {
      const chain = found.length < CHAINS_COMPARED ? chainFrom(position, cell, scans) : null;
      if (chain) found.push(chain);
    }
    yield* found.sort((first, second) => (first.links?.length ?? 0) - (second.links?.length ?? 0));
  };
}

/** One side of a sum, in words. @param {Position} position @param {[unit: number, times: number][]} terms */
function sideOfSum(position, terms) {
  /** @type {Map<number, number[]>} */
  const groups = new Map();
  for (const [unit, times] of terms) {
    const key = UNIT_KINDS * times + Math.floor(unit / position.size);
    groups.set(key, [...(groups.get(key) ?? []), unit]);
  }
  return [...groups].map(
    ([key, units]) =>
      position.name(...units) + (key >= 2 * UNIT_KINDS ? ` ×${Math.floor(key / UNIT_KINDS)}` : ""),
  );
}

/** The page carries each sum's terms, and counts them in the position as it is. @type {import("./deductions.js").Scan} */
function* sums(position) {
  for (const sum of position.puzzle.sums) {
    const units = sum.units.filter(([unit]) => position.need(unit) > 0);
    const blocks = sum.blocks
      .flatMap(([cells, times]) =>
        Array(times).fill(cells.filter((cell) => position.marks[cell] === EMPTY)),
      )
      .filter((cells) => cells.length > 0);
    const counts = position.marks.map(() => 0);
    for (const [unit, times] of units)
      for (const cell of position.open(unit)) counts[cell] += times;
    for (const cell of blocks.flat()) counts[cell] += 1;
    const [added, taken] = [1, -1].map((sign) =>
      units
        .filter(([, times]) => sign * times > 0)
        .map(([unit, times]) => /** @type {[number, number]} */ ([unit, sign * times])),
    );
    const [most, least] = [added, taken].map((terms) =>
      terms.reduce((total, [unit, times]) => total + times * position.need(unit), 0),
    );
    const left = most + blocks.length - least;
    const dots = [...counts.keys()].filter((cell) => counts[cell] > left);
    if (dots.length === 0 || taken.length === 0 || counts.some((count) => count < 0)) continue;
    const text = sentences(
      `add ${listed([...sideOfSum(position, added), counted(blocks.length, "dashed block")])}: at most ${counted(most + blocks.length, "star")}`,
      `take away ${listed(sideOfSum(position, taken))}: ${least}`,
      `a cell that is left over more than ${counted(left, "time")} is empty: ${cellNames(position, dots)}`,
    );
    const rested = units.map(([unit]) => unit);
    const focus = [...new Set([...position.open(...rested), ...blocks.flat()])];
    yield {
      stars: [],
      dots,
      where: "the bright cells as a whole",
      text,
      units: [...position.units.keys()],
      focus,
      blocks,
    };
  }
}

const LADDER = [
  ...SCANS,
  chains(ELEMENTARY),
  chains([...ELEMENTARY, failingBands]),
  sums,
  chains([...SCANS.slice(0, -1), failingBands, ...SCANS.slice(-1)]),
];

/** @param {Position} position It must hold no mistake. @returns {Deduction | null} */
export function nextDeduction(position) {
  const [ahead, end] = [position.copy(), performance.now() + PLANNING_MILLISECONDS];
  /** @type {Played[]} */
  const steps = [];
  while (steps.length === 0 || (steps.length < LONGEST_PLAN && performance.now() < end)) {
    const deduction = easiest(ahead, LADDER);
    if (!deduction) break;
    steps.push({ deduction, marked: ahead.play(deduction) });
    if (deduction.stars.length > 0)
      return afresh(position, trimmed(position, steps)[0].deduction) ?? steps[0].deduction;
  }
  return steps[0]?.deduction ?? null;
}

/** The same deduction, worked out again without the needless steps before it. @param {Position} position @param {Deduction} planned */
function afresh(position, planned) {
  const [cell] = [...planned.stars, ...planned.dots];
  for (const scan of LADDER) {
    for (const found of scan(position)) {
      if ([...found.stars, ...found.dots].includes(cell)) return found;
    }
  }
  return null;
}
