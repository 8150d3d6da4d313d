/** Placements played out on bits, and the obvious ones: those of a player who looks no further than one move. */

import { countBits, land, lowestBit, startsIn } from "./bits.js";

/** @import {Placement} from "../rules/position.js" */
/** @import {Shape} from "./bits.js" */
/** @import {Hand} from "./search.js" */

/**
 * @typedef {object} State
 * @property {Int32Array} board
 * @property {Hand} hand
 * @property {number} streak
 *
 * @typedef {object} Made
 * @property {Placement} placement
 * @property {Shape} shape
 * @property {number[]} lines Those that it cleared, as indexes into a board: rows, and then columns.
 *
 * @typedef {State & Made} Step A placement, and the state after it.
 */

/**
 * The squares that a placed piece has in one line.
 * @param {number} size
 * @param {Pick<Step, "shape" | "placement">} step
 * @param {number} line
 */
export function bitsIn(size, { shape, placement: [, row, col] }, line) {
  const [lines, along, shift] =
    line < size ? [shape.rows, line - row, col] : [shape.cols, line - size - col, row];
  return along >= 0 && along < lines.length ? lines[along] << shift : 0;
}

/**
 * @param {State} before
 * @param {Placement} placement
 * @returns {Step}
 */
function stepFrom(before, placement) {
  const [slot, row, col] = placement;
  const shape = /** @type {Shape} */ (before.hand[slot]);
  const size = before.board.length >> 1;
  const board = before.board.slice();
  const lines = [];
  if (land(before.board, shape, row, col, board)) {
    for (let line = 0; line < board.length; line++)
      if (countBits(before.board[line] | bitsIn(size, { shape, placement }, line)) === size) lines.push(line);
  }
  const hand = before.hand.map((held, index) => (index === slot ? null : held));
  return { board, hand, streak: lines.length ? before.streak + 1 : 0, placement, shape, lines };
}

/**
 * @param {State} start
 * @param {Placement[]} placements
 */
export function stepsOf(start, placements) {
  /** @type {Step[]} */
  const steps = [];
  for (const placement of placements) steps.push(stepFrom(steps.at(-1) ?? start, placement));
  return steps;
}

/**
 * Counts the lines that a piece fills here far above the sides on which it touches a wall or a filled square.
 * @param {Int32Array} board
 * @param {Shape} shape
 * @param {number} row
 * @param {number} col
 */
function appeal(board, { rows, cols }, row, col) {
  const size = board.length >> 1;
  const full = (1 << size) - 1;
  /** @type {(line: number, bits: number) => number} */
  const along = (line, bits) =>
    ((board[line] | bits) === full ? 1000 : 0) +
    countBits(bits & ((board[line] << 1) | 1)) +
    countBits(bits & ((board[line] >> 1) | (1 << (size - 1))));
  let sum = 0;
  for (let down = 0; down < rows.length; down++) sum += along(row + down, rows[down] << col);
  for (let right = 0; right < cols.length; right++) sum += along(size + col + right, cols[right] << row);
  return sum;
}

/**
 * The move that clears most lines, then fits most snugly, then comes first by slot and in reading order.
 * @param {State} state
 * @returns {Placement | null}
 */
function obviousMove({ board, hand }) {
  /** @type {Placement | null} */
  let best = null;
  let most = -1;
  for (const [slot, shape] of hand.entries()) {
    if (!shape) continue;
    for (let row = 0; row <= (board.length >> 1) - shape.height; row++) {
      for (let starts = startsIn(board, shape, row); starts; starts &= starts - 1) {
        const value = appeal(board, shape, row, lowestBit(starts));
        if (value > most) [best, most] = [[slot, row, lowestBit(starts)], value];
      }
    }
  }
  return best;
}

/**
 * One obvious move after another, until the hand is placed or nothing fits.
 * @param {State} state
 * @returns {Step[]}
 */
export function obviousSteps(state) {
  const placement = obviousMove(state);
  if (!placement) return [];
  const step = stepFrom(state, placement);
  return [step, ...obviousSteps(step)];
}
