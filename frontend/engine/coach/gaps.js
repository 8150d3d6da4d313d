/** What makes a board's empty space hard to use. Squares are board indexes. */

import { countBits, lowestBit } from "./bits.js";

/**
 * The empty squares that `choose` picks, from those hemmed in at both sides and those hemmed in above and below.
 * @param {Int32Array} board
 * @param {(sideways: number, upright: number) => number} choose
 */
function hemmedIn(board, choose) {
  const size = board.length >> 1;
  const full = (1 << size) - 1;
  const squares = [];
  for (let row = 0; row < size; row++) {
    const sideways = ((board[row] << 1) | 1) & ((board[row] >> 1) | (1 << (size - 1)));
    const upright = (row > 0 ? board[row - 1] : full) & (row < size - 1 ? board[row + 1] : full);
    for (let bits = choose(sideways, upright) & ~board[row]; bits; bits &= bits - 1)
      squares.push(row * size + lowestBit(bits));
  }
  return squares;
}

/** @type {(board: Int32Array) => number[]} Empty squares with a wall or a filled square on all four sides. */
export const loneHoles = (board) => hemmedIn(board, (sideways, upright) => sideways & upright);

/** @type {(board: Int32Array) => number[]} Empty squares with one on two opposite sides. */
export const narrowGaps = (board) => hemmedIn(board, (sideways, upright) => sideways | upright);

/**
 * The length of the empty space's outline, walls included.
 * @param {Int32Array} board
 */
export function countEdges(board) {
  const full = (1 << (board.length >> 1)) - 1;
  return board.reduce((sum, line) => sum + countBits((~line & full) ^ ((~line & full) << 1)), 0);
}

/** @type {(board: Int32Array, square: number) => boolean} */
export function isFilled(board, square) {
  const size = board.length >> 1;
  return ((board[Math.floor(square / size)] >> (square % size)) & 1) === 1;
}
