/** A row and a column, each from 0. */
export type Cell = readonly number[];

/** A sentence as data. Its id names a pattern in a catalogue. */
export interface Message {
  id: string;
  values: Record<string, any>;
}

/** One part of a `sums` step in a level's `steps`. No hint is a sum. */
export interface Term {
  /** "row", "column", "region", "free" or "block". */
  kind: string;
  /** Which row, column or region, from 0; null for a block. */
  index: number | null;
  /** How often it is added, or if negative taken away. */
  times: number;
  /** Its open cells, and the stars that they hold: exactly, or for a block at most. */
  cells: Cell[];
  stars: number;
}

/** What `to_dict(solution=False)` gives in Python. It must not change once it has been used. */
export interface PlayerLevel {
  size: number;
  stars: number;
  /** Each cell's region, from 0; -1 for a void and -2 for a free cell. */
  regions: number[][];
  given?: Cell[];
  colours?: string[];
  colour_names?: string[];
  [other: string]: unknown;
}

/** An entry of the JSON document. */
export interface Level extends PlayerLevel {
  solution: Cell[];
  /** From `--steps`. Hints do not need them, but on the hardest boards try their cells first. */
  steps?: { technique: string | null; dots: Cell[]; terms?: Term[]; [other: string]: unknown }[];
}

/** The player's marks. Given stars are implied. */
export interface Marks {
  stars?: readonly Cell[];
  dots?: readonly Cell[];
}

export interface Options {
  /** Count as dotted the cells that touch a star, or lie in a unit that has all its stars. */
  autoDots?: boolean;
  /** One of the languages that the module was written with, such as "de" or "de-AT". */
  language?: string;
  /** A word or a letter for each region. By default, the name of its colour. */
  regionNames?: readonly string[];
}

export interface Mistake {
  kind: "mistake";
  /** The cell to clear. */
  cell: Cell;
  focus: Cell[];
  text: string;
  message: Message;
}

export interface Step {
  kind: "step";
  /** Null only on an imported board that no technique can finish: a star is then given away. */
  technique: string | null;
  /** The marks to add. */
  stars: Cell[];
  dots: Cell[];
  /** The cells that it rests on. */
  focus: Cell[];
  /** Where to look, without giving the step away. */
  where: string;
  text: string;
  message: Message;
  /** Groups of cells that each fit a 2x2 block. */
  blocks: Cell[][];
  /** For a supposed star: that star, then what would follow from it. */
  consequences: Step[];
  /** For one of those consequences, its number in the text; 0 if it is too plain to list. */
  link: number;
  /** Always empty, since no hint is a sum. */
  terms: Term[];
}

/** A wrong mark if there is one, else the easiest next step; null once the level is solved. */
export function hint(level: Level, marks?: Marks, options?: Options): Mistake | Step | null;

/** The stars that break a rule, given ones among them. */
export function conflicts(level: PlayerLevel, stars: readonly Cell[]): Cell[];

export function isSolved(level: PlayerLevel, stars: readonly Cell[]): boolean;
