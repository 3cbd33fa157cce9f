// The panel of words under the board: the rule, or else a hint, a note or the win.

import { byId, element } from "./dom.js";

/**
 * @typedef {object} Note
 * @property {string} text
 * @property {"note" | "mistake" | "won"} [tone]
 * @property {boolean} [isBrief] Whether it is so short that it need not cover the levels on a phone.
 * @property {string[]} [lines] A numbered list that comes before the text.
 * @property {boolean} [canGoBack]
 * @property {{label: string, accept: () => void}} [offer] A button under the text.
 * @property {string} [toCopy] Text for the player to copy by hand.
 */

const SHARE_SCROLLED = 0.75;

export class Panel {
  /** @type {Note | null} */
  #note = null;

  constructor() {
    const words = byId("words");
    byId("offer").addEventListener("click", () => this.#note?.offer?.accept());
    byId("more").addEventListener("click", () => {
      words.scrollTop = this.#isAtEnd ? 0 : words.scrollTop + SHARE_SCROLLED * words.clientHeight;
    });
    words.addEventListener("scroll", () => this.#showScrolling());
    addEventListener("resize", () => this.#showScrolling());
  }

  /** @param {string} rule */
  setRule(rule) {
    byId("rule").textContent = rule;
    // style.css lays out an invisible copy of the rule, which fixes the panel's height on a short phone.
    byId("page").dataset.rule = rule;
  }

  /** @param {Note | null} note */
  show(note) {
    const isSame = JSON.stringify(note) === JSON.stringify(this.#note);
    this.#note = note;
    // Showing the same note anew would lose how far the player has scrolled in it.
    if (isSame) return;
    const { text = "", tone = note ? "note" : "", lines = [], canGoBack, offer, toCopy } = note ?? {};
    const [words, items] = [byId("words"), lines.map((line) => element("li", {}, line))];
    byId("message").replaceChildren(items.length > 0 ? element("ol", {}, ...items) : "", text);
    words.className = `words ${tone}`;
    words.classList.toggle("brief", note?.isBrief === true);
    byId("dismiss").hidden = note === null || tone === "won";
    byId("back").hidden = !canGoBack;
    byId("more").hidden = true;
    Object.assign(byId("offer"), { hidden: !offer, textContent: offer?.label ?? "" });
    Object.assign(byId("to-copy"), { hidden: !toCopy, value: toCopy ?? "" });
    if (toCopy) /** @type {HTMLTextAreaElement} */ (byId("to-copy")).select();
    // A long text gets smaller type, to fit if it can. A chain's list scrolls to its latest line.
    if (items.length === 0) words.classList.toggle("long", words.scrollHeight > words.clientHeight);
    words.scrollTop = items.length > 0 ? words.scrollHeight : 0;
    this.#showScrolling();
  }

  get #isAtEnd() {
    const { scrollTop, scrollHeight, clientHeight } = byId("words");
    return scrollTop + clientHeight >= scrollHeight - 2;
  }

  /** A phone hides its scroll bars, so a button shows that there is more to read. */
  #showScrolling() {
    const { scrollHeight, clientHeight } = byId("words");
    byId("more").hidden = byId("dismiss").hidden || scrollHeight <= clientHeight + 2;
    byId("more").textContent = this.#isAtEnd ? "↑" : "↓";
  }
}
