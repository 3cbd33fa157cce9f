// Times hints for benchmarks/kit.py, at every position of a solve and with a few more marks.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { hint } = await import(pathToFileURL(process.argv[2]).href);
const { levels, positions } = JSON.parse(readFileSync(0, "utf8"));

/** @param {[number, object]} position */
function milliseconds([level, marks]) {
  const start = performance.now();
  hint(levels[level], marks);
  return performance.now() - start;
}

console.log(JSON.stringify(positions.map(milliseconds)));
