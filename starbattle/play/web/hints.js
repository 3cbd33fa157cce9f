// Turns the kit's hint into presses of the hint button.

import { boardOf } from "./kit/board.js";
import { around, cellAt, pairsOf } from "./kit/cells.js";
import { hint } from "./kit/index.js";
import { message } from "./kit/position.js";
import { REGION_LETTERS } from "./kit/words.js";
import { inWords, say } from "./language.js";
import { DOT, EMPTY, STAR, cellsOf, markedWith } from "./rules.js";

/**
 * @typedef {import("./kit/starbattle.js").Step} Step
 * @typedef {import("./kit/board.js").Board} Board
 * @typedef {import("./rules.js").Pair} Pair
 *
 * @typedef {object} Stage One press of the hint button.
 * @property {string} text
 * @property {Pair[]} focus
 * @property {Pair[]} [targets] The cells that it is about.
 * @property {Pair[][]} [blocks]
 * @property {string[]} [lines] As much of a chain as is told.
 * @property {Pair[]} [supposedStars]
 * @property {Pair[]} [supposedDots]
 * @property {[Pair, number][]} [numbers] The line of the chain that marks each cell.
 */

/** The cells of a board that touch some stars. @param {Pair[]} stars @param {Board} board */
function neighboursOf(stars, board) {
  const cells = stars.map(cellAt);
  return pairsOf(cells.flatMap(around).filter((cell) => board.through[cell] && !cells.includes(cell)));
}

/** One link at a time. The plain dots that a link needs come with the one before it. @param {Step} step @param {Board} board @returns {Stage[]} */
function chainStages({ consequences, dots }, board) {
  const links = consequences.filter(({ link }, n) => n === 0 || link > 0);
  const supposed = consequences[0].stars;
  const alike = dots.filter((dot) => cellAt(dot) !== cellAt(supposed[0]));
  const chain = message("game.chain_end", { cell: supposed });
  const end = inWords(alike.length > 0 ? message("chain.alike", { chain, cells: alike }) : chain);
  return links.map((link, n) => {
    const [told, isLast] = [links.slice(0, n + 1), n === links.length - 1];
    const shown = consequences.slice(0, isLast ? undefined : consequences.indexOf(links[n + 1]));
    const supposedStars = shown.flatMap(({ stars }) => stars);
    return {
      text: isLast ? end : "",
      focus: link.focus,
      targets: isLast ? dots : [...link.stars, ...link.dots],
      blocks: link.blocks,
      lines: told.map(({ text }) => text),
      supposedStars,
      supposedDots: [...shown.flatMap((each) => each.dots), ...neighboursOf(supposedStars, board)],
      numbers: told.flatMap((each, place) =>
        [...each.stars, ...each.dots].map((cell) => numbered(cell, place + 1)),
      ),
    };
  });
}

/** @param {Pair} cell @param {number} number @returns {[Pair, number]} */
const numbered = (cell, number) => [cell, number];

/** Where to look, then why. @param {Step} step @param {Board} board @returns {Stage[]} */
function stagesOf(step, board) {
  const { where, text, focus, blocks, stars, dots, consequences } = step;
  const first = { text: say("look", { where }), focus };
  if (consequences.length > 1) return [{ ...first, focus: consequences[0].stars }, ...chainStages(step, board)];
  const { stars: supposedStars = [], dots: closed = [] } = consequences.at(0) ?? {};
  const supposedDots = [...closed, ...neighboursOf(supposedStars, board)];
  return [first, { text, focus, blocks, targets: [...stars, ...dots], supposedStars, supposedDots }];
}

/** The stages of one hint, and the move that they lead to. */
export class ShownHint {
  place = 0;

  /** It counts the dots that the stars imply. @param {import("./game.js").Game} game It must not be solved. */
  constructor({ puzzle, marks, status }) {
    const [stars, dots] = [STAR, DOT].map((mark) => markedWith(puzzle, marks, mark));
    const found = hint(puzzle, { stars, dots }, { regionNames: REGION_LETTERS, autoDots: true });
    if (found === null) throw new Error("a solved game has no hint");
    this.isMistake = found.kind === "mistake";
    this.marks = [...marks];
    /** Cells that the player's stars rule out. The hint treats them as dotted, even if they are not. */
    this.implied = this.isMistake ? new Set() : status.ruledOut;
    if (found.kind === "mistake") {
      /** @type {Stage[]} */
      this.stages = [{ text: found.text, focus: found.focus, targets: [found.cell] }];
      this.move = { cells: cellsOf(puzzle, [found.cell]), mark: EMPTY };
    } else {
      const isOpen = (/** @type {Pair} */ pair) =>
        cellsOf(puzzle, [pair]).every((cell) => marks[cell] === EMPTY && !status.ruledOut.has(cell));
      this.stages = stagesOf({ ...found, focus: found.focus.filter(isOpen) }, boardOf(puzzle));
      const cells = cellsOf(puzzle, [...found.stars, ...found.dots]);
      this.move = { cells, mark: found.stars.length > 0 ? STAR : DOT };
    }
  }

  /**
   * Whether the hint should stay: its move is unfinished, and the player has changed only its cells
   * or the implied ones. Any mark is allowed there, since the first of two taps for a dot makes a star.
   * @param {import("./game.js").Game} game
   */
  standsIn({ marks, status }) {
    const { cells, mark } = this.move;
    const mayChange = (/** @type {number} */ cell) =>
      !this.isMistake && (cells.includes(cell) || (this.implied.has(cell) && this.marks[cell] === EMPTY));
    return (
      !status.solved &&
      cells.some((cell) => marks[cell] !== mark) &&
      marks.every((now, cell) => now === this.marks[cell] || mayChange(cell))
    );
  }

  get stage() {
    return this.stages[this.place];
  }

  get isTold() {
    return this.place === this.stages.length - 1;
  }

  /** What the hint button says now. */
  get button() {
    if (this.isTold) return say(this.isMistake ? "remove" : "do_it");
    return say(this.place === 0 ? "why" : "then");
  }
}
