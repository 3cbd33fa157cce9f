// The ladder's techniques up to `blocks`, on the player's own position. See docs/techniques.md.

import { upTo } from "./dom.js";
import { counted, listed } from "./position.js";
import { cellName } from "./rules.js";
import { agreed, fits, room } from "./star_placements.js";

/**
 * @typedef {import("./position.js").Position} Position
 *
 * @typedef {object} Deduction With no stars and no dots, it is a contradiction.
 * @property {number[]} stars
 * @property {number[]} dots
 * @property {string} where
 * @property {string} text
 * @property {number[]} units The rows, columns and regions that it rests on.
 * @property {number[]} focus
 * @property {number[][]} [blocks]
 * @property {number[]} [shaded] For a link, every cell that it marks.
 * @property {Deduction[]} [links] For a chain: the supposed star, what follows, and the failure.
 *
 * @typedef {(position: Position) => Iterable<Deduction>} Scan
 */

const MOST_CELLS_NAMED = 4;
const LEFTOVER_STARS = 3;
const NO_MARKS = { stars: [], dots: [] };

/** @param {string[]} parts */
export function sentences(...parts) {
  return parts.map((part) => `${part[0].toUpperCase()}${part.slice(1)}.`).join(" ");
}

/** @param {Position} position @param {number[]} cells */
export function cellNames({ size }, cells) {
  if (cells.length > MOST_CELLS_NAMED) return `the ${cells.length} outlined cells`;
  return listed(cells.map((cell) => cellName(size, cell)));
}

/** @param {Position} position @param {number[]} place @param {number[]} others @param {{stars: number[], dots: number[]}} marks @param {string[]} text @returns {Deduction} */
function deduction(position, place, others, marks, ...text) {
  const units = [...place, ...others];
  const focus = [...new Set(position.open(...units))];
  return { ...marks, where: position.name(...place), text: sentences(...text), units, focus };
}

/** Conclude from premises that put `count` stars in a group. @param {Position} position @param {number[]} place @param {number[]} others @param {number[]} group @param {number} count @param {string[]} premises */
function* agreement(position, place, others, group, count, ...premises) {
  const marks = agreed(position, group, count);
  if (!marks) return;
  const cells = cellNames(position, [...marks.stars, ...marks.dots]);
  const verdict =
    marks.stars.length > 0
      ? `every way to fit that uses ${cells}`
      : `every way to fit that rules out ${cells}`;
  yield deduction(position, place, others, marks, ...premises, verdict);
}

/** Unfinished units, regions first, as people see them. @param {Position} position */
const unfinished = (position) =>
  upTo(3 * position.size)
    .reverse()
    .filter((unit) => position.need(unit) > 0);

/** @type {Scan} */
function* counting(position) {
  for (const unit of unfinished(position)) {
    const [cells, need] = [position.open(unit), position.need(unit)];
    if (!fits(position.size, cells, need)) {
      const fit =
        cells.length > 0 ? `room for only ${room(position.size, cells, need)}` : "no open cell";
      const failure = deduction(
        position,
        [unit],
        [],
        NO_MARKS,
        `${position.needs(unit)}, but has ${fit}`,
      );
      yield { ...failure, focus: position.units[unit] };
    } else if (cells.length === need) {
      const text = `${position.needs(unit)} and has just ${counted(need, "open cell")}: ${cellNames(position, cells)}`;
      yield deduction(position, [unit], [], { stars: cells, dots: [] }, text);
    }
  }
}

/** @type {Scan} */
function* placement(position) {
  for (const unit of unfinished(position)) {
    yield* agreement(
      position,
      [unit],
      [],
      position.open(unit),
      position.need(unit),
      position.needs(unit),
    );
  }
}

/** Runs of neighbouring lines, the narrowest first. @param {Position} position @param {number} narrowest @param {number} widest */
function* bandsOf(position, narrowest, widest) {
  const { size } = position;
  for (let width = narrowest; width <= Math.min(widest, size - 1); width += 1) {
    for (const first of upTo(2 * size).filter((line) => (line % size) + width <= size)) {
      const lines = upTo(width).map((n) => first + n);
      if (!position.need(first) || !position.need(first + width - 1)) continue;
      const cells = new Set(position.open(...lines));
      const meeting = [...new Set([...cells].map((cell) => position.unitsThrough(cell)[2]))];
      const inner = (/** @type {number[]} */ ...regions) =>
        position.open(...regions).filter((cell) => cells.has(cell));
      const outer = (/** @type {number[]} */ ...regions) =>
        position.open(...regions).filter((cell) => !cells.has(cell));
      const inside = meeting.filter((region) => outer(region).length === 0);
      const straddlers = meeting.filter((region) => !inside.includes(region));
      yield {
        lines,
        cells: [...cells],
        need: position.need(...lines),
        meeting,
        inside,
        straddlers,
        inner,
        outer,
      };
    }
  }
}

/** @param {number} narrowest @param {number} widest @returns {Scan} */
function bands(narrowest, widest) {
  return function* (position) {
    for (const { lines, need, meeting, inside, straddlers, inner, outer } of bandsOf(
      position,
      narrowest,
      widest,
    )) {
      /** @type {[number[], number[], number[]][]} */
      const ways = [
        [inside, lines, inner(...straddlers)],
        [lines, meeting, outer(...straddlers)],
      ];
      for (const [held, holder, dots] of ways) {
        if (
          dots.length === 0 ||
          position.need(...held) !== need ||
          position.need(...holder) !== need
        )
          continue;
        const text = `${position.needs(...held)}, all in ${position.name(...holder)}, which can take no more`;
        const found = deduction(
          position,
          held,
          holder,
          { stars: [], dots },
          text,
          `the rest of ${position.name(...holder)} is empty`,
        );
        yield { ...found, focus: position.open(...held) };
      }
    }
  };
}

