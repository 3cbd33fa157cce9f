// The strategy tips, each with a diagram of one corner of a board.

import { element } from "./dom.js";
import { say } from "./language.js";

/** @type {Record<string, string>} */
const TIP_FILLS = { A: "#a9ccf7", B: "#ffcf9e", C: "#f1f1f1", D: "#f1f1f1", E: "#f1f1f1" };

// In `marks`: * is a star, ? a star on trial, o a dot, x a cell that the trial rules out,
// and [ the top left of a 2x2 block.
const TIPS = [
  {
    id: "small",
    regions: ["CCCC", "DAAC", "DDEE"],
    marks: [".oo.", "....", ".oo."],
  },
  {
    id: "confined",
    regions: ["AAACC", "DDDCC", "DDEEE"],
    marks: ["...oo", ".....", "....."],
  },
  {
    id: "bands",
    regions: ["AABBC", "ABBCC", "DDDCC", "DDEEE"],
    marks: ["....o", "...oo", ".....", "....."],
  },
  {
    id: "blocks",
    regions: ["AAAC", "AACC", "DDDC"],
    marks: ["[.*.", "....", "...."],
  },
  {
    id: "dots",
    regions: ["CCDDD", "CAADD", "CAEEE", "CCCEE"],
    marks: ["ooo..", "o*ooo", "ooo..", ".o..."],
  },
  {
    id: "square",
    regions: ["CCCC", "CAAD", "CADD", "EEED"],
    marks: ["....", "?xx.", ".x..", "...."],
  },
];

/** @param {string} mark @param {number} x @param {number} y */
function tipMark(mark, x, y) {
  const star = { href: "#star", x, y, width: 1, height: 1 };
  const red = { fill: "none", stroke: "var(--red)" };
  const block = { x: x + 0.14, y: y + 0.14, width: 1.72, height: 1.72, "stroke-dasharray": 0.16 };
  switch (mark) {
    case "*":
      return element("svg:use", { ...star, fill: "var(--ink)" });
    case "?":
      return element("svg:use", { ...star, ...red, "stroke-width": 7 });
    case "o":
      return element("svg:circle", { cx: x + 0.5, cy: y + 0.5, r: 0.11, fill: "var(--ink)" });
    case "x":
      return element("svg:path", {
        d: `M${x + 0.35},${y + 0.35}l.3,.3m0,-.3l-.3,.3`,
        ...red,
        "stroke-width": 0.08,
      });
    case "[":
      return element("svg:rect", {
        ...block,
        fill: "none",
        stroke: "var(--blue)",
        "stroke-width": 0.07,
      });
    default:
      return "";
  }
}

/** @param {{id: string, regions: string[], marks: string[]}} tip */
function tipDiagram({ id, regions, marks }) {
  const [width, height] = [regions[0].length, regions.length];
  const cells = regions.flatMap((row, y) => [...row].map((region, x) => ({ region, x, y })));
  const walls = cells.map(
    ({ region, x, y }) =>
      (regions[y][x + 1] === region ? "" : `M${x + 1},${y}v1`) +
      (regions[y + 1]?.[x] === region ? "" : `M${x},${y + 1}h1`),
  );
  const line = {
    fill: "none",
    stroke: "#0c0e12",
    "stroke-width": 0.09,
    "stroke-linecap": "square",
  };
  const square = { width: 1, height: 1, stroke: "#a0a4ab", "stroke-width": 0.03 };
  return element(
    "svg:svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say("diagram", { name: say(`tip.${id}`) }) },
    ...cells.map(({ region, x, y }) =>
      element("svg:rect", { x, y, ...square, fill: TIP_FILLS[region] }),
    ),
    element("svg:path", { d: `M${width},0H0V${height}${walls.join("")}`, ...line }),
    ...cells.map(({ x, y }) => tipMark(marks[y][x], x, y)),
  );
}

export function tipSections() {
  return TIPS.map((tip) =>
    element(
      "div",
      { class: "tip" },
      tipDiagram(tip),
      element("h3", {}, say(`tip.${tip.id}`)),
      element("p", {}, say(`tip.${tip.id}.text`)),
    ),
  );
}
