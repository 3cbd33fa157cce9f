// `chain` and `trial`: the shortest chain that a search finds from a supposed star to a contradiction.

import { bands, confinement } from "./bands.js";
import { areNear, cellAt, pairsOf } from "./cells.js";
import { ChainSearch, cellsOfChains } from "./chain_search.js";
import { aroundStar, fullOrOverfull } from "./counting.js";
import { placement } from "./placement.js";
import { message } from "./position.js";
import { supposedStar } from "./squares.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./position.js").Finding} Finding
 * @typedef {import("./chain_search.js").Chain} Chain
 * @typedef {import("./chain_search.js").Move} Move
 */

// The scopes follow those of techniques/what_ifs.py. WITHIN_CHAIN keeps to the limits of the technique
// `chain`, so a player can follow it by eye. Its contradiction may be in a band of any width, because
// that is also true of the chains that rate a puzzle.
const WITHIN_CHAIN = { bandWidth: 1, pairs: false, endWidth: Infinity, sharesWidth: 0, stars: 4, links: 6 };
const PLAIN_LINKS = { bandWidth: 4, pairs: true, endWidth: 4, sharesWidth: 0, stars: Infinity, links: Infinity };
const HARD_LINKS = { ...PLAIN_LINKS, bandWidth: Infinity, endWidth: Infinity, sharesWidth: 4 };
const LAST_RESORT = { ...HARD_LINKS, sharesWidth: Infinity, everyTechnique: true };

/** A chain within `chain`'s limits that has at most this many links ends the search. */
const SHORT_ENOUGH = 4;
/** A chain of plain links that is longer than this is compared with chains of harder links. */
const LONG_CHAIN = 2 * WITHIN_CHAIN.links;
/** Hard links are slow, so they are tried from only this many cells. */
const CELLS_FOR_HARD_LINKS = 8;
/**
 * The work that the search with LAST_RESORT may do in all. Each cell that it tries costs about the square
 * of the number of open cells. So a small board has every cell tried, and a large one does not hang a page.
 */
const LAST_RESORT_WORK = 100 ** 3;
/** Nobody reads a longer chain, so its text gives only its two ends. */
const MOST_LINKS_TOLD = 20;

/** The dots that some new stars make, as steps that are too plain to list. @param {Position} before @param {number[]} stars */
function plainSteps(before, stars) {
  const steps = [];
  let now = before.after({ stars, dots: [] }, false);
  for (const star of stars) {
    const filled = now.board.through[star].filter((unit) => now.need(unit) === 0);
    for (const unit of [null, ...filled]) {
      const step = unit ? fullOrOverfull(now, unit) : aroundStar(now, star);
      if (step.dots.length > 0) steps.push(step);
      now = now.after(step);
    }
  }
  return steps;
}

/** Put a chain into words. @param {Position} start @param {Chain} chain @param {number[]} alike The other cells that it rules out. */
function toldChain(start, { cell, moves }, alike) {
  const [place, told] = [pairsOf([cell]), moves.map(({ finding }) => finding.tell())];
  const end = told[told.length - 1];
  const links = told.slice(0, -1).map((step, n) => message("link", { number: n + 1, step: step.message }));
  const said =
    moves.length > MOST_LINKS_TOLD
      ? message("chain.outline", { cell: place, count: links.length, end: end.message })
      : message("chain", { cell: place, links, end: end.message });
  const followed = moves.flatMap(({ finding, before }, n) => [
    { ...finding, link: n + 1 },
    ...plainSteps(before, finding.stars),
  ]);
  return {
    message: alike.length > 0 ? message("chain.alike", { chain: said, cells: pairsOf(alike) }) : said,
    focus: [cell, ...alike, ...end.focus],
    where: message("where", { place }),
    consequences: [supposedStar(cell), ...plainSteps(start, [cell]), ...followed],
  };
}

