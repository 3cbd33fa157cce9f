// Hands the board over: as a link, a line, a picture or a game.

import { byId } from "../../play/web/dom.js";
import { asSentence, download, field, onClicks, report } from "./controls.js";
import { lineOf } from "./draft.js";
import { Channel } from "./server.js";

export class SharePanel {
  #channel = new Channel();
  #line = "";

  /** @param {import("./history.js").History} history */
  constructor(history) {
    this.history = history;
    onClicks({
      "copy-penpa": () => this.#ask("text", "penpa", ({ text, notes }) => this.#copy(text, notes)),
      "copy-url": () => this.#ask("text", "url", ({ text, notes }) => this.#copy(text, notes)),
      "copy-line": () => this.#copy(lineOf(history.draft)),
      "download-svg": () => this.#downloadPicture("svg"),
      "download-png": () => this.#downloadPicture("png"),
      play: () => open(`play?${new URLSearchParams({ line: this.#line, title: field("title").value })}`),
      "stop-share": () => this.#end("Stopped."),
    });
    byId("share").addEventListener("input", () => this.#end(""));
  }

  /** @param {string} line */
  follow(line) {
    if (line !== this.#line) this.#end("");
    this.#line = line;
  }

  /** @param {string} why @param {boolean} [isFault] */
  #end(why, isFault) {
    this.#channel.cancel();
    byId("shared").hidden = byId("stop-share").hidden = true;
    report("share-status", why, isFault);
  }

  /** @param {string} path @param {string} format @param {(answer: any) => void} onAnswer */
  #ask(path, format, onAnswer) {
    this.#end("");
    byId("stop-share").hidden = false;
    const [title, author] = [field("title").value, field("author").value];
    const theme = field("theme").checked ? this.history.draft.locked.join("") : "";
    const request = { line: this.#line, format, title, author, theme };
    this.#channel.ask(path, request, onAnswer, ({ message }) => this.#end(message, true));
  }

  /** @param {string} format */
  #downloadPicture(format) {
    this.#ask("picture", format, ({ base64 }) => {
      this.#end("");
      download(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]), `star-battle.${format}`);
    });
  }

  /** The text is shown too, since a browser may refuse the clipboard. @param {string} text @param {string[]} [notes] */
  #copy(text, notes = []) {
    this.#end("");
    Object.assign(field("shared"), { value: text, hidden: false }).select();
    const say = (/** @type {string} */ outcome) => report("share-status", [outcome, ...notes].map(asSentence).join(" "));
    navigator.clipboard.writeText(text).then(
      () => say("Copied."),
      () => say("Copy it from this box."),
    );
  }
}
