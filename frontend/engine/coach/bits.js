/**
 * Boards as bits, for search. A board is an Int32Array of its rows and then its columns, so that a full
 * line is one comparison either way. Nothing here allocates on the way through a search.
 * `countCleared` and `land` repeat rules/regions.js for speed, so a new kind of region goes into both of them.
 */

import { EMPTY } from "../rules/board.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Region} from "../rules/regions.js" */

/**
 * @typedef {object} Shape A piece, ready for search.
 * @property {number} index Its place in the edition's list.
 * @property {number} height
 * @property {number} width
 * @property {number} squares
 * @property {Int32Array} rows
 * @property {Int32Array} cols
 * @property {Int32Array} downs Each square's row.
 * @property {Int32Array} rights Each square's column.
 * @property {number} starts A bit for each column where its box can start.
 * @property {Region[]} regions Its edition's.
 * @property {number} box The side of its edition's boxes, or 0.
 */

/** @param {Region} region Whether a board has a word for it. */
export const isLine = ({ kind }) => kind === "row" || kind === "column";

/**
 * @param {Edition} edition
 * @returns {Shape[]}
 */
export function shapesOf({ rules, pieces, size, regions }) {
  const box = rules.boxes ?? 0;
  return rules.pieces.map(({ id }, index) => {
    const { height, width, offsets } = pieces[id];
    const downs = Int32Array.from(offsets, (offset) => offset / size);
    const rights = Int32Array.from(offsets, (offset) => offset % size);
    const [rows, cols] = [new Int32Array(height), new Int32Array(width)];
    for (const [square, down] of downs.entries()) {
      rows[down] |= 1 << rights[square];
      cols[rights[square]] |= 1 << down;
    }
    const starts = (1 << (size - width + 1)) - 1;
    return { index, height, width, squares: offsets.length, rows, cols, downs, rights, starts, regions, box };
  });
}

/**
 * @param {number} size
 * @param {string} board
 */
export function toBits(size, board) {
  const bits = new Int32Array(2 * size);
  for (let square = 0; square < board.length; square++) {
    if (board[square] === EMPTY) continue;
    const [row, col] = [Math.floor(square / size), square % size];
    bits[row] |= 1 << col;
    bits[size + col] |= 1 << row;
  }
  return bits;
}

/** @param {number} bits Up to 16 of them. */
export function countBits(bits) {
  let sums = bits - ((bits >> 1) & 0x5555);
  sums = (sums & 0x3333) + ((sums >> 2) & 0x3333);
  sums = (sums + (sums >> 4)) & 0x0f0f;
  return (sums + (sums >> 8)) & 31;
}

/** @param {Int32Array} board */
export function countFilled(board) {
  let filled = 0;
  for (let row = (board.length >> 1) - 1; row >= 0; row--) filled += countBits(board[row]);
  return filled;
}

/** @param {Int32Array} board */
export function isEmpty(board) {
  for (let row = (board.length >> 1) - 1; row >= 0; row--) if (board[row]) return false;
  return true;
}

/** @param {number} bits */
export const lowestBit = (bits) => 31 - Math.clz32(bits & -bits);

/**
 * A bit for each column where the shape fits with its top in this row.
 * @param {Int32Array} board
 * @param {Shape} shape
 * @param {number} row
 */
export function startsIn(board, { squares, downs, rights, starts }, row) {
  let blocked = 0;
  for (let square = 0; square < squares; square++) blocked |= board[row + downs[square]] >> rights[square];
  return starts & ~blocked;
}

/**
 * @param {Int32Array} board
 * @param {Shape} shape
 */
export function hasRoom(board, shape) {
  for (let row = (board.length >> 1) - shape.height; row >= 0; row--)
    if (startsIn(board, shape, row)) return true;
  return false;
}

/** @type {(board: Int32Array, region: Region) => number} How many of its squares are empty. */
export function gapsIn(board, { row, col, height, width }) {
  let gaps = 0;
  for (let down = 0; down < height; down++)
    gaps += countBits(~(board[row + down] >> col) & ((1 << width) - 1));
  return gaps;
}

/** @type {(region: Region, shape: Shape, row: number, col: number) => number} How many of a piece's squares are in it. */
function squaresIn(region, { rows, height }, row, col) {
  const across = ((1 << region.width) - 1) << region.col;
  const end = Math.min(row + height, region.row + region.height);
  let squares = 0;
  for (let at = Math.max(row, region.row); at < end; at++)
    squares += countBits((rows[at - row] << col) & across);
  return squares;
}

/** @type {(board: Int32Array, shape: Shape, row: number, col: number) => Region[]} */
export const regionsCleared = (board, shape, row, col) =>
  countCleared(board, shape, row, col)
    ? shape.regions.filter((region) => gapsIn(board, region) === squaresIn(region, shape, row, col))
    : [];

/**
 * The columns of the boxes that a placement fills, among those whose top row is `top`.
 * @type {(board: Int32Array, shape: Shape, row: number, col: number, top: number) => number}
 */
