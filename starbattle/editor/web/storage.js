// Keeps the draft in three places: the tab, the browser and the server's memory. Any may fail.

import { FREE, lineOf } from "./draft.js";
import { tell } from "./server.js";
import { SETTINGS } from "./settings.js";

/**
 * @typedef {object} Stored
 * @property {number} version
 * @property {number} time
 * @property {import("./draft.js").Draft} draft
 * @property {import("./draft.js").Draft[]} past
 * @property {string} revision A digest of the file when it was last opened or saved.
 * @property {string | null} savedLine The draft at that time.
 */

// The version is in the key too, so that no release writes over a record that it cannot read.
const VERSION = 1;
const KEY = `starbattle-editor:${VERSION}:${SETTINGS.key}`;
const UNDOS_KEPT = 20;

/** @param {any} draft */
function isDraft(draft) {
  const { size, stars, labels, given, locked, looseWalls } = draft ?? {};
  return (
    [labels, given, locked, looseWalls].every(Array.isArray) &&
    [size, stars, ...given].every(Number.isInteger) &&
    looseWalls.every(Array.isArray) &&
    size > 0 &&
    labels.length === size * size &&
    /^[A-Z1-4@-]+$/.test(labels.join(""))
  );
}

/** The record that `read` gives, in a list that is empty if it is missing or damaged. @param {() => any} read @returns {Stored[]} */
function validRecords(read) {
  try {
    const record = read();
    return record.version === VERSION && [record.draft, ...record.past].every(isDraft) ? [record] : [];
  } catch {
    return [];
  }
}

/** This tab's own record, or else the newest. @returns {Stored | undefined} */
export function restore() {
  const [own] = validRecords(() => JSON.parse(sessionStorage[KEY]));
  const [[local], [served]] = [validRecords(() => JSON.parse(localStorage[KEY])), validRecords(() => SETTINGS.stored)];
  if (own || !local || !served || served.time <= local.time) return own ?? local ?? served;
  // Another browser has drawn since. Undo leads back to what this one drew.
  const isSame = lineOf(local.draft) === lineOf(served.draft);
  return { ...served, past: isSame ? local.past : [...local.past, local.draft] };
}

/** @param {import("./history.js").History} history @param {{revision: string, savedLine: string | null}} file */
export function store({ draft, past }, { revision, savedLine }) {
  const record = { version: VERSION, time: Date.now(), draft, past: [], revision, savedLine };
  const isBlank = draft.given.length === 0 && draft.labels.every((label) => label === FREE);
  tell("remember", { record, time: record.time, unsaved: isBlank || lineOf(draft) === savedLine ? "" : lineOf(draft) });
  const text = JSON.stringify({ ...record, past: past.slice(-UNDOS_KEPT) });
  for (const storage of /** @type {const} */ (["sessionStorage", "localStorage"])) {
    try {
      window[storage].setItem(KEY, text);
    } catch {
      // Storage is full or forbidden. The server has the draft.
    }
  }
}
