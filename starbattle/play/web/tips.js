// The strategy tips, each with a diagram of one corner of a board.

import { element } from "./dom.js";

/** @type {Record<string, string>} */
const TIP_FILLS = { A: "#a9ccf7", B: "#ffcf9e", C: "#f1f1f1", D: "#f1f1f1", E: "#f1f1f1" };

// In `marks`: * is a star, ? a star on trial, o a dot, x a cell that the trial rules out,
// and [ the top left of a 2x2 block.
const TIPS = [
  {
    name: "Start with small regions",
    text: "The blue region's star is in one of two cells. Either way it touches the dotted cells, so they are empty.",
    regions: ["CCCC", "DAAC", "DDEE"],
    marks: [".oo.", "....", ".oo."],
  },
  {
    name: "A region inside one line",
    text: "The blue region lies within one row, so that row's stars are the region's. Dot the rest of the row.",
    regions: ["AAACC", "DDDCC", "DDEEE"],
    marks: ["...oo", ".....", "....."],
  },
  {
    name: "Count regions against lines",
    text: "Blue and orange fit inside the top two rows, so they take all of those rows' stars. This works for any number of rows or columns.",
    regions: ["AABBC", "ABBCC", "DDDCC", "DDEEE"],
    marks: ["....o", "...oo", ".....", "....."],
  },
  {
    name: "Think in 2×2 blocks",
    text: "A 2×2 block holds one star at most. If the blue region needs two, the dashed block gives one and the cell left over must be the other.",
    regions: ["AAAC", "AACC", "DDDC"],
    marks: ["[.*.", "....", "...."],
  },
  {
    name: "Dot generously",
    text: "Dot all round each star, and along any row, column or region that has its stars. What is left stands out.",
    regions: ["CCDDD", "CAADD", "CAEEE", "CCCEE"],
    marks: ["ooo..", "o*ooo", "ooo..", ".o..."],
  },
  {
    name: "Test a square",
    text: "Imagine a star on a cell. With one star to a row, this one would rule out every blue cell, so the cell is empty.",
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

/** @param {{name: string, regions: string[], marks: string[]}} tip */
function tipDiagram({ name, regions, marks }) {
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
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Diagram: ${name}` },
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
      element("h3", {}, tip.name),
      element("p", {}, tip.text),
    ),
  );
}
