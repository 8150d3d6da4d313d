/** The hand-tuned evaluation, for editions that have no learned tables. */

import { countBits, hasRoom } from "../bits.js";

/** @import {Shape} from "../bits.js" */

/**
 * @typedef {object} Judge Estimates the log of the chance that a board soon ends the run.
 * @property {(board: Int32Array) => number} quickEstimate Fast enough for every board in a search.
 * @property {(board: Int32Array) => number} fullEstimate Slower and better, for the few that finish it.
 */

const WEIGHTS = {
  base: -13,
  filled: 0.03,
  edge: 0.075,
  squeezed: 0.06,
  cornered: 0.04,
  box: 0.15,
  crowdedOut: 3,
};

/**
 * @param {Shape[]} shapes
 * @param {number} size
 * @returns {Judge}
 */
export function heuristic(shapes, size) {
  const full = (1 << size) - 1;
  const scale = 100 / size ** 2;
  const { box } = shapes[0];

  /** @param {Int32Array} board Squares that share a box can leave together, so fewer boxes in use is better. */
  function countBoxesUsed(board) {
    let used = 0;
    for (let top = 0; top < size; top += box) {
      let columns = 0;
      for (let row = top; row < top + box; row++) columns |= board[row];
      for (; columns; columns >>= box) if (columns & ((1 << box) - 1)) used++;
    }
    return used;
  }

  /** @param {Int32Array} board */
  function quickEstimate(board) {
    let sum = box ? (WEIGHTS.box * countBoxesUsed(board) * box ** 2) / 9 : 0;
    for (let row = 0; row < size; row++) {
      const gaps = ~board[row] & full;
      // Which gaps have a filled square or a wall on each side.
      const left = gaps & ((board[row] << 1) | 1);
      const right = gaps & ((board[row] >> 1) | (1 << (size - 1)));
      const above = row > 0 ? gaps & board[row - 1] : gaps;
      const below = row < size - 1 ? gaps & board[row + 1] : gaps;
      sum +=
        WEIGHTS.filled * countBits(board[row]) +
        WEIGHTS.edge * (countBits(left) + countBits(right) + countBits(above) + countBits(below)) +
        WEIGHTS.squeezed * (countBits(left & right) + countBits(above & below)) +
        WEIGHTS.cornered * countBits((left | right) & (above | below));
    }
    return WEIGHTS.base + sum * scale;
  }

  /** @param {Int32Array} board */
  const fullEstimate = (board) =>
    quickEstimate(board) +
    WEIGHTS.crowdedOut * Math.sqrt(shapes.filter((shape) => !hasRoom(board, shape)).length / shapes.length);

  return { quickEstimate, fullEstimate };
}
