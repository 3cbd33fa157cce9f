// The parsed catalogues, by language tag. play/bundle.py fills them in.

/** @type {Record<string, Record<string, import("./words.js").Pattern>>} */
export const CATALOGUES = {};
