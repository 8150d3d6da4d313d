/** The endings that could have been saved: the server's list, and this browser's changes on their way to it. */

/** @import {SafeStorage} from "../storage.js" */
/** @typedef {"add" | "dismiss"} Change */
/** @typedef {{code: string, created: number, wasResent?: boolean}} OwnPuzzle */
/** @typedef {{listed: OwnPuzzle[], unsent: [code: string, change: Change][], seen: string[], dismissed: string[]}} Stored */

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
    return { listed: [], unsent: [], seen: [], dismissed: [], ...this.#storage.get(KEY) };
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

  /**
   * What the server has lost, as in a restore, is sent again. A puzzle that it still lacks after that is one
   * that it will not keep.
   * @param {OwnPuzzle[]} waiting
   * @param {string[]} kept The codes of all that the server keeps, waiting or not.
   */
  mergeFromServer(waiting, kept) {
    const stored = this.#stored;
    const changes = new Map(stored.unsent);
    for (const { code } of waiting) if (stored.dismissed.includes(code)) changes.set(code, "dismiss");
    const missing = stored.listed.flatMap((puzzle) => {
      if (kept.includes(puzzle.code)) return [];
      if (changes.has(puzzle.code)) return puzzle;
      if (puzzle.wasResent) return [];
      changes.set(puzzle.code, "add");
      return { ...puzzle, wasResent: true };
    });
    const listed = [...missing, ...waiting.filter(({ code }) => changes.get(code) !== "dismiss")];
    listed.sort((one, other) => other.created - one.created);
    const unsent = [...changes].slice(-MOST_REMEMBERED);
    this.#storage.set(KEY, { ...stored, listed: listed.slice(0, MOST_REMEMBERED), unsent });
  }

  /**
   * Sends the changes in order, and stops at the first that does not get through.
   * @param {(code: string, change: Change, age: number) => Promise<boolean>} post Resolves to whether the server has
   *   judged it. `age` is how long ago the ending was.
   */
  async send(post) {
    for (const [code, change] of this.#stored.unsent) {
      const { created = Date.now() } = this.listed.find((puzzle) => puzzle.code === code) ?? {};
      if (this.#storage.isStale || !(await post(code, change, Math.max(0, Date.now() - created)))) return;
      const stored = this.#stored;
      const unsent = stored.unsent.filter((other) => other[0] !== code || other[1] !== change);
      this.#storage.set(KEY, { ...stored, unsent });
    }
  }

  /** @type {(code: string, change: Change, listed: OwnPuzzle[]) => void} */
  #change = (code, change, listed) => {
    const { unsent, seen, dismissed } = this.#stored;
    this.#storage.set(KEY, {
      listed: listed.slice(0, MOST_REMEMBERED),
      dismissed: change === "dismiss" ? [...dismissed, code].slice(-MOST_REMEMBERED) : dismissed,
      unsent: [...unsent.filter(([other]) => other !== code), [code, change]].slice(-MOST_REMEMBERED),
      seen: [...new Set([...seen, code])].slice(-MOST_REMEMBERED),
    });
  };
}
