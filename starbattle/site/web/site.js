// What a page knows of its site: its own settings, its translated messages, and which days have which puzzles.

import { byId } from "../../play/web/dom.js";
import { wordsIn } from "../../play/web/kit/words.js";
import { daysAfter, daysBetween } from "./dates.js";

/**
 * @typedef {object} Page
 * @property {"front" | "day" | "archive"} kind
 * @property {string} title
 * @property {string} root The address of the site's folder, relative to this page.
 * @property {string} url The folder's public address, if the publisher gave it.
 * @property {string} [date]
 * @property {string | null} [series]
 *
 * @typedef {{date: string, series: string}} Place
 */

/** @type {Page} */
export const PAGE = JSON.parse(byId("data").textContent ?? "");

/**
 * The days on which each series has a puzzle. `series_index` in days.py explains the format.
 * @type {{name: string, first: string, days: string}[]}
 */
const SERIES = Reflect.get(window, "starbattleSeries") ?? [];

export const SERIES_NAMES = SERIES.map(({ name }) => name);

/** One of the site's own messages. @param {string} id @param {Record<string, any>} [values] */
export const siteText = (id, values) => wordsIn().say(`site.${id}`, values);

/** The series that have a puzzle on a date. @param {string} date */
export function seriesOn(date) {
  return SERIES.filter(({ first, days }) => days[daysBetween(first, date)] === "1").map(({ name }) => name);
}

/** The dates with a puzzle, earliest first. @param {string | null} [series] If given, only this series counts. */
export function datesOf(series) {
  const dates = SERIES.filter(({ name }) => !series || name === series).flatMap(({ first, days }) =>
    [...days].flatMap((has, count) => (has === "1" ? [daysAfter(first, count)] : [])),
  );
  return [...new Set(dates)].sort();
}

/** "8x8" is shown as 8×8, and "8x8-2" as 8×8 (2). @param {string} series */
export const seriesText = (series) => series.replace("x", "×").replace(/-(.*)/, " ($1)");

/** A puzzle's path from the site's folder, with no file extension. @param {Place} place */
export const pathOf = ({ date, series }) => `${date}/${series}`;
