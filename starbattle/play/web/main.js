// Joins the game, its saves, the view and the controls.

import { byId, element, upTo } from "./dom.js";
import { Game } from "./game.js";
import { nextHint } from "./hints.js";
import { listen } from "./input.js";
import { DOT, EMPTY } from "./rules.js";
import { collectionKey, loadProgress, read, write } from "./saves.js";
import { Timer } from "./timer.js";
import { tipSections } from "./tips.js";
import { BoardView } from "./view.js";

const TICK_MILLISECONDS = 250;

/** @type {{name: string, puzzles: import("./rules.js").Puzzle[]}[]} */
const levels = JSON.parse(byId("data").textContent ?? "");
const pageKey = collectionKey(levels.flatMap((level) => level.puzzles.map((puzzle) => puzzle.id)));
const autoSwitch = /** @type {HTMLInputElement} */ (byId("auto"));
const timer = new Timer();

/** @param {unknown} index @param {unknown[]} list A saved index, or 0 if it is no good. */
const indexInto = (index, list) =>
  Number.isInteger(index) && list[Number(index)] ? Number(index) : 0;
const savedPlace = read(pageKey);
/** Which level is open, and which puzzle is current in each. */
const place = {
  level: indexInto(savedPlace.level, levels),
  puzzles: levels.map((level, n) => indexInto(savedPlace.puzzles?.[n], level.puzzles)),
};

/** @type {Game} */
let game;
/** @type {BoardView} */
let view;
/** @type {import("./hints.js").Hint | null} */
let hint = null;

function save() {
  game.progress.milliseconds = Math.round(timer.milliseconds);
  write(game.puzzle.id, game.progress);
}

/** @param {string} text @param {string} [tone] */
function say(text, tone = "") {
  byId("message").textContent = text;
  byId("message").className = `message ${tone}`;
}

function refresh() {
  const { solved } = game.status;
  const stage = hint?.stages[0];
  timer.set(!solved && !document.hidden);
  view.draw(game, autoSwitch.checked, stage);
  byId("timer").textContent = `${timer}`;
  byId("undo").toggleAttribute("disabled", !game.canUndo);
  byId("redo").toggleAttribute("disabled", !game.canRedo);
  byId("hint").toggleAttribute("disabled", solved);
  byId("hint").textContent = stage?.next ?? "Hint";
  byId("next").classList.toggle("accent", solved);
  if (solved) say(`Solved in ${timer}`, "won");
  else say(stage?.text ?? "", stage?.isMistake ? "mistake" : "");
}

/** Make a change to the game, and show and save what comes of it. @template T @param {() => T} act */
function change(act) {
  const { counts } = game.status;
  const result = act();
  hint = null;
  refresh();
  view.flash(game.newlyFilled(counts));
  save();
  return result;
}

/** A solved board takes no more marks, so that a stray tap cannot spoil it. @param {() => boolean | void} act */
function play(act) {
  return !game.status.solved && change(act) === true;
}

function openCurrent() {
  const { name, puzzles } = levels[place.level];
  const index = place.puzzles[place.level];
  const puzzle = puzzles[index];
  game = new Game(puzzle, loadProgress(puzzle));
  view = new BoardView(puzzle);
  hint = null;
  timer.set(false, game.progress.milliseconds);
  byId("position").textContent =
    `${name} puzzle ${index + 1} of ${puzzles.length} · ${puzzle.size}×${puzzle.size}`;
  [...byId("levels").children].forEach((button, level) => {
    button.setAttribute("aria-pressed", `${level === place.level}`);
  });
  write(pageKey, place);
  refresh();
}

/** @param {number} level @param {number} index */
function goTo(level, index) {
  save();
  place.level = level;
  place.puzzles[level] = index;
  openCurrent();
}

function goToUnsolved() {
  const { name, puzzles } = levels[place.level];
  const others = upTo(puzzles.length - 1).map(
    (n) => (place.puzzles[place.level] + n + 1) % puzzles.length,
  );
  const index = others.find((other) => !loadProgress(puzzles[other]).everSolved);
  if (index !== undefined) goTo(place.level, index);
  else if (game.progress.everSolved) say(`No puzzles left: you have solved every ${name} puzzle.`);
  else say(`No other puzzles left: this is the last unsolved ${name} puzzle.`);
}

function advanceHint() {
  if (game.status.solved) return;
  if (hint?.stages.length === 1) {
    const { cells, mark } = hint;
    change(() => game.mark(cells, mark));
    return;
  }
  if (hint) hint.stages.shift();
  else hint = nextHint(game, autoSwitch.checked);
  refresh();
  byId("message").scrollIntoView({ block: "nearest" });
}

function restart() {
  if (game.status.solved) timer.set(false, 0);
  change(() => game.restart());
}

/** @type {import("./input.js").Actions} */
const actions = {
  view: () => view,
  cycle: (cell) => play(() => game.cycle(cell)),
  put: (cell, mark) => play(() => game.mark([cell], mark)),
  sweep: (cells, extend) =>
    play(() =>
      game.mark(
        cells.filter((cell) => game.marks[cell] === EMPTY),
        DOT,
        extend,
      ),
    ),
  undo: () => change(() => game.undo()),
  redo: () => change(() => game.redo()),
  hint: advanceHint,
};

function setUpControls() {
  const buttons = {
    undo: actions.undo,
    redo: actions.redo,
    restart,
    hint: advanceHint,
    next: goToUnsolved,
    zoom: () => view.setZoom(),
    help: () => /** @type {HTMLDialogElement} */ (byId("guide")).showModal(),
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  levels.forEach(({ name }, level) => {
    const button = element("button", { type: "button" }, name);
    button.addEventListener("click", () => goTo(level, place.puzzles[level]));
    byId("levels").append(button);
  });
  autoSwitch.checked = read("settings").autoDot === true;
  autoSwitch.addEventListener("change", () => {
    change(() => write("settings", { autoDot: autoSwitch.checked }));
  });
  byId("levels").hidden = levels.length === 1;
  byId("tips").append(...tipSections());
  listen(actions);
}

function keepTime() {
  setInterval(() => (byId("timer").textContent = `${timer}`), TICK_MILLISECONDS);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) save();
    refresh();
  });
  addEventListener("pagehide", save);
  // Another tab has played this puzzle: take its progress, so as not to save over it.
  addEventListener("storage", (event) => {
    if (event.key?.endsWith(game.puzzle.id)) openCurrent();
  });
}

setUpControls();
openCurrent();
keepTime();