function boxesFilled(board, { rows, height, width, box }, row, col, top) {
  let solid = -1;
  for (let at = top; at < top + box; at++)
    solid &= at >= row && at < row + height ? board[at] | (rows[at - row] << col) : board[at];
  let filled = 0;
  for (let left = col - (col % box); solid && left < col + width; left += box) {
    const across = ((1 << box) - 1) << left;
    if ((solid & across) === across) filled |= across;
  }
  return filled;
}

/**
 * Empties the boxes that a placement fills in `after`, and returns how many there were.
 * @type {(board: Int32Array, shape: Shape, row: number, col: number, after: Int32Array | null) => number}
 */
function clearBoxes(board, shape, row, col, after) {
  const { box } = shape;
  let columns = 0;
  for (let top = row - (row % box); top < row + shape.height; top += box) {
    const filled = boxesFilled(board, shape, row, col, top);
    if (!filled) continue;
    columns += countBits(filled);
    if (!after) continue;
    for (let at = top; at < top + box; at++) after[at] &= ~filled;
    for (let bits = filled; bits; bits &= bits - 1)
      after[(after.length >> 1) + lowestBit(bits)] &= ~(((1 << box) - 1) << top);
  }
  return columns / box;
}

/** @type {(board: Int32Array, shape: Shape, row: number, col: number) => number} */
export function countCleared(board, shape, row, col) {
  const { rows, cols } = shape;
  const size = board.length >> 1;
  const full = (1 << size) - 1;
  let lines = shape.box ? clearBoxes(board, shape, row, col, null) : 0;
  for (let down = 0; down < rows.length; down++)
    if ((board[row + down] | (rows[down] << col)) === full) lines++;
  for (let right = 0; right < cols.length; right++)
    if ((board[size + col + right] | (cols[right] << row)) === full) lines++;
  return lines;
}

/** @type {(board: Int32Array, first: number, slices: Int32Array, shift: number) => number} */
function touchingEnds(board, first, slices, shift) {
  const farWall = 1 << ((board.length >> 1) - 1);
  let touching = 0;
  for (let slice = 0; slice < slices.length; slice++) {
    const [filled, bits] = [board[first + slice], slices[slice] << shift];
    touching += countBits(bits & ((filled << 1) | 1)) + countBits(bits & ((filled >> 1) | farWall));
  }
  return touching;
}

/** @type {(board: Int32Array, shape: Shape, row: number, col: number) => number} Its edges that meet a wall or a filled square. */
export const countTouching = (board, { rows, cols }, row, col) =>
  touchingEnds(board, row, rows, col) + touchingEnds(board, (board.length >> 1) + col, cols, row);

/**
 * Writes the board after a legal placement into `after`, and returns how many lines it cleared.
 * @param {Int32Array} board
 * @param {Shape} shape
 * @param {number} row
 * @param {number} col
 * @param {Int32Array} after
 */
export function land(board, shape, row, col, after) {
  const size = board.length >> 1;
  const full = (1 << size) - 1;
  for (let line = 0; line < board.length; line++) after[line] = board[line];
  let fullRows = 0;
  let fullCols = 0;
  for (let down = 0; down < shape.height; down++) {
    after[row + down] |= shape.rows[down] << col;
    if (after[row + down] === full) fullRows |= 1 << (row + down);
  }
  for (let right = 0; right < shape.width; right++) {
    after[size + col + right] |= shape.cols[right] << row;
    if (after[size + col + right] === full) fullCols |= 1 << (col + right);
  }
  const boxes = shape.box ? clearBoxes(board, shape, row, col, after) : 0;
  if ((fullRows | fullCols) === 0) return boxes;
  for (let line = 0; line < size; line++) {
    after[line] = (fullRows >> line) & 1 ? 0 : after[line] & ~fullCols;
    after[size + line] = (fullCols >> line) & 1 ? 0 : after[size + line] & ~fullRows;
  }
  return boxes + countBits(fullRows) + countBits(fullCols);
}

/** @type {(board: Int32Array, box: number, hit: Int32Array) => number} Counts the full regions, and marks them in `hit`. */
export function markFull(board, box, hit) {
  const size = board.length >> 1;
  const full = (1 << size) - 1;
  let columns = full;
  for (let row = 0; row < size; row++) columns &= board[row];
  let lines = countBits(columns);
  for (let row = 0; row < size; row++) {
    hit[row] = board[row] === full ? full : columns;
    if (board[row] === full) lines++;
  }
  for (let top = 0; box && top < size; top += box) {
    let solid = full;
    for (let row = top; row < top + box; row++) solid &= board[row];
    for (let across = (1 << box) - 1; across <= solid; across <<= box) {
      if ((solid & across) !== across) continue;
      lines++;
      for (let row = top; row < top + box; row++) hit[row] |= across;
    }
  }
  return lines;
}
