/** The endings that could have been saved: the server's list, and this browser's changes on their way to it. */

/** @import {SafeStorage} from "./storage.js" */
/** @typedef {"add" | "dismiss"} Change */
/** @typedef {{code: string, created: number}} OwnPuzzle */
/** @typedef {{listed: OwnPuzzle[], unsent: [code: string, change: Change][], seen: string[]}} Stored */

export const MOST_WAITING = 20;
const MOST_REMEMBERED = 100;
const KEY = "own-puzzles";

export class OwnPuzzles {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Stored} */
  get #stored() {
    return this.#storage.get(KEY) ?? { listed: [], unsent: [], seen: [] };
  }

  /** The newest first. Some may have been solved since. */
  get listed() {
    return this.#stored.listed;
  }

  /**
   * An ending that is shown again adds nothing, even if its puzzle was dismissed.
   * @param {string} code
   */
  add(code) {
    const { listed, seen } = this.#stored;
    if (seen.includes(code) || listed.some((puzzle) => puzzle.code === code)) return;
    this.#change(code, "add", [{ code, created: Date.now() }, ...listed]);
  }

  /** @param {string} code */
  dismiss(code) {
    const others = this.listed.filter((puzzle) => puzzle.code !== code);
    this.#change(code, "dismiss", others);
  }

  /** @param {OwnPuzzle[]} served */
  mergeFromServer(served) {
    const stored = this.#stored;
    const changes = new Map(stored.unsent);
    const added = stored.listed.filter(({ code }) => changes.get(code) === "add");
    const listed = [...added, ...served.filter(({ code }) => !changes.has(code))].slice(0, MOST_WAITING);
    this.#storage.set(KEY, { ...stored, listed });
  }

  /**
   * Sends the changes in order, and stops at the first that does not get through.
   * @param {(code: string, change: Change) => Promise<boolean>} post Resolves to whether the server has judged it.
   */
  async send(post) {
    for (const [code, change] of this.#stored.unsent) {
      if (this.#storage.isStale || !(await post(code, change))) return;
      const stored = this.#stored;
      const unsent = stored.unsent.filter((other) => other[0] !== code || other[1] !== change);
      this.#storage.set(KEY, { ...stored, unsent });
    }
  }

  /** @type {(code: string, change: Change, listed: OwnPuzzle[]) => void} */
  #change = (code, change, listed) => {
    const { unsent, seen } = this.#stored;
    this.#storage.set(KEY, {
      listed: listed.slice(0, MOST_WAITING),
      unsent: [...unsent.filter(([other]) => other !== code), [code, change]].slice(-MOST_REMEMBERED),
      seen: [...new Set([...seen, code])].slice(-MOST_REMEMBERED),
    });
  };
}
