/** How much is left to do on a stage. The unit is one gem, and is about as much as a move. */

import { countBits, lowestBit } from "../bits.js";
import { FIREWORKS, GEMS, ICE, KEYS, LOCKS } from "./state.js";

/** @import {State} from "./state.js" */

const MOST_SIDE = 16;
/** For one clear, by the gaps in its line. The last gaps count most, so that a line once begun is finished. */
const CLEAR_WORK = Float64Array.from({ length: MOST_SIDE + 1 }, (_, gaps) => 0.5 + 0.4 * Math.sqrt(gaps));

const [lineGaps, boxGaps] = [new Int32Array(2 * MOST_SIDE), new Int32Array(MOST_SIDE ** 2)];
const [fuses, works] = [new Int32Array(3 * MOST_SIDE ** 2), new Float64Array(MOST_SIDE ** 2)];
let fusesEnd = 0;

/** @type {(board: Int32Array, size: number, box: number) => void} */
function countGaps(board, size, box) {
  for (let line = 0; line < board.length; line++) lineGaps[line] = size - countBits(board[line]);
  for (let top = 0, index = 0; box && top < size; top += box)
    for (let left = 0; left < size; left += box) {
      let filled = 0;
      for (let row = top; row < top + box; row++)
        filled += countBits((board[row] >> left) & ((1 << box) - 1));
      boxGaps[index++] = box * box - filled;
    }
}

/** @type {(size: number, box: number, row: number, col: number) => number} In the fullest region that clears a square. */
function fewestGaps(size, box, row, col) {
  let gaps = Math.min(lineGaps[row], lineGaps[size + col]);
  if (box) gaps = Math.min(gaps, boxGaps[((row / box) | 0) * ((size / box) | 0) + ((col / box) | 0)]);
  for (let at = 0; at < fusesEnd; at += 3)
    if (Math.abs(fuses[at] - row) < 2 && Math.abs(fuses[at + 1] - col) < 2)
      gaps = Math.min(gaps, fuses[at + 2]);
  return gaps;
}

/** @type {(state: State, box: number) => number} */
export function workLeft({ board, things, wanted }, box) {
  const size = board.length >> 1;
  countGaps(board, size, box);
  fusesEnd = 0;
  for (let row = 0; row < size; row++)
    for (let bits = things[FIREWORKS * size + row]; bits; bits &= bits - 1) {
      fuses[fusesEnd] = row;
      fuses[fusesEnd + 1] = lowestBit(bits);
      fuses[fusesEnd + 2] = fewestGaps(size, box, row, lowestBit(bits));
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
      works[free] = CLEAR_WORK[fewestGaps(size, box, row, lowestBit(bits))] + second;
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
      work += CLEAR_WORK[fewestGaps(size, box, row, lowestBit(bits))];
  return work + (wanted - free) * wholeLine;
}
