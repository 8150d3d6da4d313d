/** The browser's copy of the player's records. It only ever merges upward, whatever the server says. */

import { EMPTY_RECORD, mergeRecords } from "../rules/record.js";

/** @import {PlayerRecord} from "../rules/record.js" */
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
   */
  merge(edition, record) {
    const held = this.get(edition);
    const merged = mergeRecords(held, record);
    merged.finished = merged.finished.slice(-SEEDS_KEPT);
    merged.clean = merged.clean.slice(0, SEEDS_KEPT);
    if (JSON.stringify(merged) !== JSON.stringify(held)) this.#storage.set(`record:${edition}`, merged);
  }

  /**
   * @param {string} edition
   * @param {ServerRecord} record
   * @param {number[]} finished Seeds that the server says are finished.
   */
  mergeFromServer(edition, record, finished = []) {
    this.merge(edition, { ...record, finished });
  }
}
