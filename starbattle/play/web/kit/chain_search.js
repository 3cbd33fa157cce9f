// The search for a short list of links from a supposed star to a contradiction. It has the same two
// stages as techniques/what_ifs.py: follow a star from each open cell, and then run a beam search
// from the few cells that gave the shortest chains.

import { linksOf } from "./links.js";
import { isFailure } from "./position.js";

const BEAM_CELLS = 8;
const BEAM_WIDTH = 4;
/** The beam search tries chains this many links longer than the shortest so far, since pruning may shorten what it finds. */
const EXTRA_LEVELS = 1;

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./links.js").Link} Link
 *
 * @typedef {object} Move A link that was taken.
 * @property {Link} link
 * @property {import("./position.js").Finding} finding
 * @property {Position} before
 * @property {Position} after
 *
 * @typedef {{cell: number, moves: Move[]}} Chain Its last move is the contradiction.
 */

/** @param {Move[]} moves */
const effortOf = (moves) => moves.reduce((sum, { link }) => sum + link.effort, 0);

/** Fewer links come first, and then simpler ones. @param {Chain} first @param {Chain} second */
const byCost = ({ moves: first }, { moves: second }) =>
  first.length - second.length || effortOf(first) - effortOf(second);

/** The cells that some chains start from, each once. @param {Chain[]} chains */
export const cellsOfChains = (chains) => [...new Set(chains.map(({ cell }) => cell))];

/**
 * The links that the contradiction rests on. Going back from the last move, a move is needed if it
 * changed a unit that a later needed move relies on.
 * @param {Move[]} moves
 */
function neededLinks(moves) {
  /** @type {Set<import("./board.js").Unit>[]} */
  const [marksOf, starsOf] = [new Set(), new Set()];
  const links = [];
  for (const { link, finding, before, after } of [...moves].reverse()) {
    const starred = finding.stars.flatMap((star) => after.board.through[star]);
    let isNeeded = links.length === 0 || starred.some((unit) => starsOf.has(unit));
    for (const unit of marksOf) isNeeded ||= before.state(unit) !== after.state(unit);
    if (!isNeeded) continue;
    links.unshift(link);
    for (const unit of finding.marksOf ?? []) marksOf.add(unit);
    for (const unit of finding.starsOf ?? []) starsOf.add(unit);
    for (const unit of starred) if (after.need(unit) === 0) starsOf.add(unit);
  }
  return links;
}

export class ChainSearch {
  /** @param {Position} start No technique up to `blocks` has a step here. @param {import("./links.js").Scope} scope */
  constructor(start, scope) {
    this.start = start;
    this.scope = scope;
    this.links = linksOf(start.board, scope);
    this.mostStars = start.stars.length + 1 + scope.stars;
  }

  /** @param {number} cell */
  #supposing(cell) {
    return this.start.after({ stars: [cell], dots: [] });
  }

  /** @param {Position} before @param {Link} link @returns {Move | undefined} */
  #take(before, link) {
    // A link with any effort adds up the needs of several units. A unit with too many stars has a
    // negative need, which would spoil that sum.
    const finding = before.isOverfull && link.effort > 0 ? undefined : link.look(before);
    if (!finding || before.stars.length + finding.stars.length > this.mostStars) return undefined;
    return { link, finding, before, after: isFailure(finding) ? before : before.after(finding) };
  }

  /** Take the links in order. Returns the moves as far as the first contradiction, or null if there is none. @param {Position} position @param {Link[]} links */
  #replay(position, links) {
    const moves = [];
    for (const link of links) {
      const move = this.#take(position, link);
      if (!move) continue;
      moves.push(move);
      if (isFailure(move.finding)) return moves;
      position = move.after;
    }
    return null;
  }

  /** Replay a chain's links with the supposed star on another cell. @param {Chain} chain @param {number} cell */
  movesFrom({ moves }, cell) {
    return this.#replay(this.#supposing(cell), moves.map(({ link }) => link));
  }

  /** Drop each link that the contradiction can do without, from the last to the first. @param {Move[]} all */
  #pruned(all) {
    let moves = this.#replay(all[0].before, neededLinks(all)) ?? all;
    for (let dropped = moves.length - 2; dropped >= 0; dropped -= 1) {
      const later = moves.slice(dropped + 1).map(({ link }) => link);
      const rest = this.#replay(moves[dropped].before, later);
      if (rest) moves = moves.slice(0, dropped).concat(rest);
    }
    return moves;
  }

  /** Suppose a star, and keep taking the simplest link that shows something. Returns null if no contradiction follows. @param {number} cell @returns {Chain | null} */
  follow(cell) {
    const moves = [];
    let position = this.#supposing(cell);
    for (let place = 0; place < this.links.length; ) {
      const move = this.#take(position, this.links[place]);
      place = move ? 0 : place + 1;
      if (!move) continue;
      moves.push(move);
      if (isFailure(move.finding)) return { cell, moves: this.#pruned(moves) };
      position = move.after;
    }
    return null;
  }

  /**
   * A beam search from a supposed star. Each level tries every link on the positions that the level
   * before kept, and keeps the few results that have the fewest open cells.
   * @param {number} cell @param {number} levels @returns {Chain[]} The chains of the first level that meets a contradiction.
   */
  #beam(cell, levels) {
    let kept = [{ position: this.#supposing(cell), moves: /** @type {Move[]} */ ([]) }];
    const found = [];
    for (let level = 0; level < levels && found.length === 0; level += 1) {
      const children = [];
      for (const { position, moves } of kept)
        for (const link of this.links) {
          const move = this.#take(position, link);
          if (!move) continue;
          if (isFailure(move.finding)) {
            found.push({ cell, moves: this.#pruned([...moves, move]) });
            break;
          }
          children.push({ moves, move, distance: distanceToGo(move.after) });
        }
      kept = [];
      for (const { moves, move } of children.sort((one, other) => one.distance - other.distance))
        if (kept.length < BEAM_WIDTH && !kept.some(({ position }) => position.equals(move.after)))
          kept.push({ position: move.after, moves: [...moves, move] });
    }
    return found;
  }

  /**
   * Run a beam search from each of the first `BEAM_CELLS` cells. Returns the known chains and the new
   * ones, the best first, without any that are too long for the scope.
   * @param {Chain[]} known The chains found so far, the best first. @param {number[]} cells
   */
  improvedByBeam(known, cells) {
    const found = [...known];
    let fewest = Math.min(known[0]?.moves.length ?? Infinity, this.scope.links);
    for (const cell of cells.slice(0, BEAM_CELLS))
      for (const chain of this.#beam(cell, fewest + EXTRA_LEVELS)) {
        found.push(chain);
        fewest = Math.min(fewest, chain.moves.length);
      }
    return found.filter(({ moves }) => moves.length <= this.scope.links).sort(byCost);
  }

  /** The chains within the scope that start from some cells, the best first. @param {number[]} cells */
  chains(cells) {
    const found = cells.flatMap((cell) => this.follow(cell) ?? []).sort(byCost);
    return this.improvedByBeam(found, cellsOfChains(found));
  }
}

/**
 * Estimate how far a position is from a contradiction, as its number of open cells. The estimate is 0
 * if some unit has too many stars, or no room for those that it needs.
 * @param {Position} position
 */
function distanceToGo(position) {
  if (position.isOverfull) return 0;
  const { units, level } = position.board;
  for (const unit of units)
    if (position.need(unit) <= level.stars && !position.state(unit).hasRoom) return 0;
  return position.openCount;
}
