// Draws the board. It reads the game and never changes it.

import { byId, element } from "./dom.js";
import { VOID } from "./kit/board.js";
import { upTo } from "./kit/cells.js";
import { REGION_LETTERS } from "./kit/words.js";
import { inWords, say } from "./language.js";
import { DOT, EMPTY, STAR, cellsOf } from "./rules.js";

const LARGE_BOARD = 13;
const FLASH_MILLISECONDS = 600;
const BLOCK_INSET = 0.1;

export class BoardView {
  cursor = 0;
  /** @type {number[]} */
  #followed = [];
  /** Where the view stays when a hint ends. @type {number[]} */
  #lastTargets = [];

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
    for (const lines of ["rows", "columns"])
      byId("frame").style.removeProperty(`--${lines}-in-view`);
    byId("zoom").hidden = size < LARGE_BOARD;
    byId("walls").setAttribute("viewBox", `0 0 ${size} ${size}`);
    byId("wall-path").setAttribute("d", puzzle.walls);
    byId("rule").textContent = inWords(puzzle.rule);
    byId("guide-rule").textContent = say("guide.rule", { rule: puzzle.rule });
    document.body.classList.toggle("shapeless", puzzle.colours.length === 0);
    this.setZoom(false);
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
    if (region >= 0) {
      made.style.setProperty("--fill", this.puzzle.colours[region]);
      made.dataset.letter = REGION_LETTERS[region];
    }
    return made;
  }

  /** @param {number} cell @param {number} mark @param {boolean} inConflict */
  #label(cell, mark, inConflict) {
    const [{ size }, { classList, dataset }] = [this.puzzle, this.cells[cell]];
    const fixed = ["void", "given"].find((name) => classList.contains(name));
    return say("cell", {
      row: Math.floor(cell / size) + 1,
      column: (cell % size) + 1,
      region: dataset.letter ?? "none",
      content: fixed ?? { [STAR]: "star", [DOT]: "dot" }[mark] ?? "empty",
      conflict: inConflict,
    });
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {boolean} autoDot
   * @param {import("./hints.js").ShownHint | null} hint
   */
  draw(game, autoDot, hint) {
    const [{ puzzle }, stage] = [this, hint?.stage];
    // A hint counts the dots that the stars imply, so it shows them.
    const shown = game.shownMarks(autoDot || (hint !== null && !hint.isMistake));
    const [focus, targets, ghostStars, ghostDots] = [
      stage?.focus,
      stage?.targets,
      stage?.supposedStars,
      stage?.supposedDots,
    ].map((pairs) => new Set(cellsOf(puzzle, pairs)));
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
        conflict: game.status.conflicts.includes(cell),
        focus: focus.has(cell),
        target: targets.has(cell),
        "ghost-star": shown[cell] === EMPTY && ghostStars.has(cell),
        "ghost-dot": shown[cell] === EMPTY && ghostDots.has(cell),
      };
      for (const [name, isOn] of Object.entries(classes)) node.classList.toggle(name, isOn);
      node.setAttribute("aria-label", this.#label(cell, shown[cell], classes.conflict));
      if (numbers.has(cell)) node.dataset.link = `${numbers.get(cell)}`;
      else delete node.dataset.link;
      /** @type {Element} */ (node.lastChild).textContent = node.dataset.link ?? "";
    });
    this.#follow([...focus, ...targets]);
    this.#lastTargets = [...(targets.size > 0 ? targets : focus)];
  }

  /** The first and last row and column of some cells. @param {number[]} cells */
  #bounds(cells) {
    const { size } = this.puzzle;
    const [rows, columns] = [
      cells.map((cell) => Math.floor(cell / size)),
      cells.map((cell) => cell % size),
    ];
    return {
      top: Math.min(...rows),
      left: Math.min(...columns),
      bottom: Math.max(...rows) + 1,
      right: Math.max(...columns) + 1,
    };
  }

  /** @param {number[]} cells */
  #outline(cells) {
    const { top, left, bottom, right } = this.#bounds(cells);
    return `M${left + BLOCK_INSET},${top + BLOCK_INSET}H${right - BLOCK_INSET}V${bottom - BLOCK_INSET}H${left + BLOCK_INSET}z`;
  }

  /** Bring a hint's cells into view, zooming out only as far as they need. @param {number[]} cells */
  #follow(cells) {
    const { style } = byId("frame");
    const centred = cells.length > 0 ? cells : this.#lastTargets;
    this.#followed = cells;
    if (centred.length === 0) return;
    const { top, left, bottom, right } = this.#bounds(centred);
    style.setProperty("--rows-in-view", `${cells.length > 0 ? bottom - top : 1}`);
    style.setProperty("--columns-in-view", `${cells.length > 0 ? right - left : 1}`);
    const [viewport, ruler] = [byId("viewport"), byId("rows").offsetWidth];
    const cell = byId("board").offsetWidth / this.puzzle.size;
    viewport.scrollLeft = (cell * (left + right) + ruler - viewport.clientWidth) / 2;
    viewport.scrollTop = (cell * (top + bottom) + ruler - viewport.clientHeight) / 2;
  }

  get isZoomed() {
    return byId("viewport").classList.contains("zoomed");
  }

  /** @param {number} cell The focus is the cursor. */
  moveCursor(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
    this.cells[cell].focus();
  }

  /** @param {number[]} cells */
  flash(cells) {
    for (const { classList } of cells.map((cell) => this.cells[cell])) {
      classList.add("flash");
      setTimeout(() => classList.remove("flash"), FLASH_MILLISECONDS);
    }
  }

  /** @param {boolean} [isOn] Without it, the zoom is toggled. */
  setZoom(isOn) {
    const zoomed = byId("viewport").classList.toggle("zoomed", isOn);
    byId("zoom").setAttribute("aria-pressed", `${zoomed}`);
    this.#follow(this.#followed);
  }
}
