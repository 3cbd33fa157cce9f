// A campaign that can be played by hints, in German. docs/apps.md says how to run it.
import { conflicts, hint, isSolved } from "starbattle";

/** @type {import("starbattle").Level[]} */
const levels = (await (await fetch("levels.json")).json()).puzzles;
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const [STAR, DOT, LETTERS] = ["★", "●", [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"]];
/** The mark on each cell, by "row,column". @type {Record<string, string>} */
let marks = {};
let number = 0;

/** @param {string} mark */
const cellsWith = (mark) =>
  Object.keys(marks).flatMap((key) => (marks[key] === mark ? [key.split(",").map(Number)] : []));

/** Hints name a cell by the numbers of its row and column. @param {number} index */
const lineNumber = (index) => Object.assign(document.createElement("span"), { textContent: index + 1 });

/** @param {number} row @param {number} column */
function cellButton(row, column) {
  const [level, key] = [levels[number], `${row},${column}`];
  const [region, cell] = [level.regions[row][column], document.createElement("button")];
  Object.assign(cell.dataset, { key, letter: LETTERS[region] ?? "" });
  cell.title = `r${row + 1}c${column + 1}`;
  cell.disabled = region === -1;
  cell.style.background = cell.disabled ? "black" : (level.colours?.[region] ?? "white");
  cell.onclick = () => {
    marks[key] = { [STAR]: DOT, [DOT]: "" }[marks[key]] ?? STAR;
    draw();
  };
  return cell;
}

/** The buttons are made once for each level, so that a move leaves the keyboard's focus in place. */
function openLevel() {
  const { size, stars, regions } = levels[number];
  const rows = regions.flatMap((cells, row) => [
    lineNumber(row),
    ...cells.map((_, column) => cellButton(row, column)),
  ]);
  byId("board").style.gridTemplateColumns = `auto repeat(${size}, 1fr)`;
  byId("board").replaceChildren(document.createElement("span"), ...regions.map((_, n) => lineNumber(n)), ...rows);
  byId("title").textContent = `Rätsel ${number + 1}`;
  byId("stars").textContent = stars === 1 ? "einen Stern" : `${stars} Sterne`;
  draw();
}

/** @param {string} text @param {import("starbattle").Cell[]} focus */
function draw(text = "", focus = []) {
  const level = levels[number];
  for (const cell of level.given ?? []) marks[`${cell}`] = STAR;
  const wrong = conflicts(level, cellsWith(STAR)).map(String);
  for (const cell of byId("board").querySelectorAll("button")) {
    const key = cell.dataset.key ?? "";
    cell.textContent = marks[key] ?? "";
    cell.classList.toggle("focus", focus.map(String).includes(key));
    cell.classList.toggle("wrong", wrong.includes(key));
  }
  byId("text").textContent = isSolved(level, cellsWith(STAR)) ? `${text} Gelöst!` : text;
}

byId("hint").onclick = () => {
  const position = { stars: cellsWith(STAR), dots: cellsWith(DOT) };
  const found = hint(levels[number], position, { language: "de", regionNames: LETTERS });
  if (found?.kind === "mistake") delete marks[`${found.cell}`];
  if (found?.kind === "step") {
    for (const cell of found.stars) marks[`${cell}`] = STAR;
    for (const cell of found.dots) marks[`${cell}`] = DOT;
  }
  draw(found?.text, found?.focus);
};
byId("next").onclick = () => {
  [number, marks] = [(number + 1) % levels.length, {}];
  openLevel();
};
openLevel();
