// How much of a large board is in view. Only a button or a key changes it, and never a tap on a cell.

import { byId } from "./dom.js";

const LARGE_BOARD = 13;

/** The rectangle round some cells. `bottom` and `right` are one past its last row and column. @param {number} size @param {number[]} cells */
export function boundsOf(size, cells) {
  const [rows, columns] = [cells.map((cell) => Math.floor(cell / size)), cells.map((cell) => cell % size)];
  return {
    top: Math.min(...rows),
    left: Math.min(...columns),
    bottom: Math.max(...rows) + 1,
    right: Math.max(...columns) + 1,
  };
}

export class Zoom {
  /** Whether the cells were made smaller than their full zoomed size, to fit a hint. */
  #isShrunk = false;
  /** The cells to zoom in on. @type {number[]} */
  #subject = [];

  /** @param {number} size */
  constructor(size) {
    this.size = size;
    byId("zoom").hidden = size < LARGE_BOARD;
    byId("viewport").classList.remove("zoomed");
    this.zoomBackIn();
  }

  get isOn() {
    return byId("viewport").classList.contains("zoomed");
  }

  /** Turn the zoom on or off. If a hint has shrunk the cells, restore their zoomed size instead. */
  toggle() {
    if (!this.#isShrunk) byId("viewport").classList.toggle("zoomed");
    this.zoomBackIn();
  }

  /** Bring cells into view, zooming out only as far as they need. @param {number[]} cells @param {number[]} subject Those of them that matter most. */
  fit(cells, subject) {
    if (cells.length === 0) return;
    this.#subject = subject.length > 0 ? subject : cells;
    const { top, left, bottom, right } = boundsOf(this.size, cells);
    this.#makeRoomFor(bottom - top, right - left);
    this.#centre(cells);
  }

  /** Give the cells their full zoomed size again, and centre on the last hint's main cells. */
  zoomBackIn() {
    this.#makeRoomFor(1, 1);
    if (this.#subject.length === 0) return;
    const { top, left, bottom, right } = boundsOf(this.size, this.#subject);
    const { clientWidth, clientHeight } = byId("viewport");
    const fits = (right - left) * this.#cell < clientWidth && (bottom - top) * this.#cell < clientHeight;
    // Centring on cells that lie far apart could show none of them, so then the first is centred.
    this.#centre(fits ? this.#subject : this.#subject.slice(0, 1));
  }

  get #cell() {
    return byId("board").offsetWidth / this.size;
  }

  /** @param {number} rows @param {number} columns */
  #makeRoomFor(rows, columns) {
    const cellFor = (/** @type {number} */ down, /** @type {number} */ across) => {
      byId("frame").style.setProperty("--rows-in-view", `${down}`);
      byId("frame").style.setProperty("--columns-in-view", `${across}`);
      return this.#cell;
    };
    this.#isShrunk = this.isOn && cellFor(1, 1) > cellFor(rows, columns);
    byId("zoom").setAttribute("aria-pressed", `${this.isOn && !this.#isShrunk}`);
  }

  /** @param {number[]} cells */
  #centre(cells) {
    const { top, left, bottom, right } = boundsOf(this.size, cells);
    const [viewport, ruler] = [byId("viewport"), byId("rows").offsetWidth];
    viewport.scrollLeft = (this.#cell * (left + right) + ruler - viewport.clientWidth) / 2;
    viewport.scrollTop = (this.#cell * (top + bottom) + ruler - viewport.clientHeight) / 2;
  }
}
