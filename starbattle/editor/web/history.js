// The present draft, with undo and redo.

/** @typedef {import("./draft.js").Draft} Draft */

const MOST_UNDOS = 200;

export class History {
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** Whether the draft from before the stroke in progress is in `past` already. */
  #isStrokeRecorded = false;

  /** @param {Draft} draft @param {() => void} onChange */
  constructor(draft, onChange) {
    this.draft = draft;
    this.onChange = onChange;
  }

  /** @param {Draft} draft @param {boolean} [extend] Whether this continues the last change, so that one Undo takes back both. */
  change(draft, extend = false) {
    this.#isStrokeRecorded &&= extend;
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    if (!this.#isStrokeRecorded) this.past = [...this.past, this.draft].slice(-MOST_UNDOS);
    [this.draft, this.future, this.#isStrokeRecorded] = [draft, [], true];
    this.onChange();
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  #move(from, to) {
    const draft = from.pop();
    if (draft === undefined) return;
    to.push(this.draft);
    [this.draft, this.#isStrokeRecorded] = [draft, false];
    this.onChange();
  }
}
