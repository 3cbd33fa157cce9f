// Joins the shelf, the sitting, the view and the controls.

import { byId, element } from "./dom.js";
import { nextHint } from "./hints.js";
import { listen } from "./input.js";
import { counted } from "./position.js";
import { DOT, EMPTY } from "./rules.js";
import { hasUnsaved, read, write } from "./saves.js";
import { Shelf } from "./shelf.js";
import { Sitting } from "./sitting.js";
import { tipSections } from "./tips.js";
import { BoardView } from "./view.js";

const TICK_MILLISECONDS = 250;
const SAVE_MILLISECONDS = 2000;

const shelf = new Shelf(JSON.parse(byId("data").textContent ?? ""));
const switches = {
  autoDot: /** @type {HTMLInputElement} */ (byId("auto")),
  plain: /** @type {HTMLInputElement} */ (byId("plain")),
};

/** @type {Sitting} */
let sitting;
/** @type {BoardView} */
let view;
/** @type {import("./hints.js").Hint | null} */
let hint = null;

/** @param {string} text @param {string} [tone] @param {{text: string}[]} [links] */
function say(text, tone = "", links = []) {
  const list =
    links.length > 0
      ? [element("ol", {}, ...links.map((link) => element("li", {}, link.text)))]
      : [];
  byId("message").replaceChildren(...list, text);
  byId("words").className = `words ${text || links.length > 0 ? tone || "note" : ""}`;
  // The latest link of a chain is the one to read.
  const latest = byId("message").querySelector("li:last-child");
  byId("words").scrollTop = latest instanceof HTMLElement ? latest.offsetTop - 4 : 0;
}

function resultLine() {
  const hints = counted(sitting.game.progress.hints, "hint");
  return `${document.title} #${shelf.index + 1}: ${sitting.timer}, ${hints}. ${location.href}`;
}

function refresh() {
  const { game, timer } = sitting;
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
  if (sitting.catchUp()) hint = null;
  refresh();
}

/** Make a change to the game, and show what comes of it. @template T @param {(game: import("./game.js").Game) => T} act */
function change(act) {
  sitting.catchUp();
  const { counts } = sitting.game.status;
  const result = sitting.change(act);
  hint = null;
  refresh();
  view.flash(sitting.game.newlyFilled(counts));
  return result;
}

/** A solved board takes no more marks, so that a stray tap cannot spoil it. @param {(game: import("./game.js").Game) => boolean | void} act */
function play(act) {
  return change((game) => !game.status.solved && act(game)) === true;
}

function openCurrent() {
  const puzzle = shelf.puzzles[shelf.index];
  sitting = new Sitting(puzzle);
  view = new BoardView(puzzle);
  hint = null;
  history.replaceState(null, "", `#${shelf.index + 1}`);
  byId("position").textContent =
    `${shelf.index + 1} of ${shelf.puzzles.length} · ${puzzle.label || puzzle.level} · ${puzzle.stars}★`;
  [...byId("levels").children].forEach((button, level) => {
    button.setAttribute("aria-pressed", `${level === shelf.level}`);
  });
  refresh();
}

/** @param {number} index */
function goTo(index) {
  sitting.save();
  /** @type {HTMLDialogElement} */ (byId("list")).close();
  shelf.moveTo(index);
  openCurrent();
  view.moveCursor(0); // Or the next Space would press the same button again.
}

function goToUnsolved() {
  const index = shelf.nextUnsolved();
  const kind = shelf.levels.length > 0 ? `${sitting.puzzle.level} puzzle` : "puzzle";
  if (index !== undefined) goTo(index);
  else if (sitting.game.progress.everSolved) say(`No puzzles left: you have solved every ${kind}.`);
  else say(`No other puzzles left: this is the last unsolved ${kind}.`);
}

function advanceHint() {
  if (sitting.catchUp()) hint = null;
  if (hint?.stages.length === 1) {
    const { cells, mark } = hint;
    change((game) => game.mark(cells, mark));
    return;
  }
  if (hint) hint.stages.shift();
  else if (!sitting.game.status.solved) {
    hint = nextHint(sitting.game);
    sitting.change((game) => (game.progress.hints += 1));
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
    choose: () => shelf.showList(goTo),
  };
  for (const [id, show] of Object.entries(dialogs))
    for (const act of [show, refresh]) byId(id).addEventListener("click", act);
  for (const dialog of document.querySelectorAll("dialog"))
    dialog.addEventListener("close", refresh);
  shelf.levels.forEach((name, level) => {
    const button = element("button", { type: "button" }, name);
    button.addEventListener("click", () => goTo(shelf.currentIn(level)));
    byId("levels").append(button);
  });
  for (const [name, input] of Object.entries(switches)) {
    input.checked = read("settings")[name] === true;
    input.addEventListener("change", () => {
      write("settings", { ...read("settings"), [name]: input.checked });
      refresh();
    });
  }
  byId("levels").hidden = shelf.levels.length < 2;
  byId("tips").append(...tipSections());
  listen(actions);
}

function keepUp() {
  setInterval(() => (byId("timer").textContent = `${sitting.timer}`), TICK_MILLISECONDS);
  setInterval(
    () => document.hidden || sitting.game.status.solved || sitting.save(),
    SAVE_MILLISECONDS,
  );
  document.addEventListener("visibilitychange", () => {
    sitting.save();
    catchUp();
  });
  addEventListener("pagehide", () => sitting.save());
  addEventListener("storage", (event) => event.key?.endsWith(sitting.puzzle.id) && catchUp());
  addEventListener("hashchange", () => goTo(shelf.linked() ?? shelf.index));
}

setUpControls();
openCurrent();
keepUp();