/** @type {Scan} */
function* testSquare(position) {
  const units = unfinished(position).map((unit) => ({
    unit,
    cells: position.open(unit),
    need: position.need(unit),
  }));
  for (const cell of position.open(...upTo(position.size))) {
    const closed = new Set([cell, ...position.shadow(cell)]);
    for (const { unit, cells, need } of units) {
      const left = cells.filter((other) => !closed.has(other));
      if (left.length === cells.length || fits(position.size, left, need - +cells.includes(cell)))
        continue;
      const name = cellName(position.size, cell);
      const text = `a star at ${name} would rule out too much of it, so ${name} is empty`;
      yield deduction(
        position,
        [unit],
        [],
        { stars: [], dots: [cell] },
        position.needs(unit),
        text,
      );
    }
  }
}

/** @typedef {ReturnType<typeof bandsOf> extends Iterable<infer Band> ? Band : never} Band */

/** The least and the most stars that each region can give a band. @param {Position} position @param {Band} band */
function sharesOf(position, { meeting, inner, outer }) {
  const shares = meeting.map((region) => {
    const need = position.need(region);
    return {
      region,
      need,
      least: need - room(position.size, outer(region), need),
      most: room(position.size, inner(region), need),
    };
  });
  const total = (/** @type {"least" | "most"} */ end) =>
    shares.reduce((sum, share) => sum + share[end], 0);
  return { shares, least: total("least"), most: total("most") };
}

/** What the other regions, or the band's other cells, leave to each region. @param {Position} position @param {Band} band */
function* squeezes(position, band) {
  const { lines, meeting, need, inner, outer } = band;
  const all = sharesOf(position, band);
  for (const { region, least, most, ...own } of all.shares) {
    const rest = band.cells.filter((cell) => !inner(region).includes(cell));
    const [fromOthers, forOthers] = [all.most - most, all.least - least];
    const restRoom = lines.length <= 2 && most > least ? room(position.size, rest, need) : need;
    /** @type {[string, boolean, number][]} */
    const reasons = [
      [`the other regions can put at most ${fromOthers} there`, true, need - fromOthers],
      [
        `the other regions must put at least ${forOthers} there`,
        false,
        own.need - need + forOthers,
      ],
      [
        `outside ${position.name(region)} there is room for only ${restRoom}`,
        true,
        need - restRoom,
      ],
    ];
    for (const [reason, isInside, count] of reasons) {
      if (count <= (isInside ? least : own.need - most)) continue;
      const [group, dots] = isInside
        ? [inner(region), outer(region)]
        : [outer(region), inner(region)];
      const share = `${position.needs(region)}, and puts ${count < own.need ? "at least " : ""}${count} ${isInside ? "there" : "elsewhere"}`;
      const premises = [`${position.needs(...lines)}, and ${reason}`, share];
      if (count < own.need) yield* agreement(position, lines, meeting, group, count, ...premises);
      else
        yield deduction(
          position,
          lines,
          meeting,
          { stars: [], dots },
          ...premises,
          `that rules out ${cellNames(position, dots)}`,
        );
    }
  }
}

/** @type {Scan} */
function* blocks(position) {
  for (const band of bandsOf(position, 1, Infinity)) {
    const { lines, need, meeting, inside, straddlers } = band;
    const needs = position.needs(...lines);
    if (lines.length === 2) yield* agreement(position, lines, [], band.cells, need, needs);
    const [within, beyond] = [need - position.need(...inside), position.need(...meeting) - need];
    if (inside.length > 0 && within <= LEFTOVER_STARS) {
      const premise = `${position.needs(...inside)} from there, which leaves ${within} for the other cells`;
      yield* agreement(position, lines, inside, band.inner(...straddlers), within, needs, premise);
    }
    if (beyond <= LEFTOVER_STARS) {
      const premise = `${position.needs(...meeting)}, so ${beyond} must go elsewhere`;
      yield* agreement(position, lines, meeting, band.outer(...straddlers), beyond, needs, premise);
    }
    yield* squeezes(position, band);
  }
}

/** A band that cannot get its stars. It can end a chain. @type {Scan} */
export function* failingBands(position) {
  for (const band of bandsOf(position, 1, Infinity)) {
    const { lines, need, meeting } = band;
    const { least, most } = sharesOf(position, band);
    const fit = lines.length === 2 ? room(position.size, band.cells, need) : need;
    const fails = (/** @type {number[]} */ regions, /** @type {string} */ why) =>
      deduction(position, lines, regions, NO_MARKS, `${position.needs(...lines)}, but ${why}`);
    if (fit < need) yield fails([], `there is room for only ${fit}`);
    if (most < need) yield fails(meeting, `the regions can put at most ${most} there`);
    if (least > need) yield fails(meeting, `the regions must put at least ${least} there`);
  }
}

export const ELEMENTARY = [counting, bands(1, 1), placement];
export const SCANS = [...ELEMENTARY, bands(2, Infinity), testSquare, blocks];
