// `chain` and `trial`: follow a supposed star, and keep the steps that its failure rests on.

import { confinement } from "./bands.js";
import { failingBands } from "./blocks.js";
import { pairsOf } from "./cells.js";
import { counting, neighbours } from "./counting.js";
import { placement } from "./placement.js";
import { isFailure, message } from "./position.js";
import { supposedStar } from "./squares.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Finding} Finding
 * @typedef {{techniques: import("./position.js").Technique[], stars: number, links: number}} Lookahead
 */

/** What can be followed by eye. @type {Lookahead} */
export const SHORT_CHAIN = { techniques: [confinement, placement], stars: 4, links: 6 };

/** Dots round a star and along a full unit take no thought, so they are no links. @param {Finding} finding */
const isLink = (finding) => isFailure(finding) || finding.marksOf !== undefined;

/** A failure, else the plain dots, else a star, else the easiest dots. @param {Position} position @param {Lookahead} lookahead @param {number} starsLeft */
function nextConsequence(position, { techniques }, starsLeft) {
  const isAllowed = (/** @type {Finding} */ { stars }) => stars.length <= starsLeft;
  const plain = [...counting(position), ...neighbours(position)];
  const first = plain.find(isFailure) ?? plain.find((finding) => !isLink(finding));
  if (first) return first;
  const cheap = [...plain, ...techniques.slice(0, 2).flatMap((each) => [...each(position)])];
  const allowed = cheap.filter(isAllowed);
  const best = allowed.find(isFailure) ?? allowed.find(({ stars }) => stars.length > 0) ?? allowed[0];
  if (best) return best;
  for (const technique of [failingBands, ...techniques.slice(2)])
    for (const finding of technique(position)) if (isAllowed(finding)) return finding;
  return null;
}

/** The last step, and the earlier ones that it rests on. @param {Finding[]} steps */
function trimmed(steps) {
  const [cells, stars] = [new Set(), new Set()];
  /** @type {Finding[]} */
  const kept = [];
  for (const step of [...steps].reverse()) {
    const isNeeded =
      step.stars.some((star) => stars.has(star) || cells.has(star)) ||
      step.dots.some((dot) => cells.has(dot));
    if (kept.length > 0 && !isNeeded) continue;
    kept.unshift(step);
    stars.add(step.star);
    for (const unit of step.marksOf ?? []) for (const cell of unit.cells) cells.add(cell);
    for (const unit of step.starsOf ?? []) for (const cell of unit.cells) stars.add(cell);
  }
  return kept;
}

/** @param {Position} position @param {number} cell @param {Lookahead} lookahead @returns {Finding[] | null} */
function refutation(position, cell, lookahead) {
  const mostStars = position.stars.length + lookahead.stars;
  const steps = [];
  let now = position.after({ stars: [cell], dots: [] });
  for (let step; (step = nextConsequence(now, lookahead, mostStars - now.stars.length)); ) {
    steps.push(step);
    if (isFailure(step)) return trimmed(steps);
    now = now.after(step);
  }
  return null;
}

/** @param {number} cell @param {Finding[]} steps */
function toldChain(cell, steps) {
  const [links, place] = [steps.filter(isLink), pairsOf([cell])];
  const end = steps[steps.length - 1].tell();
  const numbered = links
    .slice(0, -1)
    .map((step, n) => message("link", { number: n + 1, step: step.tell().message }));
  const followed = steps.map((step) => ({ ...step, link: links.indexOf(step) + 1 }));
  return {
    message: message("chain", { cell: place, links: numbered, end: end.message }),
    focus: [cell, ...end.focus],
    where: message("where", { place }),
    consequences: [supposedStar(cell), ...followed],
  };
}

/** Suppose a star on each of some cells in turn. @param {Position} position @param {number[]} cells @param {Lookahead} lookahead */
export function* chains(position, cells, lookahead) {
  for (const cell of cells) {
    const steps = refutation(position, cell, lookahead);
    const links = steps?.filter(isLink).length ?? 0;
    if (steps && links <= lookahead.links)
      yield { stars: [], dots: [cell], links, tell: () => toldChain(cell, steps) };
  }
}
