/** Exact answers: whether a hand can be placed at all, and the chance that the next one cannot. */

import { hasRoom, land, lowestBit, startsIn } from "./bits.js";

/** @import {Shape} from "./bits.js" */

/**
 * Whether some order places all these pieces.
 * @param {Int32Array} board
 * @param {Shape[]} shapes
 * @returns {boolean}
 */
export function isPlaceable(board, shapes) {
  if (shapes.length < 2) return shapes.every((shape) => hasRoom(board, shape));
  const after = board.slice();
  return shapes.some((shape, index) => {
    const rest = without(shapes, index);
    return someLanding(board, shape, after, () => isPlaceable(after, rest));
  });
}

/**
 * The pieces that never get room, in whatever order and wherever the others go.
 * @param {Int32Array} board
 * @param {Shape[]} shapes
 */
export const strandedIn = (board, shapes) =>
  shapes.filter((shape, index) => !getsRoom(board, shape, without(shapes, index)));

/** @type {(shapes: Shape[], index: number) => Shape[]} */
const without = (shapes, index) => shapes.filter((_, other) => other !== index);

/** @type {(board: Int32Array, shape: Shape, others: Shape[]) => boolean} */
function getsRoom(board, shape, others) {
  if (hasRoom(board, shape)) return true;
  const after = board.slice();
  return others.some((other, index) =>
    someLanding(board, other, after, () => getsRoom(after, shape, without(others, index))),
  );
}

/**
 * Lands a shape on each of its spots in turn, until `isDone`.
 * @param {Int32Array} board
 * @param {Shape} shape
 * @param {Int32Array} after
 * @param {(lines: number) => boolean} isDone
 */
function someLanding(board, shape, after, isDone) {
  for (let row = (board.length >> 1) - shape.height; row >= 0; row--) {
    for (let starts = startsIn(board, shape, row); starts; starts &= starts - 1) {
      if (isDone(land(board, shape, row, lowestBit(starts), after))) return true;
    }
  }
  return false;
}

/**
 * The chance that three fresh draws cannot all be placed, in any order.
 *
 * Each board reached by two placements settles every hand whose third piece has room on it, so an open
 * board is done after a few tries and only hands that are really in doubt are searched to the end.
 * @param {Int32Array} board
 * @param {Shape[]} shapes
 * @param {number[]} weights One for each shape.
 */
export function danger(board, shapes, weights) {
  const dealt = shapes
    .filter(({ index }) => weights[index] > 0)
    .sort((one, other) => other.squares - one.squares);
  const count = dealt.length;
  const isSafe = new Uint8Array(count ** 3);
  const [once, twice] = [board.slice(), board.slice()];
  /** Whether each piece has room after the first placement: 1 for yes, 2 for no, 0 until it is asked. */
  const roomOnce = new Uint8Array(count);
  /** @type {(piece: number) => boolean} */
  const hadRoom = (piece) => {
    roomOnce[piece] ||= hasRoom(once, dealt[piece]) ? 1 : 2;
    return roomOnce[piece] === 1;
  };
  /** @type {(a: number, b: number, c: number) => void} */
  const markSafe = (a, b, c) => {
    isSafe[(a * count + b) * count + c] = isSafe[(a * count + c) * count + b] = 1;
    isSafe[(b * count + a) * count + c] = isSafe[(b * count + c) * count + a] = 1;
    isSafe[(c * count + a) * count + b] = isSafe[(c * count + b) * count + a] = 1;
  };
  const doubts = new Int32Array(count);

  /** @type {(first: number, second: number) => boolean} Whether no hand with these two is left in doubt. */
  const settlePair = (first, second) => {
    const pair = (first * count + second) * count;
    let left = 0;
    for (let third = 0; third < count; third++) if (!isSafe[pair + third]) doubts[left++] = third;
    if (left === 0 || !hadRoom(second)) return left === 0;
    return someLanding(once, dealt[second], twice, (lines) => {
      for (let doubt = left - 1; doubt >= 0; doubt--) {
        const third = doubts[doubt];
        // Only a clear can give a piece room that it did not have.
        if ((lines === 0 && !hadRoom(third)) || !hasRoom(twice, dealt[third])) continue;
        markSafe(first, second, third);
        doubts[doubt] = doubts[--left];
      }
      return left === 0;
    });
  };

  for (let first = 0; first < count; first++) {
    let seconds = [...dealt.keys()];
    someLanding(board, dealt[first], once, () => {
      roomOnce.fill(0);
      seconds = seconds.filter((second) => !settlePair(first, second));
      return seconds.length === 0;
    });
  }

  const odds = dealt.map(({ index }) => weights[index]);
  let lost = 0;
  for (let hand = isSafe.indexOf(0); hand >= 0; hand = isSafe.indexOf(0, hand + 1)) {
    lost += odds[hand % count] * odds[Math.floor(hand / count) % count] * odds[Math.floor(hand / count ** 2)];
  }
  return lost / odds.reduce((sum, weight) => sum + weight) ** 3;
}
