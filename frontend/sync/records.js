/** The browser's copy of the player's records. Bests and stars only ever merge upward, whatever the server says. */

import { CLEAN_RUNS_FOR_STAR, EMPTY_RECORD, mergeRecords } from "../engine/rules/record.js";

/** @import {PlayerRecord} from "../engine/rules/record.js" */
/** @import {SafeStorage} from "./storage.js" */
/** @import {ServerRecord} from "./types.js" */

/** The server keeps every finished seed; here the latest are enough to judge the three-runs star. */
const SEEDS_KEPT = 50;

export class RecordBook {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** Whether a piece has been placed in any edition, as the first one earns a star. */
  get hasAnyStar() {
    return this.#storage.keys("record:").some((key) => this.#storage.get(key)?.stars.length > 0);
  }

  /**
   * @param {string} edition
   * @returns {PlayerRecord}
   */
  get(edition) {
    return this.#storage.get(`record:${edition}`) ?? EMPTY_RECORD;
  }

  /**
   * @param {string} edition
   * @param {PlayerRecord} record
   * @returns {boolean} Whether it grew.
   */
  merge(edition, record) {
    const held = this.get(edition);
    const merged = mergeRecords(held, record);
    merged.finished = merged.finished.slice(-SEEDS_KEPT);
    merged.clean = merged.clean.slice(0, SEEDS_KEPT);
    const hasGrown = JSON.stringify(merged) !== JSON.stringify(held);
    if (hasGrown) this.#storage.set(`record:${edition}`, merged);
    return hasGrown;
  }

  /** @param {string} edition */
  forget(edition) {
    this.#storage.remove(`record:${edition}`);
  }

  /**
   * Takes back an ending that this browser counted toward the three-runs star, unless the star is earned.
   * @param {string} edition
   * @param {number} seed
   */
  withdrawClean(edition, seed) {
    const held = this.get(edition);
    if (!held.clean.includes(seed) || held.clean.length >= CLEAN_RUNS_FOR_STAR) return;
    this.#storage.set(`record:${edition}`, { ...held, clean: held.clean.filter((other) => other !== seed) });
  }

  /**
   * @param {string} edition
   * @param {ServerRecord} record
   * @param {number[]} finished Seeds that the server says are finished.
   */
  mergeFromServer(edition, record, finished = []) {
    return this.merge(edition, { ...record, finished });
  }
}
