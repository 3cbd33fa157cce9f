// Saved games. Storage may be blocked, full or damaged: play goes on regardless.

import { freshProgress } from "./game.js";
import { VOID } from "./kit/board.js";
import { DOT, EMPTY, STAR } from "./rules.js";
import { NO_SHADE, SHADES } from "./sheet.js";

const PROGRESS_VERSION = 2;
// The settings, and the record of which puzzle is open, are versioned apart from a puzzle's
// progress. So pages made by older releases can still read and write them.
const SETTINGS_VERSION = 1;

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
  return saved?.version === SETTINGS_VERSION ? saved : {};
}

/** @param {string} key @param {object} fields @param {number} [version] */
export function write(key, fields, version = SETTINGS_VERSION) {
  const text = JSON.stringify({ version, ...fields });
  try {
    if (parsed(localStorage.getItem(`starbattle:${key}`))?.version > version)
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

/** @param {import("./rules.js").Puzzle} puzzle @param {import("./game.js").Progress} progress */
export function saveProgress({ id }, progress) {
  write(id, progress, PROGRESS_VERSION);
}

/** @param {import("./rules.js").Puzzle} puzzle @returns {any} Its save in the current version's form, not yet checked. */
export function readProgress({ id }) {
  const saved = readRaw(id);
  // In version 1, a move was a bare list of marks.
  if (saved?.version === 1 && Array.isArray(saved.moves))
    return { ...saved, moves: saved.moves.map((/** @type {any} */ marks) => ({ marks })) };
  return saved?.version === PROGRESS_VERSION ? saved : {};
}

/** @param {import("./rules.js").Puzzle} puzzle @returns {import("./game.js").Progress} */
export function loadProgress(puzzle) {
  const { moves, played, milliseconds, everSolved, best, hints, wins, isUntimed } = readProgress(puzzle);
  const regions = puzzle.regions.flat();
  const isCount = (/** @type {any} */ value) => Number.isFinite(value) && value >= 0;
  const isAttempt = (/** @type {any} */ each) => isCount(each?.milliseconds) && isCount(each.hints);
  const soundWins = Object.entries(wins ?? {}).filter(
    ([, win]) => isAttempt(win) && isAttempt(win.next ?? win),
  );
  const isCell = (/** @type {any} */ cell) => Number.isInteger(cell) && (regions[cell] ?? VOID) !== VOID;
  const areChanges = (/** @type {any} */ changes, /** @type {number[]} */ values) =>
    changes === undefined ||
    (Array.isArray(changes) &&
      changes.every((change) => Array.isArray(change) && isCell(change[0]) && values.includes(change[1])));
  const isMove = (/** @type {any} */ move) =>
    move?.constructor === Object &&
    areChanges(move.marks, [EMPTY, STAR, DOT]) &&
    areChanges(move.shades, [NO_SHADE, ...SHADES]) &&
    [undefined, true, false].includes(move.trying);
  const isSound =
    Array.isArray(moves) &&
    moves.every(isMove) &&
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
