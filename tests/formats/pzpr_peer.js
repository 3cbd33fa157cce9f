// Opens each puzzle in the real pzpr, plays our solution, and reports what pzpr makes of it.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const pzpr = createRequire(import.meta.url)("pzpr");

/** @type {{text: string, stars: number[]}[]} */
const cases = JSON.parse(readFileSync(0, "utf8"));

const results = cases.map(({ text, stars }) => {
  const puzzle = new pzpr.Puzzle().open(text);
  const completeWhenEmpty = puzzle.check(true).complete;
  for (const cell of stars) puzzle.board.cell[cell].setQans(1);
  return {
    url: puzzle.getURL(),
    file: puzzle.getFileData(),
    accepted: puzzle.check(true).complete && !completeWhenEmpty,
  };
});
console.log(JSON.stringify(results));
