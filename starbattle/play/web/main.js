// The page of `starbattle play`: a list of puzzles, and a player for the open one.

import { dialogOf, setUpDialogs } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { levelName, puzzleName, say } from "./language.js";
import { Player } from "./player.js";
import { PuzzleList } from "./puzzle_list.js";
import { tipSections } from "./tips.js";

const list = new PuzzleList(JSON.parse(byId("data").textContent ?? ""));
const player = new Player(list.puzzle, resultLine);

/** @param {{time: string, hints: number}} win */
function resultLine(win) {
  const line = say("result", { title: document.title, number: list.index + 1, ...win });
  // The address of a file on disk is private, and of no use to anyone else.
  return /^https?:$/.test(location.protocol) ? `${line} ${list.link}` : line;
}

function showPlace() {
  const { puzzle, puzzles, index, missing } = list;
  const count = puzzles.length;
  byId("position").textContent =
    `${say("place", { number: index + 1, count })} · ${puzzleName(puzzle)} · ${puzzle.stars}★`;
  [...byId("levels").children].forEach((button, level) => {
    button.setAttribute("aria-pressed", `${level === list.level}`);
  });
  if (missing !== null)
    player.tell({ text: say("no_such_puzzle", { number: missing, count }), isBrief: true });
}

/** @param {number} index */
function goTo(index) {
  dialogOf("list").close();
  list.moveTo(index);
  player.open(list.puzzle);
  showPlace();
  player.view.moveCursor(0); // Or the next Space would press the same button again.
}

function goToUnsolved() {
  const index = list.nextUnsolved();
  if (index !== undefined) return goTo(index);
  const level = list.levels.length > 0 ? levelName(list.puzzle.difficulty) : "none";
  const { everSolved } = player.current.game.progress;
  player.tell({ text: say(everSolved ? "all_solved" : "last_unsolved", { level }), isBrief: true });
}

list.levels.forEach((name, level) => {
  const button = element("button", { type: "button" }, levelName(name));
  button.addEventListener("click", () => goTo(level === list.level ? list.index : list.currentIn(level)));
  byId("levels").append(button);
});
byId("levels").hidden = list.levels.length < 2;
byId("next").addEventListener("click", goToUnsolved);
byId("tips").append(...tipSections());
setUpDialogs(
  { help: () => dialogOf("guide").showModal(), choose: () => list.showList(goTo) },
  () => player.refresh(),
);
addEventListener("hashchange", () => {
  list.followAddress();
  player.open(list.puzzle);
  showPlace();
});
showPlace();
