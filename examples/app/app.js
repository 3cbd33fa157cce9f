// A campaign that can be played by hints, in German. docs/apps.md says how to run it.
import { conflicts, hint, isSolved } from "starbattle";

/** @type {import("starbattle").Level[]} */
const levels = (await (await fetch("levels.json")).json()).puzzles;
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** The mark on each cell, by "row,column". @type {Record<string, string>} */
let marks = {};
let number = 0;

/** @param {string} mark */
const cellsWith = (mark) =>
  Object.keys(marks).flatMap((key) => (marks[key] === mark ? [key.split(",").map(Number)] : []));

/** @param {string} text @param {import("starbattle").Cell[]} focus */
function draw(text = "", focus = []) {
  const level = levels[number];
  for (const cell of level.given ?? []) marks[`${cell}`] = "★";
  const wrong = conflicts(level, cellsWith("★")).map(String);
  const cells = level.regions.flat().map((region, index) => {
    const key = `${Math.floor(index / level.size)},${index % level.size}`;
    const cell = document.createElement("button");
    cell.textContent = marks[key] ?? "";
    cell.disabled = region === -1;
    cell.style.background = cell.disabled ? "black" : (level.colours?.[region] ?? "white");
    cell.classList.toggle("focus", focus.map(String).includes(key));
    cell.classList.toggle("wrong", wrong.includes(key));
    cell.onclick = () => {
      marks[key] = { "★": "·", "·": "" }[marks[key]] ?? "★";
      draw();
    };
    return cell;
  });
  byId("board").style.gridTemplateColumns = `repeat(${level.size}, 1fr)`;
  byId("board").replaceChildren(...cells);
  byId("title").textContent = `Rätsel ${number + 1}`;
  byId("text").textContent = isSolved(level, cellsWith("★")) ? `${text} Gelöst!` : text;
}

byId("hint").onclick = () => {
  const position = { stars: cellsWith("★"), dots: cellsWith("·") };
  const found = hint(levels[number], position, { language: "de" });
  if (found?.kind === "mistake") marks[`${found.cell}`] = "";
  if (found?.kind === "step") {
    for (const cell of found.stars) marks[`${cell}`] = "★";
    for (const cell of found.dots) marks[`${cell}`] = "·";
  }
  draw(found?.text, found?.focus);
};
byId("next").onclick = () => {
  [number, marks] = [(number + 1) % levels.length, {}];
  draw();
};
draw();
