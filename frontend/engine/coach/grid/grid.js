/**
 * A 9 by 9 board with 3 by 3 boxes, packed so that each of its 27 regions is one table index.
 *
 * A grid is nine words: three of rows, three of columns and three of boxes. A word holds three regions, each as nine
 * bits and a spare one. Adding 1 to a full region carries into its spare bit, so one addition tests three regions.
 */

import { lowestBit } from "../bits.js";

/** @import {Edition} from "../../rules/edition.js" */

export const SIDE = 9;
export const WORDS = 9;
export const REGIONS = 27;
/** How many ways a region can be filled. */
export const FILLINGS = 512;
export const FULL = FILLINGS - 1;
export const ONES = 1 | (1 << 10) | (1 << 20);
const SPARES = ONES << 9;

/** @param {Edition} edition */
export const isGrid = ({ rules }) => rules.size === SIDE && rules.boxes === 3;

/** @type {number[][]} Each region's squares, lowest bit first: the rows, then the columns, then the boxes. */
export const REGION_SQUARES = Array.from({ length: REGIONS }, (_, region) =>
  Array.from({ length: SIDE }, (_, bit) => {
    const number = region % SIDE;
    if (region < SIDE) return number * SIDE + bit;
    if (region < 2 * SIDE) return bit * SIDE + number;
    return (number - (number % 3) + Math.floor(bit / 3)) * SIDE + (number % 3) * 3 + (bit % 3);
  }),
);

/** @type {(grid: Int32Array, at: number, region: number) => number} */
export const fillingOf = (grid, at, region) => (grid[at + ((region / 3) | 0)] >> (10 * (region % 3))) & FULL;

/** Each square as a grid. */
const SQUARES = new Int32Array(SIDE * SIDE * WORDS);
for (const [region, squares] of REGION_SQUARES.entries()) {
  for (const [bit, square] of squares.entries())
    SQUARES[square * WORDS + Math.floor(region / 3)] |= 1 << (10 * (region % 3) + bit);
}

/** @type {(grid: Int32Array, at: number, square: number) => void} */
export function fill(grid, at, square) {
  for (let word = 0; word < WORDS; word++) grid[at + word] |= SQUARES[square * WORDS + word];
}

/** Each region as a grid. */
const WHOLE_REGIONS = new Int32Array(REGIONS * WORDS);
for (const [region, squares] of REGION_SQUARES.entries())
  for (const square of squares) fill(WHOLE_REGIONS, region * WORDS, square);

/** @param {Int32Array} board As in bits.js. */
export function toGrid(board, grid = new Int32Array(WORDS)) {
  grid.fill(0);
  for (let row = 0; row < SIDE; row++)
    for (let bits = board[row]; bits; bits &= bits - 1) fill(grid, 0, row * SIDE + lowestBit(bits));
  return grid;
}

/** @type {(word: number) => number} A bit for each of its three regions that is full. */
function fullIn(word) {
  const carried = (word + ONES) & SPARES;
  return ((carried >> 9) | (carried >> 18) | (carried >> 27)) & 7;
}

/**
 * Writes the grid at `at` in `grids`, with a spot filled and whatever that completes cleared, into `after`.
 * @param {Int32Array} grids
 * @param {number} at
 * @param {Int32Array} spotGrids
 * @param {number} spot
 * @param {Int32Array} after
 * @returns {number} A bit for each region that it cleared.
 */
export function landOn(grids, at, spotGrids, spot, after) {
  let carried = 0;
  for (let word = 0; word < WORDS; word++) {
    const filled = grids[at + word] | spotGrids[spot * WORDS + word];
    after[word] = filled;
    carried |= filled + ONES;
  }
  return carried & SPARES ? clear(after) : 0;
}

/** @param {Int32Array} grid */
function clear(grid) {
  let full = 0;
  for (let word = 0; word < WORDS; word++) full |= fullIn(grid[word]) << (3 * word);
  for (let regions = full; regions; regions &= regions - 1) {
    const whole = lowestBit(regions) * WORDS;
    for (let word = 0; word < WORDS; word++) grid[word] &= ~WHOLE_REGIONS[whole + word];
  }
  return full;
}

/** @type {(first: number, second: number, third: number) => number} The bits set in three words. */
export function countInWords(first, second, third) {
  const ones = first ^ second ^ third;
  const twos = (first & second) | (third & (first ^ second));
  const few = ones - ((ones >> 1) & 0x55555555);
  const more = twos - ((twos >> 1) & 0x55555555);
  const nibbles =
    (few & 0x33333333) +
    ((few >> 2) & 0x33333333) +
    (((more & 0x33333333) + ((more >> 2) & 0x33333333)) << 1);
  return Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;
}
