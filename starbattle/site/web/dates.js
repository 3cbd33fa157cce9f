// Dates as ISO text, such as "2027-01-31". They are counted in UTC, where every day has 24 hours.

const DAY_MILLISECONDS = 86_400_000;

/** @param {number} milliseconds */
const dateAt = (milliseconds) => new Date(milliseconds).toISOString().slice(0, 10);

/** The date on the player's own clock. */
export function today() {
  const now = new Date();
  return dateAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** @param {string} date @param {number} count */
export const daysAfter = (date, count) => dateAt(Date.parse(date) + count * DAY_MILLISECONDS);

/** @param {string} from @param {string} to */
export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MILLISECONDS;

/** Monday is 0. @param {string} date */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** A date in the page's language. @param {string} date @param {Intl.DateTimeFormatOptions} [parts] */
export function dateText(date, parts = { day: "numeric", month: "short", year: "numeric" }) {
  const options = { ...parts, timeZone: "UTC", calendar: "gregory" };
  return new Date(date).toLocaleDateString(document.documentElement.lang, options);
}
