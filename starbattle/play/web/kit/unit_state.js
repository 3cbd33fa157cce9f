// The open cells of one row, column or region, and its need: the number of stars that it still lacks.
// The search for a chain meets the same few states thousands of times, so each is made once and keeps
// whatever has been worked out about it.

import { columnOf, rowOf } from "./cells.js";
import { agreed, room } from "./star_placements.js";

export class UnitState {
  /** The states of this unit so far, by their need and cells. @type {Map<string, UnitState>} */
  #known;
  /** The results of `after`, by index in `cells`. The first half is for dots, and the second for stars. @type {UnitState[]} */
  #next;
  /** The results of `roomIn`. A key is a set of rows as bits, or the complement of a set of columns. @type {Map<number, number> | undefined} */
  #rooms;
  /** @type {ReturnType<typeof agreed> | undefined} */
  #agreed;
  /** @type {boolean | undefined} */
  #hasRoom;
  /** A bit for each row that has an open cell, and the same for columns. */
  rows = 0;
  columns = 0;

  /** @param {number[]} cells The open ones. @param {number} need @param {Map<string, UnitState>} [known] */
  constructor(cells, need, known) {
    this.cells = cells;
    this.need = need;
    this.#known = known ?? new Map();
    this.#next = new Array(2 * cells.length);
    /** No other state of the same unit has this number. */
    this.number = known ? known.size + 1 : 0;
    for (const cell of cells) {
      this.rows |= 1 << rowOf(cell);
      this.columns |= 1 << columnOf(cell);
    }
  }

  /** The unit's state once a cell is marked. @param {number} cell An open cell of the unit. @param {number} stars 1 for a star there, and 0 for a dot. */
  after(cell, stars) {
    const place = this.cells.indexOf(cell) + stars * this.cells.length;
    return (this.#next[place] ??= this.#without(cell, stars));
  }

  /** @param {number} cell @param {number} stars */
  #without(cell, stars) {
    const [cells, need] = [this.cells.filter((other) => other !== cell), this.need - stars];
    const key = String.fromCharCode(need, ...cells);
    if (!this.#known.has(key)) this.#known.set(key, new UnitState(cells, need, this.#known));
    return /** @type {UnitState} */ (this.#known.get(key));
  }

  /** How many of the stars that the unit needs fit in some rows or columns. @param {boolean} areRows @param {number} lines A bit for each of those lines. */
  roomIn(areRows, lines) {
    const bits = lines & (areRows ? this.rows : this.columns);
    const key = areRows ? bits : ~bits;
    return this.#rooms?.get(key) ?? this.#measure(areRows ? rowOf : columnOf, bits, key);
  }

  /** @param {(cell: number) => number} lineOf @param {number} lines @param {number} key */
  #measure(lineOf, lines, key) {
    const cells = this.cells.filter((cell) => (lines >> lineOf(cell)) & 1);
    const count = room(cells, this.need);
    (this.#rooms ??= new Map()).set(key, count);
    return count;
  }

  get hasRoom() {
    return (this.#hasRoom ??= room(this.cells, this.need) >= this.need);
  }

  /** The marks on which all ways to place the unit's stars agree, from `agreed` in star_placements.js. @param {import("./position.js").Position} start The player's position. */
  agreed(start) {
    if (this.#agreed === undefined) this.#agreed = agreed(start, this.cells, this.need);
    return this.#agreed;
  }
}
