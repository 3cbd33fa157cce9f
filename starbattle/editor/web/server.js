// Requests to the editor's server. The page's own address holds the secret, so they are relative.

import { byId } from "../../play/web/dom.js";

const FORBIDDEN = 403;
const HEARTBEAT_MILLISECONDS = 3000;

/** The library's answer to a request that it could not meet. */
export class Refusal extends Error {
  /** @param {string} message @param {string} code */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @param {string} path @param {object | Blob} body @param {RequestInit} options */
async function post(path, body, options) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, { method: "POST", body: sent, ...options }).catch(() => null);
  options.signal?.throwIfAborted();
  // A 403 comes from a later run on the same port, with another secret. This page's server is gone too.
  const isGone = response === null || response.status === FORBIDDEN;
  byId("gone").hidden = !isGone;
  if (isGone) throw new Refusal("the editor's server does not answer", "gone");
  const answer = await response.json();
  options.signal?.throwIfAborted();
  if (answer.error) throw new Refusal(answer.error, answer.code);
  return answer;
}

/** Sends something that needs no answer. It arrives even if the tab closes. @param {string} path @param {object} body */
export function tell(path, body) {
  post(path, body, { keepalive: true }).catch(() => {});
}

export function watchServer() {
  setInterval(() => document.hidden || tell("alive", {}), HEARTBEAT_MILLISECONDS);
}

/** Requests of one kind. Each cancels the one before it, whose answer is then never delivered. */
export class Channel {
  /** @type {{job: string, controller: AbortController} | null} */
  #open = null;

  cancel() {
    if (this.#open === null) return;
    this.#open.controller.abort();
    tell("cancel", { job: this.#open.job });
    this.#open = null;
  }

  /**
   * @param {string} path
   * @param {object | Blob} body
   * @param {(answer: any) => void} onAnswer
   * @param {(refusal: Refusal) => void} onRefusal
   */
  async ask(path, body, onAnswer, onRefusal) {
    this.cancel();
    const open = (this.#open = { job: crypto.randomUUID(), controller: new AbortController() });
    const answer = await post(`${path}?job=${open.job}`, body, { signal: open.controller.signal }).catch((error) =>
      error instanceof Refusal ? error : new Refusal(`The request failed: ${error}`, "failed"),
    );
    if (this.#open !== open) return;
    this.#open = null;
    (answer instanceof Refusal ? onRefusal : onAnswer)(answer);
  }
}
