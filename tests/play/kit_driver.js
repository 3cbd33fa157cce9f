// Answers questions with a written kit. Reads {levels, calls} from standard input.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const kit = await import(pathToFileURL(process.argv[2]).href);
const { levels, calls } = JSON.parse(readFileSync(0, "utf8"));

/** Follow the hints until one gives a star, or to the end. @param {any} level @param {any} marks @param {boolean} toTheEnd */
function follow(level, { stars, dots }, toTheEnd) {
  const steps = [];
  for (let step; (step = kit.hint(level, { stars, dots })); ) {
    steps.push(step);
    [stars, dots] = [stars.concat(step.stars), dots.concat(step.dots)];
    if (!toTheEnd && step.stars.length > 0) break;
  }
  return steps;
}

/** @param {any[]} call */
function answer([name, level, ...rest]) {
  try {
    return { ...kit, follow }[name](levels[level], ...rest);
  } catch (error) {
    return { error: `${error}` };
  }
}

process.stdout.write(JSON.stringify(calls.map(answer)));
