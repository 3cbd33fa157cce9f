// What the server tells the page when it loads.

import { byId } from "../../play/web/dom.js";

/**
 * @typedef {object} Opened A board that the server has read.
 * @property {string | null} line Null for a file that is new.
 * @property {string} revision A digest of the file's content, if the board is the file's.
 * @property {string[]} notes
 *
 * @typedef {object} Settings
 * @property {string} file The name of the file that is edited, or nothing.
 * @property {string} key Tells this file's drafts from those of other files.
 * @property {Opened} opened
 * @property {unknown} stored The newest `Stored` (see storage.js) that any page sent to the server.
 * @property {Record<string, string>} colours By letter.
 * @property {[number, number][]} sizes Each size, with its usual star count.
 * @property {string[]} difficulties
 */

/** @type {Settings} */
export const SETTINGS = JSON.parse(byId("settings").textContent ?? "");
