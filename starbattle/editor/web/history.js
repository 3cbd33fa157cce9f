// The present draft, with undo and redo.

/** @typedef {import("./draft.js").Draft} Draft */

const MOST_UNDOS = 200;

export class History {
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** Whether the stroke in progress has its undo step yet. */
  #hasStep = false;

  /** @param {Draft} draft @param {() => void} onChange */
  constructor(draft, onChange) {
    this.draft = draft;
    this.onChange = onChange;
  }

  /** @param {Draft} draft @param {boolean} [extend] Whether it goes on with the last change, as one step. */
  change(draft, extend = false) {
    this.#hasStep &&= extend;
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    if (!this.#hasStep) this.past = [...this.past, this.draft].slice(-MOST_UNDOS);
    [this.draft, this.future, this.#hasStep] = [draft, [], true];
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
    [this.draft, this.#hasStep] = [draft, false];
    this.onChange();
  }
}
