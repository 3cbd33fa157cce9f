// The front page, which chooses a puzzle by the player's date.
// It loads the puzzle without redirecting, so that a bookmark always opens the current puzzle.

import { byId, element } from "../../play/web/dom.js";
import { dateText, today } from "./dates.js";
import { Day } from "./day.js";
import { PAGE, datesOf, pathOf, seriesOn, siteText } from "./site.js";

export function openFront() {
  const [now, dates] = [today(), datesOf(PAGE.series)];
  const date = dates.filter((each) => each <= now).at(-1) ?? dates.at(0);
  if (date === undefined) return location.replace("archive.html");
  const place = { date, series: PAGE.series ?? seriesOn(date)[0] };
  const script = element("script", { src: `${pathOf(place)}.js` });
  script.addEventListener("load", () => {
    const { player } = new Day(place);
    if (date !== now) player.tell({ text: siteText("not_today", { date: dateText(date) }) });
  });
  script.addEventListener("error", () => (byId("message").textContent = siteText("not_loaded")));
  document.body.append(script);
}
