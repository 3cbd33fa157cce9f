// Joins the list of puzzles, the open one, the view and the controls.

import { byId, element } from "./dom.js";
import { ShownHint } from "./hints.js";
import { listen } from "./input.js";
import { levelName, puzzleName, say } from "./language.js";
import { DOT, EMPTY } from "./rules.js";
import { hasUnsaved, read, write } from "./saves.js";
import { PuzzleList } from "./puzzle_list.js";
import { OpenPuzzle } from "./open_puzzle.js";
import { tipSections } from "./tips.js";
import { BoardView } from "./view.js";

const TICK_MILLISECONDS = 250;
const SAVE_MILLISECONDS = 2000;

const list = new PuzzleList(JSON.parse(byId("data").textContent ?? ""));
const switches = {
  autoDot: /** @type {HTMLInputElement} */ (byId("auto")),
  plain: /** @type {HTMLInputElement} */ (byId("plain")),
};

/** @type {OpenPuzzle} */
let current;
/** @type {BoardView} */
let view;
/** @type {ShownHint | null} */
let shownHint = null;

/** @param {string} text @param {string} [tone] @param {string[]} [lines] */
function showText(text, tone = "note", lines = []) {
  const items = lines.map((line) => element("li", {}, line));
  byId("message").replaceChildren(items.length > 0 ? element("ol", {}, ...items) : "", text);
  const isNote = (text !== "" || items.length > 0) && tone !== "won";
  byId("words").className = `words ${isNote || tone === "won" ? tone : ""}`;
  byId("dismiss").hidden = !isNote;
  byId("back").hidden = !shownHint?.place;
  const words = byId("words");
  // One argument should be read whole. Of a chain, the latest line is the one to read.
  if (items.length === 0) words.classList.toggle("long", words.scrollHeight > words.clientHeight);
  words.scrollTop = items.length > 0 ? words.scrollHeight : 0;
}

function resultLine() {
  const { hints } = current.game.progress;
  const values = { title: document.title, number: list.index + 1, time: `${current.timer}`, hints };
  // The address of a file on disk is private, and of no use to anyone else.
  return say("result", values) + (/^https?:$/.test(location.protocol) ? ` ${location.href}` : "");
}

function refresh() {
  const { game, timer } = current;
  const { solved } = game.status;
  const stage = shownHint?.stage;
  timer.set(!solved && !document.hidden && !document.querySelector("dialog[open]"));
  document.body.classList.toggle("plain", switches.plain.checked);
  view.draw(game, switches.autoDot.checked, shownHint);
  byId("timer").textContent = `${timer}`;
  byId("undo").toggleAttribute("disabled", !game.canUndo);
  byId("redo").toggleAttribute("disabled", !game.canRedo);
  byId("hint").toggleAttribute("disabled", solved);
  byId("hint").textContent = shownHint?.button ?? say("hint");
  byId("next").classList.toggle("accent", solved);
  byId("warning").hidden = !hasUnsaved();
  byId("share").hidden = !solved;
  byId("copy").textContent = say("copy");
  /** @type {HTMLInputElement} */ (byId("result")).value = solved ? resultLine() : "";
  if (solved) showText(say("solved", { time: `${timer}` }), "won");
  else showText(stage?.text ?? "", shownHint?.isMistake ? "mistake" : "note", stage?.lines);
}

function catchUp() {
  if (current.catchUp()) shownHint = null;
  refresh();
}

/** Make a change to the game, and show what comes of it. @template T @param {(game: import("./game.js").Game) => T} act */
function change(act) {
  current.catchUp();
  const before = current.game.status;
  const result = current.change(act);
  shownHint = null;
  refresh();
  view.flash(current.game.newlyFinished(before));
  return result;
}

/** A solved board takes no more marks, so that a stray tap cannot spoil it. @param {(game: import("./game.js").Game) => boolean | void} act */
function play(act) {
  return change((game) => !game.status.solved && act(game)) === true;
}

function openCurrent() {
  const puzzle = list.puzzles[list.index];
  current = new OpenPuzzle(puzzle);
  view = new BoardView(puzzle);
  shownHint = null;
  history.replaceState(null, "", `#${list.index + 1}`);
  byId("position").textContent =
    `${say("place", { number: list.index + 1, count: list.puzzles.length })} · ${puzzleName(puzzle)} · ${puzzle.stars}★`;
  [...byId("levels").children].forEach((button, level) => {
    button.setAttribute("aria-pressed", `${level === list.level}`);
  });
  refresh();
}

