// The player's first win at each of the site's puzzles, and the streaks and best times they make.

import { read, write } from "../../play/web/saves.js";
import { today } from "./dates.js";
import { PAGE, datesOf, pathOf } from "./site.js";

/** @typedef {{milliseconds: number, hints: number, onTime: boolean}} Result */

// Two sites on one domain share the browser's storage, so the key includes the path of the site's folder.
const RESULTS_KEY = `site:${new URL(PAGE.root, location.href).pathname}`;

/** The saved results, keyed by each puzzle's path. A damaged one is left out. @returns {Record<string, Result>} */
export function readResults() {
  const saved = Object.entries(read(RESULTS_KEY).results ?? {});
  return Object.fromEntries(
    saved.filter(([, result]) => [result?.milliseconds, result?.hints].every((n) => Number.isFinite(n) && n >= 0)),
  );
}

/**
 * Save a win, unless the puzzle has been won before.
 * @param {import("./site.js").Place} place @param {Result} result @returns {boolean} Whether the win was saved.
 */
export function noteResult(place, result) {
  const results = readResults();
  if (pathOf(place) in results) return false;
  write(RESULTS_KEY, { results: { ...results, [pathOf(place)]: result } });
  return true;
}

/**
 * The current and the longest run of days on which a puzzle was won on time.
 * A day with no puzzle does not end a run. Nor does today, since its puzzle can still be won.
 */
export function streaks() {
  const onTime = Object.entries(readResults()).filter(([, result]) => result.onTime);
  const [won, now] = [new Set(onTime.map(([path]) => path.split("/")[0])), today()];
  let [current, longest] = [0, 0];
  for (const date of datesOf().filter((each) => each <= now)) {
    if (won.has(date)) current += 1;
    else if (date < now) current = 0;
    longest = Math.max(longest, current);
  }
  return { current, longest };
}

/** The shortest win with no hint, in milliseconds. @param {string} series */
export function bestTime(series) {
  const times = Object.entries(readResults())
    .filter(([path, { hints }]) => path.endsWith(`/${series}`) && hints === 0)
    .map(([, { milliseconds }]) => milliseconds);
  return times.length > 0 ? Math.min(...times) : null;
}
