// One day's puzzle in the game's page, with the player's streak and links to the site's other pages.

import { dialogOf, setUpDialogs } from "../../play/web/dialogs.js";
import { byId, element } from "../../play/web/dom.js";
import { levelName } from "../../play/web/language.js";
import { Player } from "../../play/web/player.js";
import { clockTime } from "../../play/web/timer.js";
import { tipSections } from "../../play/web/tips.js";
import { dateText, daysBetween, today } from "./dates.js";
import { tellHost } from "./frame.js";
import { bestTime, noteResult, streaks } from "./results.js";
import { PAGE, pathOf, seriesOn, seriesText, siteText } from "./site.js";

const DATE_CHECK_MILLISECONDS = 1000;

export class Day {
  #openedOn = today();
  /** Whether the board was solved when it was last drawn, or null before the first drawing. @type {boolean | null} */
  #wasSolved = null;
  /** Shows the player's streak and best time. */
  #standing = element("span", { id: "standing" });
  #todayLink = element("a", { id: "today" }, siteText("today"));

  /** Plays the puzzle whose script has just been loaded. @param {import("./site.js").Place} place */
  constructor(place) {
    this.place = place;
    /** @type {import("../../play/web/rules.js").Puzzle} */
    this.puzzle = Reflect.get(window, "starbattlePuzzle");
    this.#setUpPage();
    this.player = new Player(this.puzzle, (win) => this.#resultLine(win), (game) => this.#noteGame(game));
    setUpDialogs({ help: () => dialogOf("guide").showModal() }, () => this.player.refresh());
    this.#showStreakAndBest();
    addEventListener("storage", ({ key }) => key?.includes(":site:") && this.#showStreakAndBest());
    this.#watchDate();
  }

  #setUpPage() {
    const { place, puzzle } = this;
    const [date, all] = [place.date, seriesOn(place.date)];
    const isFrontToday = PAGE.kind === "front" && date === this.#openedOn;
    const links = (all.length > 1 ? all : []).map((series) => {
      const href = `${PAGE.root}${isFrontToday ? series : pathOf({ date, series })}.html`;
      return element("a", { href, "aria-current": `${series === place.series}` }, seriesText(series));
    });
    byId("levels").append(...links, this.#standing);
    byId("position").textContent = `${dateText(date)} · ${levelName(puzzle.difficulty)} · ${puzzle.stars}★`;
    const archive = `${PAGE.root}archive.html#${date.slice(0, 7)}`;
    byId("choose").replaceWith(element("a", { id: "archive", href: archive }, siteText("archive")));
    byId("next").replaceWith(this.#todayLink);
    byId("tips").append(...tipSections());
  }

  #showStreakAndBest() {
    const [{ date, series }, now] = [this.place, today()];
    const best = bestTime(series);
    this.#standing.replaceChildren(
      element("span", { id: "streak" }, siteText("streak", { days: streaks().current })),
      best === null ? "" : element("span", { id: "best" }, siteText("best", { time: clockTime(best) })),
    );
    this.#todayLink.toggleAttribute("hidden", PAGE.kind === "front" ? now === this.#openedOn : now === date);
    this.#todayLink.setAttribute("href", `${PAGE.root}${seriesOn(now).includes(series) ? series : "index"}.html`);
  }

  /** @param {{time: string, hints: number}} win */
  #resultLine(win) {
    const { place } = this;
    const values = { title: PAGE.title, date: dateText(place.date), size: seriesText(place.series), ...win };
    const address = new URL(`${PAGE.url || PAGE.root}${pathOf(place)}.html`, location.href);
    // The address of a file on disk is private, and of no use to anyone else.
    return siteText("result", values) + (address.protocol.startsWith("http") ? ` ${address}` : "");
  }

  /** @param {import("../../play/web/game.js").Game} game */
  #noteGame({ status: { solved }, progress: { milliseconds, hints } }) {
    const wasSolved = this.#wasSolved;
    this.#wasSolved = solved;
    if (!solved || wasSolved) return;
    const [{ date }, { size, stars }] = [this.place, this.puzzle];
    // A win on the day after the puzzle's date is still on time if the page was opened before that midnight.
    const onTime = daysBetween(date, today()) <= (this.#openedOn <= date ? 1 : 0);
    const first = noteResult(this.place, { milliseconds, hints, onTime });
    this.#showStreakAndBest();
    // The embedding page is told only of a new win, and not of a saved game that was already solved.
    if (wasSolved === false)
      tellHost("solved", { date, size, stars, milliseconds, hints, first, streak: streaks().current });
  }

  /**
   * Update the page when the player's date changes. The date is polled, because a timer set for midnight
   * would go wrong when the device sleeps, or when its clock or time zone changes.
   */
  #watchDate() {
    let shown = this.#openedOn;
    setInterval(() => {
      if (shown === today()) return;
      shown = today();
      this.#showStreakAndBest();
      const { game } = this.player.current;
      // Loading the front page again also fetches the days that have been published since.
      if (PAGE.kind === "front" && (game.isBlank || game.status.solved)) location.reload();
    }, DATE_CHECK_MILLISECONDS);
  }
}
