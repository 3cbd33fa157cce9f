// Times hints for benchmarks/kit.py, and counts their links.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { hint } = await import(pathToFileURL(process.argv[2]).href);
const { levels, positions } = JSON.parse(readFileSync(0, "utf8"));

/** @param {[number, object]} position */
function measured([level, marks]) {
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  const step = hint(levels[level], marks);
  const [wall, { user, system }] = [performance.now() - start, process.cpuUsage(cpuBefore)];
  // Wall time also counts other programs, and CPU time Node's other threads, so the less is nearer.
  const milliseconds = Math.min(wall, (user + system) / 1000);
  return { milliseconds, technique: step?.technique, links: step?.consequences.at(-1)?.link ?? 0 };
}

console.log(JSON.stringify(positions.map(measured)));
