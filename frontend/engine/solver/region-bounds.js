/**
 * The proofs of bounds.js for any regions, and so slower. Whichever regions clear, each of their gaps must be filled
 * first, so these look for a set of regions with few enough gaps between them.
 */

import { countBits, lowestBit } from "../coach/bits.js";

/** @import {Region} from "../rules/regions.js" */
/** @import {Supply} from "./bounds.js" */
/** @import {Budget} from "./tree.js" */

/** After so many regions tried, a proof is given up. */
const MOST_TRIES = 400;

/** @param {Region} region */
const bitsAcross = ({ col, width }) => ((1 << width) - 1) << col;

/** @type {(region: Region, supply: Supply) => number} The most of its squares that the pieces can fill. */
const reachIn = ({ height, width }, { squares, inRow, inCol }) =>
  height === 1 ? inRow : width === 1 ? inCol : squares;

/** @type {(rows: ArrayLike<number>, size: number, region: Region) => number[]} */
export function including(rows, size, region) {
  const [across, end] = [bitsAcross(region), region.row + region.height];
  const wider = [];
  for (let row = 0; row < size; row++)
    wider.push(row >= region.row && row < end ? rows[row] | across : rows[row]);
  return wider;
}

/** @type {(rows: ArrayLike<number>, region: Region) => number} */
export function gapsIn(rows, region) {
  const [across, end] = [bitsAcross(region), region.row + region.height];
  let gaps = 0;
  for (let row = region.row; row < end; row++) gaps += countBits(across & ~rows[row]);
  return gaps;
}

/** @type {(regions: Region[], board: Int32Array, lines: number, supply: Supply, budget: Budget) => boolean} */
export function mayClearRegions(regions, board, lines, supply, budget) {
  const size = board.length >> 1;
  const nothing = Array(size).fill(0);
  /** Each clear that a region can make: its first, from the board, and any more, from nothing.
   * @type {{region: Region, repeat: number, gaps: number}[]} */
  const clears = [];
  for (const region of regions) {
    const reach = reachIn(region, supply);
    let gaps = gapsIn(board, region);
    for (let repeat = 0; gaps <= reach && repeat < lines; repeat++, gaps += region.squares.length)
      clears.push({ region, repeat, gaps });
  }
  const cheapestFirst = clears.sort((one, other) => one.gaps - other.gaps);
  /** By repeat, the squares that are paid for. @type {ArrayLike<number>[]} */
  const paid = [board];
  let tries = MOST_TRIES;

  /** @type {(from: number, wanted: number, squares: number) => boolean} */
  function choose(from, wanted, squares) {
    if (wanted <= 0) return true;
    for (let index = from; index + wanted <= cheapestFirst.length; index++) {
      if (--tries < 0) return true;
      const { region, repeat } = cheapestFirst[index];
      const before = paid[repeat] ?? nothing;
      const left = squares - gapsIn(before, region);
      if (left < 0) continue;
      paid[repeat] = including(before, size, region);
      if (choose(index + 1, wanted - 1, left)) return true;
      paid[repeat] = before;
    }
    return false;
  }

  const may = choose(0, lines, supply.squares);
  budget.left -= (regions.length + MOST_TRIES - tries) >> 2;
  return may;
}

/** @type {(regions: Region[], board: Int32Array, targets: Int32Array, supply: Supply, budget: Budget) => boolean} */
export function mayCoverRegions(regions, board, targets, supply, budget) {
  const size = board.length >> 1;
  const inReach = regions.filter((region) => gapsIn(board, region) <= reachIn(region, supply));
  let tries = MOST_TRIES;

  /** @type {(covered: number[], row: number, squares: number) => boolean} */
  function cover(covered, row, squares) {
    while (row < size && !(targets[row] & ~covered[row])) row++;
    if (row === size || --tries < 0) return true;
    const target = 1 << lowestBit(targets[row] & ~covered[row]);
    for (const region of inReach) {
      const [across, end] = [bitsAcross(region), region.row + region.height];
      if (row < region.row || row >= end || !(across & target)) continue;
      let left = squares;
      for (let at = region.row; at < end; at++) left -= countBits(across & ~board[at] & ~covered[at]);
      if (left >= 0 && cover(including(covered, size, region), row, left)) return true;
    }
    return false;
  }

  const may = cover(Array(size).fill(0), 0, supply.squares);
  budget.left -= (regions.length >> 2) + MOST_TRIES - tries;
  return may;
}
