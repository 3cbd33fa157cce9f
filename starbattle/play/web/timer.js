// A stopwatch.

export class Timer {
  #banked = 0;
  /** @type {number | null} */
  #since = null;

  get milliseconds() {
    return this.#banked + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  get isRunning() {
    return this.#since !== null;
  }

  /** @param {boolean} running @param {number} [milliseconds] */
  set(running, milliseconds = this.milliseconds) {
    this.#banked = milliseconds;
    this.#since = running ? performance.now() : null;
  }

  toString() {
    return clockTime(this.milliseconds);
  }
}

/** @param {number} milliseconds */
export function clockTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
