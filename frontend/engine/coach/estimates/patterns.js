/**
 * The learned evaluation: a sum of table entries, one for each pattern that a board shows.
 *
 * A quick estimate reads every 3 by 3 window and every whole line. A full one adds every 2 by 5 window and how much
 * room each piece has. Turned and mirrored patterns share one weight, so a file holds about an eighth.
 */

import { countBits, lowestBit, startsIn } from "../bits.js";
import { shareWeights, windowsOf } from "./symmetry.js";

/** @import {Shape} from "../bits.js" */

const MOST_SPOTS = 23;
const MOST_COPIES = 3;
const ROOM_ENTRIES = (MOST_SPOTS + 1) * (MOST_COPIES + 1);
/** A file holds a signed byte for each weight, in these units. */
export const WEIGHT_UNIT = 1 / 128;
/** Not exported, since Node would then read it afresh in the search's hottest function. */
const BASE_RISK = -9;

/**
 * The squares of every pattern, lowest bit first, in the order that `#list` visits them.
 * @param {number} size
 */
function patternSquares(size) {
  const bothWays = (/** @type {number} */ height, /** @type {number} */ width) =>
    [false, true].flatMap((isTurned) => windowsOf(size, height, width, isTurned));
  return [...windowsOf(size, 3, 3), ...bothWays(1, size), ...bothWays(2, 5)];
}

export class Patterns {
  /** What an estimate is before any entry is added. */
  static BASE = BASE_RISK;
  /**
   * The last board's rows, and the sum for each three of them: a search's next board shares most. Only loaded tables
   * have this, since their entries never change and add up exactly in any order.
   * @type {{rows: Int32Array, sums: Float64Array} | null}
   */
  #bands = null;
  #size;
  #shapes;
  #scratch;

  /**
   * @param {Shape[]} shapes
   * @param {number} size
   * @param {{weightOf: Int32Array, weightCount: number}} [sibling] Other tables of the same edition, which save working out the symmetries again.
   */
  constructor(shapes, size, sibling) {
    this.#size = size;
    this.#shapes = shapes;
    this.#scratch = new Int32Array(size);
    const { weightOf, count } = sibling
      ? { weightOf: sibling.weightOf, count: sibling.weightCount }
      : shareWeights(size, patternSquares(size), shapes.length * ROOM_ENTRIES);
    this.weightOf = weightOf;
    this.weightCount = count;
    this.entries = new Float32Array(weightOf.length);
    /** How many of the entries that a board shows belong to a quick estimate. */
    this.quickCount = (size - 2) ** 2 + 2 * size;
    /** The entries of the board last estimated. */
    this.shown = new Int32Array(this.quickCount + 2 * (size - 1) * (size - 4) + shapes.length);
  }

  /** @param {Int8Array} weights */
  load(weights) {
    if (weights.length !== this.weightCount) throw new Error("these tables were made for another edition");
    for (let entry = 0; entry < this.entries.length; entry++) {
      this.entries[entry] = weights[this.weightOf[entry]] * WEIGHT_UNIT;
    }
    this.#bands = { rows: new Int32Array(this.#size).fill(-1), sums: new Float64Array(this.#size) };
    return this;
  }

  /**
   * The first part of `#list`, summed as it goes: this is where a search spends its time.
   * @param {Int32Array} board
   */
  quickEstimate(board) {
    const { entries } = this;
    const size = this.#size;
    let sum = BASE_RISK;
    const bands = this.#bands;
    if (bands) {
      let changed = 0;
      for (let row = 0; row < size; row++) {
        if (bands.rows[row] !== board[row]) changed |= 1 << row;
        bands.rows[row] = board[row];
      }
      for (let row = 0; row < size - 2; row++) {
        if ((changed >> row) & 7) bands.sums[row] = this.#addBand(0, board, row);
        sum += bands.sums[row];
      }
    } else for (let row = 0; row < size - 2; row++) sum = this.#addBand(sum, board, row);
    let start = 512 * (size - 2) * (size - 2);
    for (let line = 0; line < 2 * size; line++, start += 1 << size) sum += entries[start + board[line]];
    return sum;
  }

  /**
   * Adds the entries of the 3×3 windows whose top is in this row.
   * @param {number} sum
   * @param {Int32Array} board
   * @param {number} row
   */
  #addBand(sum, board, row) {
    const { entries } = this;
    const windows = this.#size - 2;
    let start = 512 * windows * row;
    let top = board[row];
    let middle = board[row + 1] << 3;
    let bottom = board[row + 2] << 6;
    for (let col = 0; col < windows; col++, start += 512, top >>= 1, middle >>= 1, bottom >>= 1)
      sum += entries[start + ((top & 7) | (middle & 56) | (bottom & 448))];
    return sum;
  }

  /** @param {Int32Array} board */
  fullEstimate(board) {
    this.#list(board);
    let sum = BASE_RISK;
    for (let index = 0; index < this.shown.length; index++) sum += this.entries[this.shown[index]];
    return sum;
  }

  /** @param {Int32Array} board */
  #list(board) {
    const { shown } = this;
    const size = this.#size;
    let count = 0;
    let start = 0;
    for (let row = 0; row < size - 2; row++) {
      for (let col = 0; col < size - 2; col++, start += 512) {
        const upper = ((board[row] >> col) & 7) | (((board[row + 1] >> col) & 7) << 3);
        shown[count++] = start + (upper | (((board[row + 2] >> col) & 7) << 6));
      }
    }
    for (let line = 0; line < 2 * size; line++, start += 1 << size) shown[count++] = start + board[line];
    for (let line = 0; line < 2 * size - 1; line++) {
      if (line === size - 1) continue; // The last row and the first column are no pair.
      for (let along = 0; along < size - 4; along++, start += 1024) {
        shown[count++] = start + (((board[line] >> along) & 31) | (((board[line + 1] >> along) & 31) << 5));
      }
    }
    for (const shape of this.#shapes)
      shown[count++] = start + shape.index * ROOM_ENTRIES + this.#room(board, shape);
  }

  /**
   * Tells apart how many spots a shape has, and how many copies of it fit at once when packed from the top left.
   * @param {Int32Array} board
   * @param {Shape} shape
   */
  #room(board, shape) {
    const packed = this.#scratch;
    for (let row = 0; row < this.#size; row++) packed[row] = board[row];
    let spots = 0;
    let copies = 0;
    /** From this row down, no copy is in the way. */
    let clear = 0;
    for (
      let row = 0;
      row <= this.#size - shape.height && (spots < MOST_SPOTS || copies < MOST_COPIES);
      row++
    ) {
      const starts = startsIn(board, shape, row);
      spots += countBits(starts);
      while (starts && copies < MOST_COPIES) {
        const free = row < clear ? startsIn(packed, shape, row) : starts;
        if (!free) break;
        for (let down = 0; down < shape.height; down++)
          packed[row + down] |= shape.rows[down] << lowestBit(free);
        copies++;
        clear = row + shape.height;
      }
    }
    return copies * (MOST_SPOTS + 1) + Math.min(spots, MOST_SPOTS);
  }
}
