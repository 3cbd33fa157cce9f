// Plays one puzzle at a time: its board, hints, tools and clock. It knows of no list of puzzles.

import { byId } from "./dom.js";
import { ignoreSecondTaps } from "./double_taps.js";
import { ShownHint } from "./hints.js";
import { listen } from "./input.js";
import { inWords, say } from "./language.js";
import { OpenPuzzle } from "./open_puzzle.js";
import { Panel } from "./panel.js";
import { positionText } from "./position_text.js";
import { moveBeforeMistake } from "./rewind.js";
import { DOT, EMPTY, cellsOf } from "./rules.js";
import { hasUnsaved, read, write } from "./saves.js";
import { NO_SHADE } from "./sheet.js";
import { Toolbar } from "./toolbar.js";
import { BoardView } from "./view.js";

/** @typedef {import("./game.js").Game} Game */

const TICK_MILLISECONDS = 250;
const SAVE_MILLISECONDS = 2000;

/** @param {string} text @returns {Promise<boolean>} Whether the browser allowed it. */
async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** A page can have only one Player, since it takes over the page's controls. */
export class Player {
  /** @type {ShownHint | null} */
  #hint = null;
  /** What the panel says until the next change. @type {import("./panel.js").Note | null} */
  #note = null;
  #panel = new Panel();
  #toolbar = new Toolbar(() => this.#dismiss());
  #switches = {
    autoDot: /** @type {HTMLInputElement} */ (byId("auto")),
    plain: /** @type {HTMLInputElement} */ (byId("plain")),
  };

  /**
   * @param {import("./rules.js").Puzzle} puzzle
   * @param {(win: {time: string, hints: number}) => string} resultLine What a winner may share.
   * @param {(game: Game) => void} [onDraw] Called each time that the game has been drawn.
   */
  constructor(puzzle, resultLine, onDraw = () => {}) {
    this.resultLine = resultLine;
    this.onDraw = onDraw;
    this.current = new OpenPuzzle(puzzle);
    this.view = new BoardView(puzzle);
    this.#setUpControls();
    this.#keepUp();
    this.#begin();
  }

  /** @param {import("./rules.js").Puzzle} puzzle */
  open(puzzle) {
    this.current.saveTime();
    this.current = new OpenPuzzle(puzzle);
    this.view = new BoardView(puzzle);
    this.#begin();
  }

  /** Show a note in place of any hint. @param {import("./panel.js").Note | null} note */
  tell(note) {
    [this.#hint, this.#note] = [null, note];
    if (note) this.#toolbar.choose(NO_SHADE);
    this.refresh();
  }

  refresh() {
    const { game, timer } = this.current;
    const { solved } = game.status;
    timer.set(!solved && !document.hidden && !document.querySelector("dialog[open]"));
    document.body.classList.toggle("plain", this.#switches.plain.checked);
    document.body.classList.toggle("is-solved", solved);
    this.view.draw(game, this.#switches.autoDot.checked, this.#hint);
    this.#toolbar.draw(game.isTrying);
    byId("timer").textContent = `${timer}`;
    byId("undo").toggleAttribute("disabled", !game.canUndo);
    byId("redo").toggleAttribute("disabled", !game.canRedo);
    for (const id of ["hint", "tools"]) byId(id).toggleAttribute("disabled", solved);
    byId("hint").textContent = this.#hint?.button ?? say("hint");
    byId("warning").hidden = !hasUnsaved();
    byId("share").hidden = !solved || this.#note !== null;
    byId("copy").textContent = say("copy");
    const result = solved ? this.resultLine({ time: `${timer}`, hints: game.progress.hints }) : "";
    /** @type {HTMLInputElement} */ (byId("result")).value = result;
    this.#panel.show(this.#note ?? this.#noteOnGame());
    this.onDraw(game);
  }

  /** @returns {import("./panel.js").Note | null} */
  #noteOnGame() {
    const { game, timer } = this.current;
    if (game.status.solved) return { text: say("solved", { time: `${timer}` }), tone: "won" };
    if (this.#hint === null) return null;
    const { stage, place, isMistake } = this.#hint;
    if (!isMistake) return { text: stage.text, lines: stage.lines, canGoBack: place > 0 };
    const accept = () => this.#press((now) => now.make(moveBeforeMistake(now)));
    return { text: stage.text, tone: "mistake", offer: { label: say("rewind"), accept } };
  }

  #begin() {
    const { rule, colours } = this.current.puzzle;
    this.#panel.setRule(inWords(rule));
    byId("guide-rule").textContent = say("guide.rule", { rule });
    document.body.classList.toggle("shapeless", colours.length === 0);
    this.#toolbar.choose(NO_SHADE);
    this.tell(null);
  }

  /** Take in any moves that another tab has saved. */
  #catchUp() {
    if (this.current.catchUp()) [this.#hint, this.#note] = [null, null];
  }

  /** Change the game and redraw it, without scrolling or zooming the board. @template T @param {(game: Game) => T} act */
  #change(act) {
    this.#catchUp();
    const before = this.current.game.status;
    const result = this.current.change(act);
    if (!this.#hint?.standsIn(this.current.game)) this.#hint = null;
    this.#note = null;
    this.refresh();
    this.view.flash(this.current.game.newlyFinished(before));
    return result;
  }

  /** A solved board takes no more marks, so that a stray tap cannot spoil it. @param {(game: Game) => boolean | void} act */
  #play(act) {
    return this.#change((game) => !game.status.solved && act(game)) === true;
  }

  /** A change made by a button. No finger is on the board, so if a hint ends, the board can zoom back in. @param {(game: Game) => unknown} act */
  #press(act) {
    const hadHint = this.#hint !== null;
    this.#change(act);
    if (hadHint && this.#hint === null) this.view.zoom.zoomBackIn();
  }

  #dismiss() {
    if (this.#hint) this.view.zoom.zoomBackIn();
    this.tell(null);
  }

  #advanceHint() {
    this.#catchUp();
    if (this.#hint?.isTold) {
      const { cells, mark } = this.#hint.move;
      return this.#press((game) => game.mark(cells, mark));
    }
    if (this.#hint) this.#hint.place += 1;
    else if (!this.current.game.status.solved) {
      this.#hint = new ShownHint(this.current.game);
      this.current.change((game) => (game.progress.hints += 1));
    }
    this.#showHint();
  }

  #stepBack() {
    if (!this.#hint?.place) return;
    this.#hint.place -= 1;
    this.#showHint();
  }

  #showHint() {
    this.#note = null;
    // The hint covers the tools, and a tap must not shade with a tool that cannot be seen.
    this.#toolbar.choose(NO_SHADE);
    this.refresh();
    const { focus, targets } = this.#hint?.stage ?? {};
    const [context, subject] = [focus, targets].map((pairs) => cellsOf(this.current.puzzle, pairs));
    this.view.zoom.fit([...context, ...subject], subject);
  }

  #tryOrKeep() {
    this.#dismiss();
    this.#toolbar.choose(NO_SHADE);
    this.#play((game) => game.make({ trying: !game.isTrying }));
  }

  #takeBack() {
    if (!this.current.game.isTrying) return;
    this.#dismiss();
    const first = this.#change((game) => game.takeBack());
    if (first === undefined) return;
    const { size } = this.current.puzzle;
    const label = say("dot_it", { cell: [[Math.floor(first / size), first % size]] });
    const accept = () => this.#play((game) => game.mark([first], DOT));
    this.tell({ text: say("taken_back"), offer: { label, accept } });
  }

  async #copyPosition() {
    const toCopy = positionText(this.current.puzzle, this.current.game.marks);
    if (await copyToClipboard(toCopy)) byId("copy-position").textContent = say("copied");
    else this.tell({ text: say("copy_by_hand"), toCopy });
  }

  /** Where the browser does not allow copying, the line is left selected. */
  async #copyResult() {
    const result = /** @type {HTMLInputElement} */ (byId("result"));
    result.select();
    if (await copyToClipboard(result.value)) byId("copy").textContent = say("copied");
  }

  /** @returns {import("./input.js").Actions} */
  #actions() {
    const toolbar = this.#toolbar;
    return {
      view: () => this.view,
      cycle: (cell) =>
        this.#play((game) => (toolbar.shade ? game.toggleShade(cell, toolbar.shade) : game.cycle(cell))),
      put: (cell, mark) => this.#play((game) => game.mark([cell], mark)),
      sweep: (cells, extend) =>
        this.#play((game) =>
          toolbar.shade
            ? game.shade(cells, toolbar.shade, extend)
            : game.mark(cells.filter((cell) => game.marks[cell] === EMPTY), DOT, extend),
        ),
      shade: (cell, shade) => this.#play((game) => game.toggleShade(cell, shade)),
      commands: {
        undo: () => this.#press((game) => game.undo()),
        redo: () => this.#press((game) => game.redo()),
        hint: () => this.#advanceHint(),
        back: () => this.#stepBack(),
        dismiss: () => this.#dismiss(),
        try: () => this.#tryOrKeep(),
        "take-back": () => this.#takeBack(),
        "copy-position": () => this.#copyPosition(),
      },
    };
  }

  #setUpControls() {
    const actions = this.#actions();
    const buttons = {
      ...actions.commands,
      restart: () => this.#press((game) => game.restart()),
      copy: () => this.#copyResult(),
      zoom: () => this.view.zoom.toggle(),
    };
    for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
    for (const [name, input] of Object.entries(this.#switches)) {
      input.checked = read("settings")[name] === true;
      input.addEventListener("change", () => {
        write("settings", { ...read("settings"), [name]: input.checked });
        this.refresh();
      });
    }
    ignoreSecondTaps();
    listen(actions);
  }

  /** Run the clock, save the time spent, and follow what other tabs save. */
  #keepUp() {
    const catchUp = () => {
      this.#catchUp();
      this.refresh();
    };
    setInterval(() => (byId("timer").textContent = `${this.current.timer}`), TICK_MILLISECONDS);
    // Of two windows on one puzzle, only the one in use keeps saving.
    setInterval(() => document.hasFocus() && this.current.saveTime(), SAVE_MILLISECONDS);
    document.addEventListener("visibilitychange", () => {
      this.current.saveTime();
      catchUp();
    });
    addEventListener("pagehide", () => this.current.saveTime());
    addEventListener("storage", ({ key }) => key?.endsWith(this.current.puzzle.id) && catchUp());
  }
}
