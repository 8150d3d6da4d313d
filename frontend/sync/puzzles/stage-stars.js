/** The browser's copy of how far the adventure has come, for a map with no network or with moves on their way. */

/** @import {SafeStorage} from "../storage.js" */
/** @typedef {Record<string, number>} Stars The most that each won stage has earned, by its id. */

const STARS_KEY = "stage-stars";
const LATEST_KEY = "stage-latest";

export class StageStars {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Map<string, number>} */
  all() {
    return new Map(this.#storage.get(STARS_KEY) ?? []);
  }

  /** @returns {string} The stage that was last played. */
  get latest() {
    return this.#storage.get(LATEST_KEY) ?? "";
  }

  set latest(id) {
    if (id !== this.latest) this.#storage.set(LATEST_KEY, id);
  }

  /** @param {Stars} stars */
  raise(stars) {
    const held = this.all();
    this.replace(
      Object.fromEntries(Object.entries(stars).filter(([id, count]) => count > (held.get(id) ?? 0))),
    );
  }

  /**
   * For the server's word once it has every move, as it alone knows what was practice on another device.
   * @param {Stars} stars
   */
  replace(stars) {
    const held = this.all();
    const changes = Object.entries(stars).filter(([id, count]) => count !== held.get(id));
    if (changes.length > 0) this.#storage.set(STARS_KEY, [...new Map([...held, ...changes])]);
  }

  /**
   * The first stage that is not won, from one on and then from the start.
   * @param {string[]} order
   */
  upcoming(order, from = this.latest) {
    const held = this.all();
    return [...order.slice(Math.max(0, order.indexOf(from))), ...order].find((id) => !held.has(id));
  }
}
