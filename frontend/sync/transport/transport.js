/** The way to the server: a websocket whenever one will open, and HTTP meanwhile. */

import { backoff } from "../backoff.js";
import { HttpQueue } from "./http-queue.js";
import { Socket } from "./socket.js";

/** @import {Push, Refusal} from "../types.js" */

/** How long a new page waits for its socket before it starts over HTTP. */
const FIRST_SOCKET_MS = 1500;
/** Sockets that failed although HTTP worked since the one before. After this many, a proxy is to blame. */
const FAILURES_THAT_MEAN_BLOCKED = 2;
const STEADY_MS = 1000;
const BLOCKED_RETRY_MS = 30_000;

export class Transport {
  /** @type {Socket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  #failures = 0;
  #suspicions = 0;
  #isHttpWorking = false;
  #http;
  #site;
  #player;
  /** Called when messages can be sent by a new way, so that runs are opened on it. */
  onReady = () => {};
  /** @type {(push: Push | Refusal) => void} */
  onPush = () => {};

  /**
   * @param {string} site The game's full address, ending in a slash.
   * @param {string} player
   */
  constructor(site, player) {
    this.#player = player;
    this.#site = site;
    this.#http = new HttpQueue(`${site}api/play/`, player, () => {
      if (this.#isHttpWorking) return;
      this.#isHttpWorking = true;
      if (!this.#http.isSocketBlocked) this.connect();
    });
  }

  /** Whether pushes can arrive. */
  get isLive() {
    return this.#socket?.isOpen ?? false;
  }

  start() {
    this.connect();
    setTimeout(() => this.isLive || this.onReady(), FIRST_SOCKET_MS);
  }

  /** @param {object} message */
  request(message) {
    return this.#socket?.isOpen ? this.#socket.request(message) : this.#http.request(message);
  }

  /** Tries the socket now, unless one is open or opening. */
  connect() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    let openedAt = Infinity;
    this.#socket = new Socket(`${this.#site.replace("http", "ws")}ws/play/`, this.#player, {
      onPush: (push) => this.onPush(push),
      onOpen: () => {
        this.#suspicions = 0;
        openedAt = performance.now();
        this.#http.isSocketBlocked = false;
        this.onReady();
      },
      onClose: (wasOpen) => {
        // A socket that is turned away as soon as it opens must not reset the back-off.
        if (performance.now() - openedAt > STEADY_MS) this.#failures = 0;
        this.#reconnectLater(wasOpen);
      },
    });
  }

  /** Any page sets the cookie, but only a new socket carries it. */
  async fetchCookie() {
    await fetch(this.#site, { method: "HEAD" });
    this.#socket?.close();
  }

  /** @param {boolean} wasOpen */
  #reconnectLater(wasOpen) {
    this.#socket = null;
    if (!wasOpen && this.#isHttpWorking) this.#suspicions++;
    this.#isHttpWorking = false;
    const isBlocked = this.#suspicions >= FAILURES_THAT_MEAN_BLOCKED;
    this.#http.isSocketBlocked = isBlocked;
    const delay = backoff(this.#failures++) + (isBlocked ? BLOCKED_RETRY_MS : 0);
    this.#retry = setTimeout(() => this.connect(), delay);
    if (!wasOpen && this.#failures === 1) this.onReady();
  }
}
