// Draws the board. It reads the game and never changes it.

import { byId, element, upTo } from "./dom.js";
import { DOT, EMPTY, STAR, VOID } from "./rules.js";

const REGION_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234";
const LARGE_BOARD = 13;
const FLASH_MILLISECONDS = 600;

export class BoardView {
  cursor = 0;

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
    byId("frame").classList.toggle("large", size >= LARGE_BOARD);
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
      made.dataset.letter = REGION_LETTERS[regions[cell]];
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
    return `${place}, region ${REGION_LETTERS[regions[cell]]}, ${content}${fault}`;
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {boolean} autoDot
   * @param {import("./hints.js").Stage | undefined} stage
   */
  draw(game, autoDot, stage) {
    const shown = game.shownMarks(autoDot);
    byId("board").classList.toggle("hinting", stage !== undefined);
    byId("board").classList.toggle("solved", game.status.solved);
    byId("blocks").setAttribute("d", stage?.blocks ?? "");
    this.cells.forEach((node, cell) => {
      const isIn = (/** @type {number[] | undefined} */ cells) => cells?.includes(cell) ?? false;
      const classes = {
        star: shown[cell] === STAR,
        dot: game.marks[cell] === DOT,
        auto: shown[cell] !== game.marks[cell],
        conflict: game.status.conflicts.has(cell),
        focus: isIn(stage?.focus),
        target: isIn(stage?.targets),
        "ghost-star": shown[cell] === EMPTY && isIn(stage?.ghostStars),
        "ghost-dot": shown[cell] === EMPTY && isIn(stage?.ghostDots),
      };
      for (const [name, isOn] of Object.entries(classes)) node.classList.toggle(name, isOn);
      node.setAttribute("aria-label", this.#label(cell, shown[cell], classes.conflict));
    });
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
  }
}
