// The techniques in the order of docs/techniques.md, and the choice of the next step.

import { bands, confinement } from "./bands.js";
import { byBlocks, quickBlocks } from "./blocks.js";
import { cellAt } from "./cells.js";
import { SHORT_CHAIN, chains } from "./chains.js";
import { counting, neighbours } from "./counting.js";
import { placement } from "./placement.js";
import { testSquare } from "./squares.js";
import { sums } from "./sums.js";

const CHAINS_COMPARED = 4;
const LONG_CHAIN = { ...SHORT_CHAIN, stars: Infinity, links: Infinity };
const TRIAL = { ...LONG_CHAIN, techniques: [confinement, placement, bands, testSquare, quickBlocks] };

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Technique} Technique
 */

/** A star if the technique finds one, else its most dots. @param {Technique} technique @returns {Technique} */
const bestOf = (technique) => (position) =>
  [...technique(position)].sort(
    (first, second) =>
      second.stars.length - first.stars.length || second.dots.length - first.dots.length,
  );

/**
 * The next few open cells where the level's steps suppose a star. With more marks than its step
 * had, such a star still fails, so the first of them always does.
 * @param {Position} position @param {string} [technique]
 */
function supposedCells(position, technique) {
  return (position.board.level.steps ?? [])
    .filter((step) => (technique ? [technique] : ["chain", "trial"]).includes(`${step.technique}`))
    .map(({ dots }) => cellAt(dots[0]))
    .filter((cell) => position.isOpen(cell))
    .slice(0, CHAINS_COMPARED);
}

/** @param {import("./chains.js").Lookahead} lookahead @param {string} [technique] @returns {Technique} */
const shortestChain = (lookahead, technique) => (position) =>
  [...chains(position, supposedCells(position, technique), lookahead)].sort(
    (first, second) => first.links - second.links,
  );

/** @type {[name: string, technique: Technique][]} */
const LADDER = [
  ["counting", bestOf(counting)],
  ["neighbours", bestOf(neighbours)],
  ["confinement", confinement],
  ["placement", bestOf(placement)],
  ["bands", bands],
  ["test_square", testSquare],
  ["blocks", byBlocks],
  ["chain", shortestChain(SHORT_CHAIN)],
  ["sums", sums],
  ["chain", shortestChain(LONG_CHAIN, "chain")],
  ["trial", (position) => chains(position, supposedCells(position), LONG_CHAIN)],
  ["trial", (position) => chains(position, supposedCells(position), TRIAL)],
];

/** @param {Position} position It must hold no mistake. */
export function easiestFinding(position) {
  for (const [name, technique] of LADDER)
    for (const finding of technique(position)) return { name, finding };
  return null;
}
