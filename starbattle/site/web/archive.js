// The archive: one month at a time, up to the player's own date.

import { byId, element } from "../../play/web/dom.js";
import { upTo } from "../../play/web/kit/cells.js";
import { say } from "../../play/web/language.js";
import { clockTime } from "../../play/web/timer.js";
import { dateText, daysAfter, today, weekdayOf } from "./dates.js";
import { bestTime, readResults, streaks } from "./results.js";
import { SERIES_NAMES, datesOf, pathOf, seriesOn, seriesText, siteText } from "./site.js";

const WEEKDAYS = upTo(7);
const MOST_WEEKS = 6;

/** @param {import("./site.js").Place} place @param {import("./results.js").Result} [result] */
function puzzleLink(place, result) {
  const [size, time] = [seriesText(place.series), result ? clockTime(result.milliseconds) : ""];
  const label = `${dateText(place.date)}, ${size}${result ? ` ${time}, ${say("state", { state: "solved" })}` : ""}`;
  const attributes = { href: `${pathOf(place)}.html`, class: result ? "solved" : "", "aria-label": label };
  return element("a", attributes, `${size} `, result ? element("small", {}, time) : "");
}

/** @param {string} month Such as "2027-01". */
function monthTable(month) {
  const [results, now] = [readResults(), today()];
  const monday = daysAfter(`${month}-01`, -weekdayOf(`${month}-01`));
  const dayCell = (/** @type {string} */ date) => {
    if (!date.startsWith(month)) return element("td", {});
    const places = date <= now ? seriesOn(date).map((series) => ({ date, series })) : [];
    const number = element("time", { datetime: date }, dateText(date, { day: "numeric" }));
    const links = places.map((place) => puzzleLink(place, results[pathOf(place)]));
    return element("td", date === now ? { "aria-current": "date" } : {}, number, ...links);
  };
  const names = WEEKDAYS.map((day) => dateText(daysAfter(monday, day), { weekday: "short" }));
  const weeks = upTo(MOST_WEEKS)
    .map((week) => WEEKDAYS.map((day) => daysAfter(monday, week * WEEKDAYS.length + day)))
    .filter((week) => week.some((date) => date.startsWith(month)));
  return [
    element("tr", {}, ...names.map((name) => element("th", { scope: "col" }, name))),
    ...weeks.map((week) => element("tr", {}, ...week.map(dayCell))),
  ];
}

function showRecords() {
  const { current, longest } = streaks();
  const times = SERIES_NAMES.flatMap((series) => {
    const best = bestTime(series);
    return best === null ? [] : [`${seriesText(series)} · ${siteText("best", { time: clockTime(best) })}`];
  });
  const records = [siteText("streak", { days: current }), siteText("longest", { days: longest }), ...times];
  byId("records").replaceChildren(...records.map((text) => element("li", {}, text)));
}

/** Show the month that the address names, or else the latest. */
function showMonth() {
  const now = today();
  const months = [...new Set(datesOf().filter((date) => date <= now).map((date) => date.slice(0, 7)))];
  byId("empty").hidden = months.length > 0;
  for (const id of ["months", "records", "today"]) byId(id).hidden = months.length === 0;
  const month = months.find((each) => `#${each}` === location.hash) ?? months.at(-1);
  if (month === undefined) return;
  const nameOf = (/** @type {string} */ each) => dateText(`${each}-01`, { month: "long", year: "numeric" });
  byId("month").replaceChildren(...months.map((each) => new Option(nameOf(each), each, false, each === month)));
  for (const [id, step] of Object.entries({ earlier: -1, later: 1 })) {
    const value = months[months.indexOf(month) + step];
    Object.assign(byId(id), { value, disabled: value === undefined });
  }
  byId("days").replaceChildren(...monthTable(month));
  showRecords();
}

export function openArchive() {
  for (const [id, type] of Object.entries({ earlier: "click", later: "click", month: "change" })) {
    const control = /** @type {HTMLButtonElement | HTMLSelectElement} */ (byId(id));
    control.addEventListener(type, () => (location.hash = control.value));
  }
  // The Back button may restore a cached copy of this page that lacks the latest win, so "pageshow" redraws it.
  for (const type of ["hashchange", "pageshow", "storage"]) addEventListener(type, showMonth);
  showMonth();
}
