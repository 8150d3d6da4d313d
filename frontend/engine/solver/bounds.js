/** Proofs, by counting empty squares, that the pieces left cannot meet a goal. A clear only adds to what is needed. */

import { countBits, isLine, lowestBit } from "../coach/bits.js";

/** @import {Shape} from "../coach/bits.js" */
/** @import {Edition} from "../rules/edition.js" */

/**
 * @typedef {object} Supply The most that some pieces can fill.
 * @property {number} squares
 * @property {number} inRow
 * @property {number} inCol
 */

/** @param {Edition} edition These proofs count rows and columns, so other regions need those of region-bounds.js. */
export const boundsHold = ({ regions }) => regions.every(isLine);

/**
 * @param {Shape[]} shapes
 * @param {number} moves How many of them may be placed.
 * @returns {Supply}
 */
export function supplyOf(shapes, moves) {
  /** @param {(shape: Shape) => number} measure */
  const most = (measure) =>
    shapes
      .map(measure)
      .sort((a, b) => b - a)
      .slice(0, moves)
      .reduce((sum, part) => sum + part, 0);
  return {
    squares: most((shape) => shape.squares),
    inRow: most((shape) => shape.width),
    inCol: most((shape) => shape.height),
  };
}

/** Running totals of gaps. Thirty pieces cannot clear as many lines as these hold. */
const [rowCosts, colCosts] = [new Int32Array(1024), new Int32Array(1024)];

/**
 * Writes the least squares that 0, 1, 2… parallel lines need, and returns how many are within reach.
 * @param {Int32Array} board
 * @param {number} first Where these lines start in the board.
 * @param {number} reach The most that one of them can get.
 * @param {number} squares
 * @param {Int32Array} costs
 */
function cheapestLines(board, first, reach, squares, costs) {
  const size = board.length >> 1;
  let found = 0;
  for (let line = first; line < first + size; line++) {
    const gaps = size - countBits(board[line]);
    if (gaps > reach) continue;
    let at = ++found;
    for (; at > 1 && costs[at - 1] > gaps; at--) costs[at] = costs[at - 1];
    costs[at] = gaps;
  }
  for (let lines = 1; ; lines++) {
    // A line can be cleared again, from nothing.
    if (lines > found && reach < size) return lines - 1;
    costs[lines] = costs[lines - 1] + (lines > found ? size : costs[lines]);
    if (costs[lines] > squares) return lines - 1;
  }
}

/**
 * @param {Int32Array} board
 * @param {number} lines
 * @param {Supply} supply
 */
export function mayClear(board, lines, { squares, inRow, inCol }) {
  const mostRows = cheapestLines(board, 0, inRow, squares, rowCosts);
  const mostCols = cheapestLines(board, board.length >> 1, inCol, squares, colCosts);
  for (let rows = Math.min(mostRows, lines); rows >= 0 && lines - rows <= mostCols; rows--) {
    const cols = lines - rows;
    if (rowCosts[rows] + colCosts[cols] - rows * cols <= squares) return true;
  }
  return false;
}

/**
 * Whether some lines through all the targets have few enough gaps.
 * @param {Int32Array} board
 * @param {Int32Array} targets A word of bits for each row.
 * @param {Supply} supply
 * @param {number} squares What is left of the supply.
 * @returns {boolean}
 */
export function mayCover(board, targets, supply, squares = supply.squares, from = 0, rows = 0, cols = 0) {
  if (squares < 0) return false;
  const size = board.length >> 1;
  let row = from;
  while (row < size && (targets[row] & ~cols) === 0) row++;
  if (row === size) return true;

  if (size - countBits(board[row]) <= supply.inRow) {
    const rest = squares - size + countBits(board[row] | cols);
    if (mayCover(board, targets, supply, rest, row + 1, rows | (1 << row), cols)) return true;
  }
  let rest = squares;
  for (let wanted = targets[row] & ~cols; wanted; wanted &= wanted - 1) {
    const filled = board[size + lowestBit(wanted)];
    if (size - countBits(filled) > supply.inCol) return false;
    rest -= size - countBits(filled | rows);
  }
  return mayCover(board, targets, supply, rest, row + 1, rows, cols | targets[row]);
}