/** @param {number} index */
function goTo(index) {
  current.saveTime();
  /** @type {HTMLDialogElement} */ (byId("list")).close();
  list.moveTo(index);
  openCurrent();
  view.moveCursor(0); // Or the next Space would press the same button again.
}

function followLink() {
  const [number, isThere] = [location.hash.slice(1), list.followLink()];
  openCurrent();
  if (!isThere) showText(say("no_such_puzzle", { number, count: list.puzzles.length }));
}

function goToUnsolved() {
  const index = list.nextUnsolved();
  const level = list.levels.length > 0 ? levelName(current.puzzle.difficulty) : "none";
  if (index !== undefined) return goTo(index);
  dismiss();
  showText(say(current.game.progress.everSolved ? "all_solved" : "last_unsolved", { level }));
}

function advanceHint() {
  if (current.catchUp()) shownHint = null;
  if (shownHint?.isTold) {
    const { cells, mark } = shownHint.move;
    change((game) => game.mark(cells, mark));
    return;
  }
  if (shownHint) shownHint.place += 1;
  else if (!current.game.status.solved) {
    shownHint = new ShownHint(current.game);
    current.change((game) => (game.progress.hints += 1));
  }
  refresh();
}

function stepBack() {
  if (shownHint?.place) shownHint.place -= 1;
  refresh();
}

function dismiss() {
  shownHint = null;
  refresh();
}

async function copyResult() {
  /** @type {HTMLInputElement} */ (byId("result")).select();
  try {
    await navigator.clipboard.writeText(resultLine());
    byId("copy").textContent = say("copied");
  } catch {
    // The line is selected, for the player to copy.
  }
}

/** @type {import("./input.js").Actions} */
const actions = {
  view: () => view,
  cycle: (cell) => play((game) => game.cycle(cell)),
  put: (cell, mark) => play((game) => game.mark([cell], mark)),
  sweep: (cells, extend) =>
    play((game) =>
      game.mark(
        cells.filter((cell) => game.marks[cell] === EMPTY),
        DOT,
        extend,
      ),
    ),
  undo: () => change((game) => game.undo()),
  redo: () => change((game) => game.redo()),
  hint: advanceHint,
  back: stepBack,
  dismiss,
};

function setUpControls() {
  const buttons = {
    undo: actions.undo,
    redo: actions.redo,
    restart: () => change((game) => game.restart()),
    hint: advanceHint,
    back: stepBack,
    dismiss,
    next: goToUnsolved,
    copy: copyResult,
    zoom: () => view.setZoom(),
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  const dialogs = {
    help: () => /** @type {HTMLDialogElement} */ (byId("guide")).showModal(),
    choose: () => list.showList(goTo),
  };
  for (const [id, show] of Object.entries(dialogs))
    for (const act of [show, refresh]) byId(id).addEventListener("click", act);
  for (const dialog of document.querySelectorAll("dialog"))
    dialog.addEventListener("close", refresh);
  list.levels.forEach((name, level) => {
    const button = element("button", { type: "button" }, levelName(name));
    button.addEventListener("click", () => goTo(list.currentIn(level)));
    byId("levels").append(button);
  });
  for (const [name, input] of Object.entries(switches)) {
    input.checked = read("settings")[name] === true;
    input.addEventListener("change", () => {
      write("settings", { ...read("settings"), [name]: input.checked });
      refresh();
    });
  }
  byId("levels").hidden = list.levels.length < 2;
  byId("tips").append(...tipSections());
  listen(actions);
}

function keepUp() {
  setInterval(() => (byId("timer").textContent = `${current.timer}`), TICK_MILLISECONDS);
  // Of two windows on one puzzle, only the one in use keeps saving.
  setInterval(() => document.hasFocus() && current.saveTime(), SAVE_MILLISECONDS);
  document.addEventListener("visibilitychange", () => {
    current.saveTime();
    catchUp();
  });
  addEventListener("pagehide", () => current.saveTime());
  addEventListener("storage", (event) => event.key?.endsWith(current.puzzle.id) && catchUp());
  addEventListener("hashchange", () => {
    current.saveTime();
    followLink();
  });
}

setUpControls();
followLink();
keepUp();
