/**
 * Commands that the server has not confirmed. Each has a key of its own, so tabs cannot overwrite each
 * other's, and any tab may send them: sending twice is harmless.
 */

/** @import {SafeStorage} from "./storage.js" */
/** @import {Command} from "./types.js" */

/** @type {(run: string, command: Command) => string} */
const keyFor = (run, { seq, id }) => `move:${run}:${seq}:${id}`;

export class Outbox {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @type {(run: string, command: Command) => void} */
  add = (run, command) => this.#storage.set(keyFor(run, command), command);

  /** @type {(run: string, command: Command) => boolean} */
  has = (run, command) => Boolean(this.#storage.get(keyFor(run, command)));

  /** @type {(run: string, command: Command) => void} */
  remove = (run, command) => this.#storage.remove(keyFor(run, command));

  /**
   * Every tab's commands for this run. Damaged ones are dropped.
   * @param {string} run
   * @returns {Command[]}
   */
  list(run) {
    return this.#storage.keys(`move:${run}:`).flatMap((key) => {
      const command = this.#storage.get(key);
      if (!command) this.#storage.remove(key);
      return command ?? [];
    });
  }

  /** The runs that have commands waiting. */
  runs() {
    return new Set(this.#storage.keys("move:").map((key) => key.split(":")[1]));
  }
}
