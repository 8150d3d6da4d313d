/** What makes a board's empty space easy or hard to use. Squares are board indexes. */

import { EMPTY, spotsFor } from "../rules/board.js";
import { isLine } from "./bits.js";

/** @import {Edition, Piece} from "../rules/edition.js" */

/** @type {(edition: Edition, piece: Piece, row: number, col: number) => number[]} */
export const squaresAt = ({ size }, { offsets }, row, col) =>
  offsets.map((offset) => row * size + col + offset);

/** @type {(edition: Edition, board: string, piece: Piece) => number[][]} The squares of each spot that it fits. */
export const roomFor = (edition, board, piece) =>
  [...spotsFor(edition, board, piece)].map(({ row, col }) => squaresAt(edition, piece, row, col));

/** @type {(board: string, squares: number[]) => number} */
export const countGaps = (board, squares) => squares.filter((square) => board[square] === EMPTY).length;

/** @type {(board: string, squares: number[]) => boolean} */
export const isFree = (board, squares) => squares.every((square) => board[square] === EMPTY);

/** @type {(edition: Edition, square: number) => number[]} Above, below, left and right, with -1 for a wall. */
export const sidesOf = ({ size }, square) => [
  square < size ? -1 : square - size,
  square >= size * (size - 1) ? -1 : square + size,
  square % size === 0 ? -1 : square - 1,
  square % size === size - 1 ? -1 : square + 1,
];

/** @type {(edition: Edition, board: string, square: number) => boolean[]} Whether each side has a wall or a block. */
const closedSides = (edition, board, square) => sidesOf(edition, square).map((side) => board[side] !== EMPTY);

/** @type {(board: string) => number[]} */
const emptySquares = (board) => [...Array(board.length).keys()].filter((square) => board[square] === EMPTY);

/** @type {(edition: Edition, board: string) => number[]} Empty squares that are closed on all four sides. */
export const loneHoles = (edition, board) =>
  emptySquares(board).filter((square) => closedSides(edition, board, square).every(Boolean));

/** @type {(edition: Edition, board: string) => number[]} Empty squares that are closed on two opposite sides. */
export const narrowGaps = (edition, board) =>
  emptySquares(board).filter((square) => {
    const [above, below, left, right] = closedSides(edition, board, square);
    return (above && below) || (left && right);
  });

/** @type {(edition: Edition, board: string) => number} The length of the empty space's outline, walls included. */
export const countEdges = (edition, board) =>
  emptySquares(board).flatMap((square) => closedSides(edition, board, square).filter(Boolean)).length;

/** @type {(edition: Edition, board: string) => number} Rows and columns that need one or two squares. */
export const countNearlyFull = ({ regions }, board) =>
  regions.filter((region) => isLine(region) && countGaps(board, region.squares) <= 2).length;
