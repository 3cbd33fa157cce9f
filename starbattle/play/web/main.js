// Joins the list of puzzles, the open one, the view and the controls.

import { byId, element } from "./dom.js";
import { nextHint } from "./hints.js";
import { listen } from "./input.js";
import { counted } from "./position.js";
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
/** @type {import("./hints.js").Hint | null} */
let hint = null;

/** @param {string} text @param {string} [tone] @param {{text: string}[]} [links] */
function say(text, tone = "", links = []) {
  const items =
    links.length > 0
      ? [element("ol", {}, ...links.map((link) => element("li", {}, link.text)))]
      : [];
  byId("message").replaceChildren(...items, text);
  byId("words").className = `words ${text || links.length > 0 ? tone || "note" : ""}`;
  // The latest link of a chain is the one to read.
  const latest = byId("message").querySelector("li:last-child");
  byId("words").scrollTop = latest instanceof HTMLElement ? latest.offsetTop - 4 : 0;
}

function resultLine() {
  const hints = counted(current.game.progress.hints, "hint");
  return `${document.title} #${list.index + 1}: ${current.timer}, ${hints}. ${location.href}`;
}

function refresh() {
  const { game, timer } = current;
  const { solved } = game.status;
  const stage = hint?.stages[0];
  timer.set(!solved && !document.hidden && !document.querySelector("dialog[open]"));
  document.body.classList.toggle("plain", switches.plain.checked);
  view.draw(game, switches.autoDot.checked, stage);
  byId("timer").textContent = `${timer}`;
  byId("undo").toggleAttribute("disabled", !game.canUndo);
  byId("redo").toggleAttribute("disabled", !game.canRedo);
  byId("hint").toggleAttribute("disabled", solved);
  byId("hint").textContent = stage?.next ?? "Hint";
  byId("next").classList.toggle("accent", solved);
  byId("warning").hidden = !hasUnsaved();
  byId("share").hidden = !solved;
  byId("copy").textContent = "Copy";
  /** @type {HTMLInputElement} */ (byId("result")).value = solved ? resultLine() : "";
  if (solved) say(`Solved in ${timer}`, "won");
  else say(stage?.text ?? "", stage?.isMistake ? "mistake" : "", stage?.links);
}

function catchUp() {
  if (current.catchUp()) hint = null;
  refresh();
}

/** Make a change to the game, and show what comes of it. @template T @param {(game: import("./game.js").Game) => T} act */
function change(act) {
  current.catchUp();
  const { counts } = current.game.status;
  const result = current.change(act);
  hint = null;
  refresh();
  view.flash(current.game.newlyFilled(counts));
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
  hint = null;
  history.replaceState(null, "", `#${list.index + 1}`);
  byId("position").textContent =
    `${list.index + 1} of ${list.puzzles.length} · ${puzzle.label || puzzle.level} · ${puzzle.stars}★`;
  [...byId("levels").children].forEach((button, level) => {
    button.setAttribute("aria-pressed", `${level === list.level}`);
  });
  refresh();
}

/** @param {number} index */
function goTo(index) {
  current.save();
  /** @type {HTMLDialogElement} */ (byId("list")).close();
  list.moveTo(index);
  openCurrent();
  view.moveCursor(0); // Or the next Space would press the same button again.
}

function goToUnsolved() {
  const index = list.nextUnsolved();
  const kind = list.levels.length > 0 ? `${current.puzzle.level} puzzle` : "puzzle";
  if (index !== undefined) goTo(index);
  else if (current.game.progress.everSolved) say(`No puzzles left: you have solved every ${kind}.`);
  else say(`No other puzzles left: this is the last unsolved ${kind}.`);
}

function advanceHint() {
  if (current.catchUp()) hint = null;
  if (hint?.stages.length === 1) {
    const { cells, mark } = hint;
    change((game) => game.mark(cells, mark));
    return;
  }
  if (hint) hint.stages.shift();
  else if (!current.game.status.solved) {
    hint = nextHint(current.game);
    current.change((game) => (game.progress.hints += 1));
  }
  refresh();
}

async function copyResult() {
  /** @type {HTMLInputElement} */ (byId("result")).select();
  try {
    await navigator.clipboard.writeText(resultLine());
    byId("copy").textContent = "Copied";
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
};

function setUpControls() {
  const buttons = {
    undo: actions.undo,
    redo: actions.redo,
    restart: () => change((game) => game.restart()),
    hint: advanceHint,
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
    const button = element("button", { type: "button" }, name);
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
  setInterval(
    () => document.hidden || current.game.status.solved || current.save(),
    SAVE_MILLISECONDS,
  );
  document.addEventListener("visibilitychange", () => {
    current.save();
    catchUp();
  });
  addEventListener("pagehide", () => current.save());
  addEventListener("storage", (event) => event.key?.endsWith(current.puzzle.id) && catchUp());
  addEventListener("hashchange", () => goTo(list.linked() ?? list.index));
}

setUpControls();
openCurrent();
keepUp();
