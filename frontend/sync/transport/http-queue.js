/** The same messages over HTTP, one request at a time so that they keep their order. */

import { timeoutSignal } from "../timeout.js";

/** @import {Reply} from "../types.js" */

const TIMEOUT_MS = 8000;

export class HttpQueue {
  /** @type {{message: object, resolve: (reply: Reply) => void, reject: (error: unknown) => void}[]} */
  #queue = [];
  #isPosting = false;
  #url;
  #player;
  #onReached;
  /** Lets the server tell its host that websockets do not get through. */
  isSocketBlocked = false;

  /**
   * @param {string} url
   * @param {string} player The handle of the one whose moves it carries.
   * @param {() => void} onReached
   */
  constructor(url, player, onReached) {
    this.#player = player;
    this.#url = url;
    this.#onReached = onReached;
  }

  /**
   * @param {object} message
   * @returns {Promise<Reply>}
   */
  request(message) {
    if (!this.#isPosting) queueMicrotask(() => this.#postAll());
    this.#isPosting = true;
    return new Promise((resolve, reject) => this.#queue.push({ message, resolve, reject }));
  }

  async #postAll() {
    while (this.#queue.length) {
      const sent = this.#queue.splice(0);
      try {
        const replies = await this.#post(sent.map(({ message }) => message));
        for (const [index, { resolve }] of sent.entries()) resolve(replies[index]);
      } catch (error) {
        for (const { reject } of [...sent, ...this.#queue.splice(0)]) reject(error);
      }
    }
    this.#isPosting = false;
  }

  /**
   * @param {object[]} messages
   * @returns {Promise<Reply[]>}
   */
  async #post(messages) {
    const response = await fetch(this.#url + (this.isSocketBlocked ? "?websocket=blocked" : ""), {
      method: "POST",
      headers: { "Content-Type": "application/json", "Blockfit-Player": this.#player },
      body: JSON.stringify(messages),
      signal: timeoutSignal(TIMEOUT_MS),
    });
    const replies = await response.json();
    if (replies.length !== messages.length) throw new Error(`the server answered ${response.status}`);
    // A stranger's socket is refused too, which is no sign that a proxy blocks it.
    if (response.ok) this.#onReached();
    return replies;
  }
}
