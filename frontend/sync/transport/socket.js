/** One websocket connection, with each reply matched to its message by order. */

/** @import {Push, Refusal, Reply} from "../types.js" */

/** A connection that owes an answer and says nothing for this long is taken for dead. */
const SILENCE_MS = 6000;

export class Socket {
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;
  #socket;
  #onClose;
  isOpen = false;

  /**
   * @param {string} url
   * @param {string} player The handle of the one whose moves it carries.
   * @param {{onOpen: () => void, onPush: (push: Push | Refusal) => void, onClose: (wasOpen: boolean) => void}} handlers
   */
  constructor(url, player, { onOpen, onPush, onClose }) {
    this.#onClose = onClose;
    this.#socket = new WebSocket(url, `player.${player}`);
    this.#watch(true);
    this.#socket.onopen = () => {
      this.isOpen = true;
      this.#watch(false);
      onOpen();
    };
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.push) return onPush(message);
      this.#waiting.shift()?.resolve(message);
      this.#watch(this.#waiting.length > 0);
    };
    this.#socket.onclose = () => this.close();
  }

  /**
   * @param {object} message
   * @returns {Promise<Reply>}
   */
  request(message) {
    if (this.#waiting.length === 0) this.#watch(true);
    this.#socket.send(JSON.stringify(message));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  close() {
    const wasOpen = this.isOpen;
    this.isOpen = false;
    this.#watch(false);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    for (const { reject } of this.#waiting.splice(0)) reject(new Error("the socket closed"));
    this.#onClose(wasOpen);
  }

  /** @param {boolean} isOwed */
  #watch(isOwed) {
    clearTimeout(this.#watchdog);
    if (isOwed) this.#watchdog = setTimeout(() => this.close(), SILENCE_MS);
  }
}
