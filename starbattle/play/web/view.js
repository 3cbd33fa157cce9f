// Draws the board. It reads the game and never changes it.

import { byId, element } from "./dom.js";
import { VOID } from "./kit/board.js";
import { upTo } from "./kit/cells.js";
import { REGION_LETTERS } from "./kit/words.js";
import { say } from "./language.js";
import { DOT, EMPTY, STAR, cellsOf } from "./rules.js";
import { Zoom, boundsOf } from "./zoom.js";

const FLASH_MILLISECONDS = 600;
const BLOCK_INSET = 0.1;
// A hint picks out its cells by fading the others. Fading hardly changes a colour whose red, green
// and blue are all d0 or more, so a hint's cells of such a colour are tinted.
const PALE_COLOUR = /^#(?:[d-f].){3}$/i;

export class BoardView {
  cursor = 0;
  /** What each cell showed when it was last drawn. @type {string[]} */
  #drawn = [];

  /** @param {import("./rules.js").Puzzle} puzzle */
  constructor(puzzle) {
    const { size } = puzzle;
    this.puzzle = puzzle;
    this.regions = puzzle.regions.flat();
    this.cells = this.regions.map((_, cell) => this.#makeCell(cell));
    for (const name of /** @type {const} */ (["lettered", "split", "given"]))
      for (const cell of cellsOf(puzzle, puzzle[name])) this.cells[cell].classList.add(name);
    const rows = upTo(size).map((row) => this.cells.slice(row * size, (row + 1) * size));
    byId("board").replaceChildren(
      ...rows.map((cells) => element("div", { role: "row" }, ...cells)),
    );
    for (const ruler of ["rows", "columns"]) {
      byId(ruler).replaceChildren(...upTo(size).map((line) => element("span", {}, `${line + 1}`)));
    }
    byId("frame").style.setProperty("--size", `${size}`);
    byId("walls").setAttribute("viewBox", `0 0 ${size} ${size}`);
    byId("wall-path").setAttribute("d", puzzle.walls);
    this.zoom = new Zoom(size);
  }

  /** @param {number} cell */
  #makeCell(cell) {
    const region = this.regions[cell];
    const star = element(
      "svg:svg",
      { "aria-hidden": "true" },
      element("svg:use", { href: "#star" }),
    );
    const attributes = {
      role: "gridcell",
      class: "cell",
      tabindex: cell ? -1 : 0,
      "data-cell": cell,
    };
    const made = element("div", attributes, star, element("span", { class: "number" }));
    made.classList.toggle("void", region === VOID);
    made.classList.toggle("pale", region < 0 || PALE_COLOUR.test(this.puzzle.colours[region]));
    if (region >= 0) {
      made.style.setProperty("--fill", this.puzzle.colours[region]);
      made.dataset.letter = REGION_LETTERS[region];
    }
    return made;
  }

  /** @param {number} cell @param {number} mark @param {number} shade */
  #label(cell, mark, shade) {
    const [{ size }, { classList, dataset }] = [this.puzzle, this.cells[cell]];
    const fixed = ["void", "given"].find((name) => classList.contains(name));
    const label = say("cell", {
      row: Math.floor(cell / size) + 1,
      column: (cell % size) + 1,
      region: dataset.letter ?? "none",
      content: fixed ?? { [STAR]: "star", [DOT]: "dot" }[mark] ?? "empty",
      conflict: classList.contains("conflict"),
    });
    return say("cell_notes", { label, tried: classList.contains("tried"), shade });
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {boolean} autoDot
   * @param {import("./hints.js").ShownHint | null} hint
   */
  draw(game, autoDot, hint) {
    const [{ puzzle }, stage] = [this, hint?.stage];
    // A hint counts the dots that the stars imply, so it shows them.
    const ruledOut = autoDot ? game.status.ruledOut : hint?.implied;
    const shown = game.marks.map((mark, cell) => (mark === EMPTY && ruledOut?.has(cell) ? DOT : mark));
    const [focus, targets, ghostStars, ghostDots] = [
      stage?.focus,
      stage?.targets,
      stage?.supposedStars,
      stage?.supposedDots,
    ].map((pairs) => new Set(cellsOf(puzzle, pairs)));
    for (const cell of hint?.move.cells ?? []) if (game.marks[cell] === hint?.move.mark) targets.delete(cell);
    const numbers = new Map(stage?.numbers?.map(([at, n]) => [cellsOf(puzzle, [at])[0], n]));
    const blocks = (stage?.blocks ?? []).map((pairs) => this.#outline(cellsOf(puzzle, pairs)));
    byId("board").classList.toggle("hinting", hint !== null);
    byId("board").classList.toggle("solved", game.status.solved);
    byId("blocks").setAttribute("d", blocks.join(""));
    this.cells.forEach((node, cell) => {
      const classes = {
        star: shown[cell] === STAR,
        dot: game.marks[cell] === DOT,
        auto: shown[cell] !== game.marks[cell],
        tried: game.isTrying && game.sheet.isTried(cell) && game.marks[cell] !== EMPTY,
        conflict: game.status.conflicts.includes(cell),
        focus: focus.has(cell),
        target: targets.has(cell),
        "ghost-star": shown[cell] === EMPTY && ghostStars.has(cell),
        "ghost-dot": shown[cell] === EMPTY && ghostDots.has(cell),
      };
      const shade = game.sheet.shades[cell];
      // Drawing all the cells of a large board anew would make each tap slow.
      const look = [...Object.values(classes), shade, numbers.get(cell)].join();
      if (look === this.#drawn[cell]) return;
      this.#drawn[cell] = look;
      for (const [name, isOn] of Object.entries(classes)) node.classList.toggle(name, isOn);
      node.dataset.shade = `${shade}`;
      node.setAttribute("aria-label", this.#label(cell, shown[cell], shade));
      if (numbers.has(cell)) node.dataset.link = `${numbers.get(cell)}`;
      else delete node.dataset.link;
      /** @type {Element} */ (node.lastChild).textContent = node.dataset.link ?? "";
    });
  }

  /** @param {number[]} cells */
  #outline(cells) {
    const { top, left, bottom, right } = boundsOf(this.puzzle.size, cells);
    return `M${left + BLOCK_INSET},${top + BLOCK_INSET}H${right - BLOCK_INSET}V${bottom - BLOCK_INSET}H${left + BLOCK_INSET}z`;
  }

  /** Move the keyboard's cursor to a cell without scrolling, since a finger may be on the board. @param {number} cell */
  noteCursor(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
  }

  /** @param {number} cell */
  moveCursor(cell) {
    this.noteCursor(cell);
    this.cells[cell].focus({ preventScroll: true });
    this.cells[cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number[]} cells */
  flash(cells) {
    for (const { classList } of cells.map((cell) => this.cells[cell])) {
      classList.add("flash");
      setTimeout(() => classList.remove("flash"), FLASH_MILLISECONDS);
    }
  }
}
