// The tools for hard puzzles. They stay out of sight until the player asks for them.

import { byId, element } from "./dom.js";
import { say } from "./language.js";
import { NO_SHADE, SHADES } from "./sheet.js";

export class Toolbar {
  /** The shade that a tap puts down in place of a mark. */
  shade = NO_SHADE;
  #isOpen = false;

  /** @param {() => void} onToggle Called when the tools open or close. */
  constructor(onToggle) {
    this.swatches = SHADES.map((shade) => {
      const name = say("shade", { number: shade });
      const button = element("button", { type: "button", "data-shade": shade, "aria-label": name, title: name });
      button.addEventListener("click", () => this.choose(this.shade === shade ? NO_SHADE : shade));
      return button;
    });
    byId("copy-position").before(...this.swatches);
    byId("tools").addEventListener("click", () => {
      // A hint can cover tools that are open. The button then shows them again, and does not close them.
      this.#isOpen = byId("toolbar").offsetParent === null;
      this.choose(NO_SHADE);
      onToggle();
    });
    this.choose(NO_SHADE);
  }

  /** @param {number} shade */
  choose(shade) {
    this.shade = shade;
    this.swatches.forEach((button, n) => button.setAttribute("aria-pressed", `${SHADES[n] === shade}`));
  }

  /** A try keeps the tools open, since they are the way to end it. @param {boolean} isTrying */
  draw(isTrying) {
    this.#isOpen ||= isTrying;
    byId("toolbar").hidden = !this.#isOpen;
    byId("tools").setAttribute("aria-pressed", `${this.#isOpen}`);
    byId("try").textContent = say(isTrying ? "keep" : "try");
    byId("try").classList.toggle("accent", isTrying);
    byId("take-back").hidden = !isTrying;
    byId("copy-position").textContent = say("copy_position");
  }
}
