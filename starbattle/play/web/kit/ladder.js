// The techniques in the order of docs/techniques.md, and the choice of the next step.

import { bands, confinement } from "./bands.js";
import { byBlocks } from "./blocks.js";
import { shortestChain } from "./chains.js";
import { counting, neighbours } from "./counting.js";
import { placement } from "./placement.js";
import { testSquare } from "./squares.js";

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

/** @type {[name: string, technique: Technique][]} */
const LADDER = [
  ["counting", bestOf(counting)],
  ["neighbours", bestOf(neighbours)],
  ["confinement", confinement],
  ["placement", bestOf(placement)],
  ["bands", bands],
  ["test_square", testSquare],
  ["blocks", byBlocks],
];

/** @param {Position} position It must hold no mistake. */
export function easiestFinding(position) {
  for (const [name, technique] of LADDER)
    for (const finding of technique(position)) return { name, finding };
  return shortestChain(position);
}
