// Asks for ways to finish the draft, one at a time, and offers them as small pictures.

import { byId, element } from "../../play/web/dom.js";
import { addOptions, field, onClicks, report } from "./controls.js";
import { draftOf, lineOf, tidied } from "./draft.js";
import { Channel } from "./server.js";
import { SETTINGS } from "./settings.js";
import { thumbnail } from "./thumbnail.js";

/** @typedef {{line: string, moved: number[], caption: string, isUnchanged: boolean}} Offer */
/** @typedef {{offers: Offer[], keepsOnlyLocked: boolean, isLast: boolean}} Answer */

export class FinishPanel {
  #channel = new Channel();
  /** The draft that the offers are for. */
  #line = "";
  /** @type {string[]} */
  #offered = [];

  /** @param {import("./history.js").History} history */
  constructor(history) {
    this.history = history;
    addOptions("difficulty", SETTINGS.difficulties);
    onClicks({ finish: () => this.#start(), "stop-finish": () => this.#end("Stopped.") });
  }

  /** Keeps the offers while the board shows the draft that they were made for, or one of them. @param {string} line */
  follow(line) {
    if (line !== this.#line && !this.#offered.includes(line)) this.#clear();
    [...byId("offers").children].forEach((offer, place) =>
      offer.setAttribute("aria-pressed", `${this.#offered[place] === line}`),
    );
  }

  #clear() {
    this.#end("");
    [this.#line, this.#offered] = ["", []];
    byId("offers").replaceChildren();
  }

  /** @param {string} why @param {boolean} [isFault] */
  #end(why, isFault) {
    this.#channel.cancel();
    byId("stop-finish").hidden = true;
    report("finish-status", why, isFault);
  }

  #start() {
    this.#clear();
    const { draft } = this.history;
    this.#line = lineOf(draft);
    byId("stop-finish").hidden = false;
    report("finish-status", "Searching...");
    this.#seek(draft, {
      line: this.#line,
      locked: draft.locked.join(""),
      difficulty: field("difficulty").value,
      keepOpening: field("keep-opening").checked,
      symmetry: field("symmetry").value,
    });
  }

  /** @param {import("./draft.js").Draft} draft @param {object} request */
  #seek(draft, request) {
    const legend = "Take one. Pale cells were free, and ringed ones have moved.";
    const onOffers = (/** @type {Answer} */ { offers, keepsOnlyLocked, isLast }) => {
      if (offers[0].isUnchanged) return this.#end("It has one solution as it stands, so nothing needs to move.");
      for (const offer of offers) this.#add(draft, offer);
      if (!isLast) return this.#seek(draft, { ...request, keepsOnlyLocked });
      return this.#end(keepsOnlyLocked ? `Only the locked regions could stay. ${legend}` : legend);
    };
    this.#channel.ask("finish", { ...request, earlier: this.#offered }, onOffers, ({ message }) =>
      this.#offered.length > 0 ? this.#end(`No more were found. ${legend}`) : this.#end(message, true),
    );
  }

  /** @param {import("./draft.js").Draft} draft @param {Offer} offer */
  #add(draft, { line, moved, caption }) {
    const finished = tidied({ ...draftOf(line), locked: draft.locked });
    const button = element("button", { "aria-pressed": "false" }, thumbnail(draft, finished, moved), caption);
    button.addEventListener("click", () => this.history.change(finished));
    this.#offered.push(line);
    byId("offers").append(button);
  }
}
