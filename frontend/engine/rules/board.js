/** A board is a string, row after row: "." for an empty square, otherwise the hue of the piece that filled it. */

/** @import {Edition, Piece} from "./edition.js" */
/** @typedef {{row: number, col: number}} Spot The top-left corner of a piece's box. */

export const EMPTY = ".";

/** @param {Edition} edition */
export const emptyBoard = (edition) => EMPTY.repeat(edition.size ** 2);

/** @param {string} board */
export const countEmpty = (board) => board.split(EMPTY).length - 1;

/**
 * @param {Edition} edition
 * @param {string} board
 */
export const boardRows = ({ size }, board) =>
  Array.from({ length: size }, (_, row) => board.slice(row * size, (row + 1) * size));

/**
 * @param {Edition} edition
 * @param {string} board
 * @param {Piece} piece
 * @param {number} row
 * @param {number} col
 */
export function fits({ size }, board, piece, row, col) {
  const onBoard = row >= 0 && col >= 0 && row <= size - piece.height && col <= size - piece.width;
  return onBoard && piece.offsets.every((offset) => board[row * size + col + offset] === EMPTY);
}

/**
 * Every spot where the piece fits, in reading order.
 * @param {Edition} edition
 * @param {string} board
 * @param {Piece} piece
 * @returns {Generator<Spot>}
 */
export function* spotsFor(edition, board, piece) {
  for (let row = 0; row <= edition.size - piece.height; row++) {
    for (let col = 0; col <= edition.size - piece.width; col++) {
      if (fits(edition, board, piece, row, col)) yield { row, col };
    }
  }
}

/**
 * @param {Edition} edition
 * @param {string} board
 * @param {Piece} piece
 */
export const fitsAnywhere = (edition, board, piece) => !spotsFor(edition, board, piece).next().done;

/** @type {(regions: Edition["regions"], board: string | string[]) => Edition["regions"]} */
export const fullRegions = (regions, board) =>
  regions.filter(({ squares }) => squares.every((square) => board[square] !== EMPTY));

/**
 * Lands a piece that fits. Returns the new board and the regions that it cleared.
 * @param {Edition} edition
 * @param {string} board
 * @param {Piece} piece
 * @param {number} row
 * @param {number} col
 */
export function fillAndClear({ size, regions }, board, piece, row, col) {
  const squares = board.split("");
  for (const offset of piece.offsets) squares[row * size + col + offset] = piece.hue;
  const cleared = fullRegions(regions, squares);
  for (const region of cleared) for (const square of region.squares) squares[square] = EMPTY;
  return { board: squares.join(""), cleared };
}
