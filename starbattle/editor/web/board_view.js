// Draws a draft and the marks on it, in the game's own cells and styles.

import { byId, element } from "../../play/web/dom.js";
import { upTo } from "../../play/web/kit/cells.js";
import { Zoom } from "../../play/web/zoom.js";
import { FREE, VOID, isRegion } from "./draft.js";
import { areasWithin, wallPath } from "./geometry.js";
import { SETTINGS } from "./settings.js";
import { wallsOf } from "./walls.js";

/** The styles that a cell can have, each with its words for a screen reader. */
const MARKS = {
  star: "star",
  dot: "no star",
  "ghost-star": "red star",
  "ghost-dot": "red cross",
  focus: "highlighted",
  target: "settled by this step",
  warned: "see the warning",
};
const LOCKED_SHADE = "1";

/** @typedef {Partial<Record<keyof typeof MARKS, number[]>> & {numbers?: Record<number, number>}} Marks */

export class BoardView {
  cursor = 0;
  /** @type {HTMLElement[]} */
  cells = [];
  zoom = new Zoom(0);
  /** What each cell showed when it was last drawn. @type {string[]} */
  #drawn = [];

  /** @param {number} size */
  #build(size) {
    this.cells = upTo(size * size).map((cell) => {
      const star = element("svg:svg", { "aria-hidden": "true" }, element("svg:use", { href: "#star" }));
      const attributes = { role: "gridcell", tabindex: cell ? -1 : 0, "data-cell": cell };
      return /** @type {HTMLElement} */ (element("div", attributes, star, element("span", { class: "number" })));
    });
    const rows = upTo(size).map((row) => this.cells.slice(row * size, (row + 1) * size));
    byId("board").replaceChildren(...rows.map((cells) => element("div", { role: "row" }, ...cells)));
    for (const ruler of ["rows", "columns"])
      byId(ruler).replaceChildren(...upTo(size).map((line) => element("span", {}, `${line + 1}`)));
    byId("frame").style.setProperty("--size", `${size}`);
    byId("walls").setAttribute("viewBox", `0 0 ${size} ${size}`);
    [this.cursor, this.#drawn, this.zoom] = [0, [], new Zoom(size)];
  }

  /** @param {import("./draft.js").Draft} draft @param {Marks} marks */
  draw(draft, marks) {
    const { size, labels, given, locked } = draft;
    if (this.cells.length !== labels.length) this.#build(size);
    byId("wall-path").setAttribute("d", wallPath(size, wallsOf(draft)));
    byId("board").classList.toggle("hinting", Boolean(marks.focus?.length));
    const cellsWithLetter = areasWithin(size, ([a, b]) => labels[a] !== labels[b]).map(([first]) => first);
    const kinds = /** @type {(keyof typeof MARKS)[]} */ (Object.keys(MARKS));
    labels.forEach((label, cell) => {
      const own = kinds.filter((kind) => marks[kind]?.includes(cell));
      const [isGiven, isLocked] = [given.includes(cell), locked.includes(label)];
      const classes = [
        ...["cell", ...own],
        label === VOID && "void",
        label === FREE && "pale",
        isGiven && "given star",
        isRegion(label) && cellsWithLetter.includes(cell) && "named",
      ];
      const look = [classes, label, isLocked, marks.numbers?.[cell]].join();
      if (look === this.#drawn[cell]) return;
      this.#drawn[cell] = look;
      const words = [
        `Row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`,
        { [FREE]: "free", [VOID]: "void" }[label] ?? `region ${label}`,
        isLocked && "locked",
        ...(isGiven ? ["given star"] : own.map((kind) => MARKS[kind])),
      ];
      const node = this.cells[cell];
      node.className = classes.filter(Boolean).join(" ");
      node.setAttribute("aria-label", words.filter(Boolean).join(", "));
      node.style.setProperty("--fill", SETTINGS.colours[label] ?? null);
      Object.assign(node.dataset, { letter: label, shade: isLocked ? LOCKED_SHADE : "0" });
      /** @type {Element} */ (node.lastChild).textContent = `${marks.numbers?.[cell] ?? ""}`;
    });
  }

  /** @param {number} cell */
  noteCursor(cell) {
    this.cells[this.cursor].tabIndex = -1;
    this.cursor = cell;
    this.cells[cell].tabIndex = 0;
  }
}
