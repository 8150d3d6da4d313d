/** How much is left to do on a stage. The unit is one gem, and is about as much as a move. */

import { countBits, isLine, lowestBit } from "../bits.js";
import { FIREWORKS, GEMS, ICE, KEYS, LOCKS } from "./state.js";

/** @import {Edition} from "../../rules/edition.js" */
/** @import {Region} from "../../rules/regions.js" */
/** @import {State} from "./state.js" */

const MOST_SIDE = 16;
/** For one clear, by the gaps in its line. The last gaps count most, so that a line once begun is finished. */
const CLEAR_WORK = Float64Array.from({ length: MOST_SIDE + 1 }, (_, gaps) => 0.5 + 0.4 * Math.sqrt(gaps));

const [fuses, works] = [new Int32Array(3 * MOST_SIDE ** 2), new Float64Array(MOST_SIDE ** 2)];
let fusesEnd = 0;

/** @type {(edition: Edition) => Region[][]} For each square, the regions that clear it besides its two lines. */
export const otherRegionsOf = ({ size, regions }) =>
  Array.from({ length: size ** 2 }, (_, square) =>
    regions.filter((region) => !isLine(region) && region.squares.includes(square)),
  );

/** @type {(board: Int32Array, others: Region[][], row: number, col: number) => number} In the fullest region that clears a square. */
function fewestGaps(board, others, row, col) {
  const size = board.length >> 1;
  let gaps = size - Math.max(countBits(board[row]), countBits(board[size + col]));
  for (const { row: top, col: left, height, width } of others[row * size + col]) {
    let empty = 0;
    for (let at = top; at < top + height; at++) empty += countBits(~(board[at] >> left) & ((1 << width) - 1));
    gaps = Math.min(gaps, empty);
  }
  for (let at = 0; at < fusesEnd; at += 3)
    if (Math.abs(fuses[at] - row) < 2 && Math.abs(fuses[at + 1] - col) < 2)
      gaps = Math.min(gaps, fuses[at + 2]);
  return gaps;
}

/** @type {(state: State, others: Region[][]) => number} */
export function workLeft({ board, things, wanted }, others) {
  const size = board.length >> 1;
  fusesEnd = 0;
  for (let row = 0; row < size; row++)
    for (let bits = things[FIREWORKS * size + row]; bits; bits &= bits - 1) {
      fuses[fusesEnd] = row;
      fuses[fusesEnd + 1] = lowestBit(bits);
      fuses[fusesEnd + 2] = fewestGaps(board, others, row, lowestBit(bits));
      fusesEnd += 3;
    }

  const wholeLine = CLEAR_WORK[size];
  let free = 0;
  let locked = 0;
  let work = 0;
  for (let row = 0; row < size; row++) {
    const gems = things[GEMS * size + row];
    locked |= gems & things[LOCKS * size + row];
    for (let bits = gems & ~things[LOCKS * size + row]; bits; bits &= bits - 1) {
      const second = things[ICE * size + row] & bits & -bits ? wholeLine : 0;
      works[free] = CLEAR_WORK[fewestGaps(board, others, row, lowestBit(bits))] + second;
      work += works[free++];
    }
  }
  // Of more gems than are wanted, the hardest can stay.
  for (; free > wanted; free--) {
    let hardest = 0;
    for (let gem = 1; gem < free; gem++) if (works[gem] > works[hardest]) hardest = gem;
    work -= works[hardest];
    works[hardest] = works[free - 1];
  }
  if (free === wanted) return work;
  for (let row = 0; locked && row < size; row++)
    for (let bits = things[KEYS * size + row]; bits; bits &= bits - 1)
      work += CLEAR_WORK[fewestGaps(board, others, row, lowestBit(bits))];
  return work + (wanted - free) * wholeLine;
}
