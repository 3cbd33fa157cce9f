// Opens boards from files and from the clipboard, and saves the draft.

import { byId } from "../../play/web/dom.js";
import { asSentence, download, field, isTyping, onClicks, report } from "./controls.js";
import { draftOf, lineOf } from "./draft.js";
import { Channel } from "./server.js";
import { SETTINGS } from "./settings.js";

/** @typedef {import("./settings.js").Opened} Opened */

export class FilePanel {
  #reading = new Channel();
  #isSaving = false;
  revision = SETTINGS.opened.revision;
  savedLine = SETTINGS.opened.line;

  /** @param {import("./history.js").History} history @param {() => void} onSaved */
  constructor(history, onSaved) {
    this.history = history;
    this.onSaved = onSaved;
    const dialog = /** @type {HTMLDialogElement} */ (byId("open-dialog"));
    const open = (/** @type {Blob | string | undefined} */ content) => {
      if (!content) return;
      dialog.close();
      this.#read("read", new Blob([content]));
    };
    onClicks({
      open: () => dialog.showModal(),
      "open-text": () => open(field("pasted").value),
      save: () => (SETTINGS.file ? this.#save() : this.#download()),
      "download-text": () => this.#download(),
      "reopen-file": () => this.#read("file", {}),
      "stop-reading": () => this.say("Stopped."),
    });
    byId("chosen-file").addEventListener("change", () => {
      open(field("chosen-file").files?.[0]);
      field("chosen-file").value = "";
    });
    addEventListener("paste", (event) => {
      const data = event.clipboardData;
      open(data?.files[0] ?? (isTyping(event) ? "" : data?.getData("text")));
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const data = event.dataTransfer;
      if (isTyping(event) && !data?.files.length) return;
      event.preventDefault();
      open(data?.files[0] ?? data?.getData("text"));
    });
  }

  /** @param {string} line */
  follow(line) {
    const state = line === this.savedLine ? "saved" : "not saved";
    byId("file-name").textContent = SETTINGS.file && `${SETTINGS.file}, ${state}`;
    field("draft-text").value = line;
    // A read in progress keeps its message, and so does a failed save, which offers the download.
    if (byId("stop-reading").hidden && byId("download-text").hidden) this.say("");
  }

  /** @param {string} text @param {string[]} [buttons] The buttons to show with it. @param {boolean} [isFault] */
  say(text, buttons = [], isFault = false) {
    this.#reading.cancel();
    report("file-status", text, isFault);
    for (const id of ["reopen-file", "download-text", "stop-reading"]) byId(id).hidden = !buttons.includes(id);
  }

  /** @param {"read" | "file"} path @param {Blob | object} body */
  #read(path, body) {
    const onOpened = (/** @type {Opened} */ { line, revision, notes }) => {
      if (path === "file") [this.revision, this.savedLine] = [revision, line];
      if (line !== null) this.history.change(draftOf(line));
      this.onSaved();
      const done = line === null ? "The file is empty, so Save will write it." : "Opened. Undo brings your draft back.";
      this.say([done, ...notes.map(asSentence)].join(" "));
    };
    this.say("Reading...", ["stop-reading"]);
    this.#reading.ask(path, body, onOpened, ({ message }) => this.say(message, [], true));
  }

  /** A save is never cancelled, since the page has to learn the file's new revision. */
  async #save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    const line = lineOf(this.history.draft);
    await new Channel().ask(
      "save",
      { line, revision: this.revision },
      ({ revision }) => {
        [this.revision, this.savedLine] = [revision, line];
        this.say("");
        this.onSaved();
      },
      ({ message, code }) => {
        const buttons = code === "file_exists" ? ["reopen-file", "download-text"] : ["download-text"];
        this.say(`Not saved: ${message}`, buttons, true);
      },
    );
    this.#isSaving = false;
  }

  #download() {
    download(new Blob([`${lineOf(this.history.draft)}\n`]), "star-battle.txt");
  }
}
