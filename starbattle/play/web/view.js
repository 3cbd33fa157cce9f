// Draws the board. It reads the game and never changes it.

import { byId, element, upTo } from "./dom.js";
import { DOT, EMPTY, STAR, VOID, regionLetter } from "./rules.js";

const LARGE_BOARD = 13;
const FLASH_MILLISECONDS = 600;
const BLOCK_INSET = 0.1;

export class BoardView {
  cursor = 0;
  /** @type {number[]} */
  #followed = [];

  /** @param {import("./rules.js").Puzzle} puzzle */
  constructor(puzzle) {
    const { size } = puzzle;
    this.puzzle = puzzle;
    this.cells = puzzle.regions.map((_, cell) => this.#makeCell(cell));
    const rows = upTo(size).map((row) => this.cells.slice(row * size, (row + 1) * size));
    byId("board").replaceChildren(
      ...rows.map((cells) => element("div", { role: "row" }, ...cells)),
    );
    for (const ruler of ["rows", "columns"]) {
      byId(ruler).replaceChildren(...upTo(size).map((line) => element("span", {}, `${line + 1}`)));
    }
    byId("frame").style.setProperty("--size", `${size}`);
    byId("zoom").hidden = size < LARGE_BOARD;
    byId("walls").setAttribute("viewBox", `0 0 ${size} ${size}`);
    byId("wall-path").setAttribute("d", puzzle.walls);
    byId("rule").textContent = puzzle.rule;
    this.setZoom(false);
  }

  /** @param {number} cell */
  #makeCell(cell) {
    const { regions, colours, lettered, split } = this.puzzle;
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
    const made = element("div", attributes, star);
    if (regions[cell] === VOID) {
      made.classList.add("void");
    } else {
      made.style.setProperty("--fill", colours[regions[cell]]);
      made.dataset.letter = regionLetter(regions[cell]);
    }
    made.classList.toggle("lettered", lettered.includes(cell));
    made.classList.toggle("split", split.includes(cell));
    return made;
  }

  /** @param {number} cell @param {number} mark @param {boolean} inConflict */
  #label(cell, mark, inConflict) {
    const { size, regions } = this.puzzle;
    const place = `Row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;
    if (regions[cell] === VOID) return `${place}, blocked`;
    const content = { [STAR]: "star", [DOT]: "dot" }[mark] ?? "empty";
    const fault = inConflict ? ", breaks a rule" : "";
    return `${place}, region ${regionLetter(regions[cell])}, ${content}${fault}`;
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {boolean} autoDot
   * @param {import("./hints.js").Stage | undefined} stage
   */
  draw(game, autoDot, stage) {
    // A hint counts the dots that the stars imply, so it shows them.
    const shown = game.shownMarks(autoDot || (stage !== undefined && !stage.isMistake));
    const links = stage?.links ?? [];
    const ghostStars = links.flatMap((link) => link.stars);
    const ghostDots = links
      .flatMap((link) => link.shaded ?? [])
      .filter((cell) => !ghostStars.includes(cell));
    byId("board").classList.toggle("hinting", stage !== undefined);
    byId("board").classList.toggle("solved", game.status.solved);
    byId("blocks").setAttribute(
      "d",
      (stage?.blocks ?? []).map((cells) => this.#outline(cells)).join(""),
    );
    this.cells.forEach((node, cell) => {
      const isIn = (/** @type {number[] | undefined} */ cells) => cells?.includes(cell) ?? false;
      const classes = {
        star: shown[cell] === STAR,
        dot: game.marks[cell] === DOT,
        auto: shown[cell] !== game.marks[cell],
        conflict: game.status.conflicts.has(cell),
        focus: isIn(stage?.focus),
        target: isIn(stage?.targets),
        "ghost-star": shown[cell] === EMPTY && isIn(ghostStars),
        "ghost-dot": shown[cell] === EMPTY && isIn(ghostDots),
      };
      for (const [name, isOn] of Object.entries(classes)) node.classList.toggle(name, isOn);
      node.setAttribute("aria-label", this.#label(cell, shown[cell], classes.conflict));
      const link = links.findIndex(({ stars, dots }) => isIn(stars) || isIn(dots));
      if (link < 0) delete node.dataset.link;
      else node.dataset.link = `${link + 1}`;
    });
    this.#follow([...(stage?.focus ?? []), ...(stage?.targets ?? [])]);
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
    this.#followed = cells;
    const { style } = byId("frame");
    if (cells.length === 0) return;
    const { top, left, bottom, right } = this.#bounds(cells);
    style.setProperty("--rows-in-view", `${bottom - top}`);
    style.setProperty("--columns-in-view", `${right - left}`);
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
    for (const lines of ["rows", "columns"])
      byId("frame").style.removeProperty(`--${lines}-in-view`);
    this.#follow(this.#followed);
  }
}
