// Saved games. Storage may be blocked, full or damaged: play goes on regardless.

import { freshProgress } from "./game.js";
import { VOID } from "./kit/board.js";
import { DOT, EMPTY, STAR } from "./rules.js";

const SAVE_VERSION = 1;

/** What this page has saved, for when the browser will not keep it. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string | null} text @returns {any} */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @returns {any} */
function readRaw(key) {
  try {
    return parsed(unsaved.get(key) ?? localStorage.getItem(`starbattle:${key}`));
  } catch {
    return null;
  }
}

/** @param {string} key @returns {any} The saved object, or an empty one. */
export function read(key) {
  const saved = readRaw(key);
  return saved?.version === SAVE_VERSION ? saved : {};
}

/** @param {string} key @param {object} fields */
export function write(key, fields) {
  const text = JSON.stringify({ version: SAVE_VERSION, ...fields });
  try {
    if (parsed(localStorage.getItem(`starbattle:${key}`))?.version > SAVE_VERSION)
      unsaved.set(key, text);
    else {
      localStorage.setItem(`starbattle:${key}`, text);
      unsaved.delete(key);
    }
  } catch {
    unsaved.set(key, text);
  }
}

/** Whether some progress will be lost when the page closes. */
export function hasUnsaved() {
  return unsaved.size > 0;
}

/** @param {import("./rules.js").Puzzle} puzzle @returns {import("./game.js").Progress} */
export function loadProgress(puzzle) {
  const { moves, played, milliseconds, everSolved, best, hints, wins, isUntimed } = read(puzzle.id);
  const regions = puzzle.regions.flat();
  const isCount = (/** @type {any} */ value) => Number.isFinite(value) && value >= 0;
  const isAttempt = (/** @type {any} */ each) => isCount(each?.milliseconds) && isCount(each.hints);
  const soundWins = Object.entries(wins ?? {}).filter(
    ([, win]) => isAttempt(win) && isAttempt(win.next ?? win),
  );
  const isChange = (/** @type {any} */ change) =>
    Array.isArray(change) &&
    Number.isInteger(change[0]) &&
    (regions[change[0]] ?? VOID) !== VOID &&
    [EMPTY, STAR, DOT].includes(change[1]);
  const isSound =
    Array.isArray(moves) &&
    moves.every((move) => Array.isArray(move) && move.every(isChange)) &&
    Number.isInteger(played) &&
    played >= 0 &&
    played <= moves.length &&
    isCount(milliseconds);
  return isSound
    ? {
        moves,
        played,
        milliseconds,
        everSolved: everSolved === true,
        best: isCount(best) ? best : null,
        hints: isCount(hints) ? hints : 0,
        isUntimed: isUntimed === true || undefined,
        wins: Object.fromEntries(soundWins),
      }
    : freshProgress();
}

/**
 * Pages opened from disk share one storage, so each names its place by its own puzzles.
 * @param {string[]} ids
 */
export function collectionKey(ids) {
  let hash = 0;
  for (const character of ids.join()) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  return `page-${hash}`;
}
