// The tools and the palette: which is chosen, and what its stroke does.

import { byId, element } from "../../play/web/dom.js";
import { field, onClicks } from "./controls.js";
import { FREE, VOID, lettersFor } from "./draft.js";
import { painted, withLocksToggled, withStarToggled } from "./painting.js";
import { SETTINGS } from "./settings.js";
import { withWallsToggled } from "./walls.js";

/** @typedef {import("./draft.js").Draft} Draft @typedef {import("./draft.js").Edge} Edge */

/** @type {Record<string, string>} */
const ADVICE = {
  paint: "Choose a letter, and drag over cells. A right-click frees a cell.",
  wall: "Drag along the lines. An area that you close off becomes a region. Begin on a wall to rub out.",
  erase: "Drag over cells to free them.",
  void: "Drag over cells that are to hold no star. Begin on a void to free them.",
  given: "Tap a cell to give its star, or to take it back.",
  lock: "Tap the regions that Finish must not change.",
};

export class Tools {
  tool = "paint";
  letter = "A";
  /** The drag in progress: the draft before it, and its cells or edges so far. Each move applies them all again. @type {{base: Draft, parts: any[]} | null} */
  #stroke = null;
  #palette = "";

  /** @param {import("./history.js").History} history */
  constructor(history) {
    this.history = history;
    onClicks(Object.fromEntries(Object.keys(ADVICE).map((tool) => [`tool-${tool}`, () => this.take(tool)])));
  }

  /** @param {string} tool @param {string} [letter] */
  take(tool, letter = this.letter) {
    [this.tool, this.letter] = [tool, letter];
    this.draw();
  }

  draw() {
    const letters = lettersFor(this.history.draft);
    if (!letters.includes(this.letter)) this.letter = letters[0];
    if (this.#palette !== letters.join()) byId("palette").replaceChildren(...letters.map((each) => this.#swatch(each)));
    this.#palette = letters.join();
    for (const swatch of byId("palette").children)
      swatch.setAttribute("aria-pressed", `${this.tool === "paint" && swatch.textContent === this.letter}`);
    for (const tool of Object.keys(ADVICE)) byId(`tool-${tool}`).setAttribute("aria-pressed", `${tool === this.tool}`);
    byId("wall-layer").hidden = this.tool !== "wall";
    byId("advice").textContent = ADVICE[this.tool];
  }

  /** @param {string} letter */
  #swatch(letter) {
    const swatch = /** @type {HTMLElement} */ (element("button", { "aria-label": `Region ${letter}` }, letter));
    swatch.style.setProperty("--fill", SETTINGS.colours[letter]);
    swatch.addEventListener("click", () => this.take("paint", letter));
    return swatch;
  }

  /** @template T @param {T[]} parts @param {boolean} extend @param {(base: Draft, parts: T[], symmetry: string) => Draft} apply */
  #grow(parts, extend, apply) {
    const { base, parts: earlier } = (extend && this.#stroke) || { base: this.history.draft, parts: [] };
    this.#stroke = { base, parts: [...earlier, ...parts] };
    this.history.change(apply(base, this.#stroke.parts, field("symmetry").value), extend);
  }

  /** @param {number[]} cells @param {boolean} extend @param {string} [tool] */
  strokeCells(cells, extend, tool = this.tool) {
    this.#grow(cells, extend, (base, all, symmetry) => {
      if (tool === "given") return withStarToggled(base, all, symmetry);
      if (tool === "lock") return withLocksToggled(base, all, symmetry);
      const label = { paint: this.letter, erase: FREE, void: base.labels[all[0]] === VOID ? FREE : VOID }[tool];
      return label ? painted(base, all, label, symmetry) : base;
    });
  }

  /** @param {Edge[]} edges @param {boolean} extend */
  strokeEdges(edges, extend) {
    this.#grow(edges, extend, withWallsToggled);
  }
}
