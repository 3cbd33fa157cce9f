// Asks what the library knows of the draft, and shows it: settled cells, solutions and steps.

import { byId, element } from "../../play/web/dom.js";
import { asSentence, field, onClicks, report } from "./controls.js";
import { Channel } from "./server.js";

/**
 * @typedef {import("./board_view.js").Marks} Marks
 * @typedef {{text: string, cells: number[]}} Warning
 * @typedef {{paragraphs: string[], stars: number[], dots: number[], marks: Marks}} Step
 * @typedef {{count: number, verdict: string, hasDetails: boolean, marks: Marks, warnings: Warning[], steps: Step[]}} Analysis
 * @typedef {"step" | "solution"} Series
 */

export class AnalysisPanel {
  #channel = new Channel();
  /** @type {Analysis | null} */
  #analysis = null;
  /** @type {number[][]} */
  #solutions = [];
  /** Which step or solution is on the board, from 1. When both are 0, the board shows the settled cells. */
  #shown = { step: 0, solution: 0 };
  #line = "";
  #isAsked = false;

  /** @param {() => void} onMarks Called when `marks` has changed. */
  constructor(onMarks) {
    this.onMarks = onMarks;
    for (const series of /** @type {Series[]} */ (["step", "solution"]))
      onClicks({ [`${series}-back`]: () => this.#flip(series, -1), [`${series}-next`]: () => this.#flip(series, 1) });
    onClicks({ "stop-analysis": () => this.#end("Stopped.", false), "analyse-again": () => this.ask() });
    byId("show-settled").addEventListener("change", onMarks);
  }

  /** Forgets all about an older draft. @param {string} line */
  follow(line) {
    if (line === this.#line) return;
    this.#channel.cancel();
    [this.#line, this.#analysis, this.#solutions, this.#isAsked] = [line, null, [], false];
    this.#shown = { step: 0, solution: 0 };
    report("verdict", "");
    byId("rating").textContent = "";
    this.#draw();
  }

  ask() {
    if (this.#isAsked) return;
    this.#isAsked = true;
    report("verdict", "");
    this.#setState("waiting");
    this.#request("analysis", (analysis) => {
      this.#analysis = analysis;
      report("verdict", analysis.verdict, analysis.count === 0);
      this.#setState("done");
      this.#draw();
      this.onMarks();
      if (analysis.hasDetails) this.#request("details", (details) => this.#addDetails(details));
    });
  }

  /** @param {string} path @param {(answer: any) => void} onAnswer */
  #request(path, onAnswer) {
    this.#channel.ask(path, { line: this.#line }, onAnswer, ({ message }) => this.#end(message, true));
  }

  /** @param {{solutions: number[][], rating: string}} details */
  #addDetails({ solutions, rating }) {
    this.#solutions = solutions;
    byId("rating").textContent = asSentence(rating);
    this.#draw();
  }

  /** @param {string} why @param {boolean} isFault */
  #end(why, isFault) {
    this.#channel.cancel();
    this.#isAsked = false;
    report("verdict", why, isFault);
    this.#setState("ended");
  }

  /** @param {"waiting" | "done" | "ended"} state */
  #setState(state) {
    byId("analysis").dataset.state = state;
  }

  /** @param {Series} series */
  #length(series) {
    return (series === "step" ? this.#analysis?.steps : this.#solutions)?.length ?? 0;
  }

  /** @param {Series} series @param {number} by */
  #flip(series, by) {
    const places = this.#length(series) + 1;
    this.#shown = { step: 0, solution: 0, [series]: (this.#shown[series] + by + places) % places };
    this.#draw();
    this.onMarks();
  }

  #draw() {
    if (this.#analysis === null) this.#setState("waiting");
    for (const series of /** @type {Series[]} */ (["step", "solution"])) {
      const [place, length] = [this.#shown[series], this.#length(series)];
      byId(`${series}s`).hidden = length === 0;
      const whole = `${length} ${series}${length === 1 ? "" : "s"}${series === "step" ? " of logic" : ""}`;
      byId(`${series}-place`).textContent = place ? `${series} ${place} of ${length}` : whole;
    }
    const paragraphs = this.#analysis?.steps[this.#shown.step - 1]?.paragraphs ?? [];
    byId("step-text").replaceChildren(...paragraphs.map((text) => element("p", {}, text)));
    const warnings = this.#analysis?.warnings ?? [];
    byId("warnings").replaceChildren(...warnings.map(({ text }) => element("li", {}, asSentence(text))));
    field("play").disabled = this.#analysis?.count !== 1;
  }

  /** @returns {Marks} */
  get marks() {
    if (this.#analysis === null) return {};
    const [{ marks, steps, warnings }, { step, solution }] = [this.#analysis, this.#shown];
    if (solution) return { star: this.#solutions[solution - 1] };
    const taken = steps.slice(0, step);
    const [star, dot] = [taken.flatMap((each) => each.stars), taken.flatMap((each) => each.dots)];
    if (step) return { ...steps[step - 1].marks, star, dot };
    return { ...(field("show-settled").checked ? marks : {}), warned: warnings.flatMap(({ cells }) => cells) };
  }
}
