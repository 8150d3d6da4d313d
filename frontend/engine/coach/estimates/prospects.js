/**
 * The learned evaluation under a fair deal. A run that places every hand never ends there, so what counts is the
 * points to come: some for the streak and its grace, and some for the board, which matter more on a longer streak.
 */

import { Patterns } from "./patterns.js";

/** @import {EditionSpec} from "../../rules/edition.js" */
/** @import {Shape} from "../bits.js" */

/** The points that a sum of 1 in the board's tables stands for, at the highest multiplier. */
export const TABLE_POINTS = 256;

export class Prospects {
  #cap;
  #mostGrace;

  /**
   * @param {EditionSpec} rules
   * @param {Shape[]} shapes
   */
  constructor({ size, streak_cap, streak_grace = 0 }, shapes) {
    this.#cap = streak_cap;
    this.#mostGrace = streak_grace;
    const first = new Patterns(shapes, size);
    /** One for each amount of grace left, and a last that is added in the first tier, whose pieces can differ a lot. */
    this.tables = [
      first,
      ...Array.from({ length: streak_grace + 1 }, () => new Patterns(shapes, size, first)),
    ];
    this.opening = this.tables[streak_grace + 1];
    this.streakPoints = new Float64Array((streak_cap + 1) * (streak_grace + 1));
  }

  /** @param {Int8Array} file The tables, and then two bytes for each of `streakPoints`. */
  load(file) {
    const { tables, streakPoints } = this;
    const each = tables[0].weightCount;
    if (file.length !== tables.length * each + 2 * streakPoints.length)
      throw new Error("these tables were made for another edition");
    for (const [index, table] of tables.entries())
      table.load(file.subarray(index * each, (index + 1) * each));
    const rest = new DataView(file.buffer, file.byteOffset + tables.length * each);
    for (const index of streakPoints.keys()) streakPoints[index] = rest.getInt16(2 * index);
    return this;
  }

  /** @type {(streak: number, grace: number) => Patterns} With no streak to lose, there is no hurry. */
  tableFor(streak, grace) {
    return this.tables[streak ? grace : this.#mostGrace];
  }

  /** @type {(streak: number, grace: number) => number} Its place in `streakPoints`. */
  placeOf(streak, grace) {
    return Math.min(streak, this.#cap) * (this.#mostGrace + 1) + grace;
  }

  /** @param {number} streak How much the board matters, from a third up to 1. */
  shareAt(streak) {
    return (1 + (2 * Math.min(streak, this.#cap)) / this.#cap) / 3;
  }

  /**
   * The points to come, less an amount that is the same for every position in the tier.
   * @type {(board: Int32Array, tier: number, streak: number, grace: number, isQuick: boolean) => number}
   */
  estimate(board, tier, streak, grace, isQuick) {
    const sum = this.shareAt(streak) * sumOf(this.tableFor(streak, grace), board, isQuick);
    const opening = tier === 0 ? sumOf(this.opening, board, isQuick) : 0;
    return this.streakPoints[this.placeOf(streak, grace)] + TABLE_POINTS * (sum + opening);
  }
}

/** @type {(table: Patterns, board: Int32Array, isQuick: boolean) => number} */
const sumOf = (table, board, isQuick) =>
  (isQuick ? table.quickEstimate(board) : table.fullEstimate(board)) - Patterns.BASE;
