// Small helpers for the page's controls.

import { byId, element } from "../../play/web/dom.js";

/** A control with a value. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Whether a key or a paste is meant for a box of text. @param {Event} event */
export const isTyping = ({ target }) => target instanceof Element && target.matches(":read-write");

/** @param {Record<string, () => void>} actions By the id of a button. */
export function onClicks(actions) {
  for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
}

/** @param {string} id @param {(string | number)[]} values */
export function addOptions(id, values) {
  byId(id).append(...values.map((value) => element("option", {}, `${value}`)));
}

/** The library's messages begin in lower case, and have no full stop. A file's name keeps its case. @param {string} text */
export const asSentence = (text) =>
  text.replace(/^[a-z](?=[a-z]*[ ,:])/, (first) => first.toUpperCase()).replace(/[^.]$/, "$&.");

/** @param {string} id @param {string} text @param {boolean} [isFault] */
export function report(id, text, isFault = false) {
  byId(id).textContent = asSentence(text);
  byId(id).classList.toggle("fault", isFault);
}

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const link = /** @type {HTMLElement} */ (element("a", { href: URL.createObjectURL(content), download: name }));
  link.click();
}
