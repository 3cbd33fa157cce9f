// Hints and rules for Star Battle levels. starbattle.d.ts describes what is exported.

import { boardOf } from "./board.js";
import { ascending, cellAt, pairsOf } from "./cells.js";
import { easiestFinding } from "./ladder.js";
import { Position, message, named } from "./position.js";
import { REGION_LETTERS, wordsIn } from "./words.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {{words: import("./words.js").Words, labels: readonly string[]}} Wording
 */

/** @param {Board} board @param {import("./starbattle.js").Options} options @returns {Wording} */
function wordingOf({ level, regions }, { language, regionNames }) {
  const [words, colours] = [wordsIn(language), level.colour_names ?? []];
  const count = regions.filter(({ kind }) => kind === "region").length;
  if (regionNames && regionNames.length < count)
    throw new RangeError(`regionNames must have a name for each of the ${count} regions`);
  const areDistinct = new Set(colours).size === count;
  const labels = areDistinct ? colours.map((name) => words.colour(name)) : REGION_LETTERS;
  return { words, labels: regionNames ?? labels };
}

/** The most evident wrong mark: one that breaks a rule comes first. @param {Board} board @param {number[]} stars @param {number[]} dots */
function firstMistake(board, stars, dots) {
  const solution = board.level.solution.map(cellAt);
  const wrong = stars.filter((star) => !solution.includes(star));
  for (const { rule, cells, unit } of board.faults(stars)) {
    const cell = cells.find((star) => wrong.includes(star)) ?? cells[0];
    const values = unit && { unit: named(unit), count: cells.length, need: unit.quota };
    return { cell, focus: cells, rule, values: values ?? { stars: pairsOf(cells) } };
  }
  const cell = wrong[0] ?? dots.find((dot) => solution.includes(dot));
  return cell === undefined ? null : { cell, focus: [cell], rule: wrong.length ? "star" : "dot" };
}

/** @param {Board} board @param {number[]} stars @returns {import("./position.js").Finding} */
function revealedStar({ level }, stars) {
  const place = level.solution.filter((pair) => !stars.includes(cellAt(pair))).slice(0, 1);
  const [focus, said] = [place.map(cellAt), message("revealed_star", { cell: place })];
  const tell = () => ({ message: said, focus, where: message("where", { place }) });
  return { stars: focus, dots: [], tell };
}

/** @param {string | null} technique @param {import("./position.js").Finding} finding @param {Wording} wording @returns {import("./starbattle.js").Step} */
function stepOf(technique, finding, wording) {
  const [told, { words, labels }] = [finding.tell(), wording];
  return {
    kind: "step",
    technique,
    stars: pairsOf(finding.stars),
    dots: pairsOf(finding.dots),
    focus: pairsOf(told.focus),
    where: words.phrase(told.where, labels),
    text: words.text(told.message, labels).replaceAll("\n", " "),
    message: told.message,
    blocks: (told.blocks ?? []).map(pairsOf),
    consequences: (told.consequences ?? []).map((each) => stepOf(technique, each, wording)),
    link: finding.link ?? 0,
    terms: [],
  };
}

/** @type {typeof import("./starbattle.js").hint} */
export function hint(level, marks = {}, options = {}) {
  const board = boardOf(level);
  if (!Array.isArray(level.solution))
    throw new TypeError("a hint needs the level's solution: without it, ask your server for hints");
  const wording = wordingOf(board, options);
  const stars = board.withGiven(marks.stars ?? []).sort(ascending);
  const dots = board.checkedCells(marks.dots ?? []).sort(ascending);
  const mistake = firstMistake(board, stars, dots);
  if (mistake) {
    const [cell, focus] = [pairsOf([mistake.cell]), pairsOf(mistake.focus)];
    const said = message(`mistake.${mistake.rule}`, { cell, ...mistake.values });
    const text = wording.words.text(said, wording.labels);
    return { kind: "mistake", cell: cell[0], focus, text, message: said };
  }
  if (stars.length === level.solution.length) return null;
  const implied = options.autoDots ? board.ruledOut(stars) : [];
  const found = easiestFinding(Position.of(board, stars, [...dots, ...implied]));
  return stepOf(found?.name ?? null, found?.finding ?? revealedStar(board, stars), wording);
}

/** @type {typeof import("./starbattle.js").conflicts} */
export function conflicts(level, stars) {
  const board = boardOf(level);
  return pairsOf([...board.faults(board.withGiven(stars))].flatMap(({ cells }) => cells));
}

/** @type {typeof import("./starbattle.js").isSolved} */
export function isSolved(level, stars) {
  const isComplete = boardOf(level).withGiven(stars).length === level.size * level.stars;
  return isComplete && conflicts(level, stars).length === 0;
}