/** The neighbours of a chain's cell, and theirs in turn, where a star fails by the very same steps. @param {ChainSearch} search @param {Chain} chain */
function cellsAlike(search, chain) {
  const wordsOf = (/** @type {Move[]} */ moves) =>
    JSON.stringify(moves.map(({ finding }) => [finding.stars, finding.dots, finding.tell().message]));
  const [group, words] = [[chain.cell], wordsOf(chain.moves)];
  const others = new Set(openCells(search.start).filter((cell) => cell !== chain.cell));
  for (const member of group)
    for (const cell of others) {
      if (!areNear(cell, member)) continue;
      others.delete(cell);
      const moves = search.movesFrom(chain, cell);
      if (moves && wordsOf(moves) === words) group.push(cell);
    }
  return group.slice(1);
}

/** @param {Position} position */
const openCells = (position) => position.allOpen(position.board.rows);

/** Whether a quick technique has a step once a cell is dotted. @param {Position} position @param {number} cell */
function movesOnAfter(position, cell) {
  const next = position.after({ stars: [], dots: [cell] });
  return [placement, confinement, bands].some((technique) => [...technique(next)].length > 0);
}

/** The open cells that the level's stored `steps` dot by `chain`, `sums` or `trial`. A chain is likely to start there. @param {Position} position */
function cellsOfSteps(position) {
  return (position.board.level.steps ?? [])
    .filter(({ technique }) => ["chain", "sums", "trial"].includes(`${technique}`))
    .flatMap(({ dots }) => dots.map(cellAt))
    .filter((cell) => position.isOpen(cell));
}

/**
 * Try the scopes from the simplest to the hardest, until one gives a chain that is short enough.
 * @param {Position} position @returns {[ChainSearch, Chain[]]} The chosen search, and its chains, the best first.
 */
function bestChains(position) {
  const cells = openCells(position);
  const within = new ChainSearch(position, WITHIN_CHAIN);
  const short = within.chains(cells);
  if (short[0]?.moves.length <= SHORT_ENOUGH) return [within, short];
  const plain = new ChainSearch(position, PLAIN_LINKS);
  const found = plain.chains(cells);
  // `follow` can miss a chain within WITHIN_CHAIN, by using up the few stars allowed on needless links.
  // So that scope gets another beam search, from the cells where plain links found a chain.
  const improved = within.improvedByBeam(short, cellsOfChains(found));
  if (improved.length > 0) return [within, improved];
  const fewest = found[0]?.moves.length ?? Infinity;
  if (fewest <= LONG_CHAIN) return [plain, found];
  const likely = new Set([...cellsOfChains(found), ...cellsOfSteps(position)]);
  const hard = new ChainSearch(position, HARD_LINKS);
  const harder = hard.chains([...likely].slice(0, CELLS_FOR_HARD_LINKS));
  if (harder[0]?.moves.length < fewest) return [hard, harder];
  if (found.length > 0) return [plain, found];
  const search = new ChainSearch(position, LAST_RESORT);
  const count = Math.ceil(LAST_RESORT_WORK / cells.length ** 2);
  for (const cell of [...new Set([...likely, ...cells])].slice(0, count)) {
    const chain = search.follow(cell);
    if (chain) return [search, [chain]];
  }
  return [search, []];
}

/** Whether a chain keeps to the limits of the technique `chain`. @param {Chain} chain */
function isWithinChain({ moves }) {
  const stars = moves.flatMap(({ finding }) => finding.stars);
  const areSimple = moves.slice(0, -1).every(({ link }) => link.effort <= 1);
  return areSimple && moves.length <= WITHIN_CHAIN.links && stars.length <= WITHIN_CHAIN.stars;
}

/** @param {Position} position No technique up to `blocks` has a step here. @returns {{name: string, finding: Finding} | null} */
export function shortestChain(position) {
  const [search, found] = bestChains(position);
  if (found.length === 0) return null;
  const shortest = found.filter(({ moves }) => moves.length === found[0].moves.length);
  const chain = shortest.find(({ cell }) => movesOnAfter(position, cell)) ?? shortest[0];
  const alike = cellsAlike(search, chain);
  const tell = () => toldChain(position, chain, alike);
  const finding = { stars: [], dots: [chain.cell, ...alike], tell };
  return { name: isWithinChain(chain) ? "chain" : "trial", finding };
}
