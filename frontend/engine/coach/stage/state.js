/** A stage as bits, for search. `landOn` repeats rules/things.js for speed, so a new thing goes into both. */

import { countBits, lowestBit, markFull, toBits } from "../bits.js";

/** @import {Position} from "../../rules/position.js" */
/** @import {Shape} from "../bits.js" */
/** @import {VisiblePosition} from "../planner.js" */

/**
 * @typedef {VisiblePosition & Pick<Position, "targets" | "things">} VisibleStage All that the coach may know.
 * @typedef {{slot: number, shape: Shape, gem: number}} Held A piece in hand, and its square that holds a gem, or -1.
 *
 * @typedef {object} State
 * @property {Int32Array} board As in bits.js.
 * @property {Int32Array} things A row of bits for each row of the board, for each of these kinds in turn.
 * @property {number} wanted How many more gems win.
 */

export const [GEMS, ICE, ROCKS, FIREWORKS, KEYS, LOCKS] = [0, 1, 2, 3, 4, 5];

/** @type {(size: number, visible: VisibleStage, goal: number) => State} The goal is a number of gems. */
export function stateOf(size, { board, targets, things: seen }, goal) {
  const { ice, rocks, fireworks, keys, locks, collected } = /** @type {NonNullable<typeof seen>} */ (seen);
  const kinds = [targets, ice, rocks, fireworks, keys, locks];
  const things = new Int32Array(kinds.length * size);
  for (let kind = 0; kind < kinds.length; kind++)
    for (const square of kinds[kind]) things[kind * size + Math.floor(square / size)] |= 1 << (square % size);
  return { board: toBits(size, board), things, wanted: Math.max(0, goal - collected) };
}

/** @type {(shapeOf: Map<string, Shape>, visible: VisibleStage) => Held[]} */
export const heldIn = (shapeOf, { hand, things }) =>
  hand.flatMap((id, slot) => {
    const shape = shapeOf.get(id ?? "");
    return shape ? { slot, shape, gem: things?.carried[slot] ?? -1 } : [];
  });

/** @type {(state: State, spare?: State) => State} It is written over `spare`, if there is one. */
export function copyOf({ board, things, wanted }, spare) {
  if (!spare) return { board: board.slice(), things: things.slice(), wanted };
  spare.board.set(board);
  spare.things.set(things);
  spare.wanted = wanted;
  return spare;
}

/** The squares that a clear reaches, row by row. */
const hit = new Int32Array(16);

/** @type {(things: Int32Array, size: number) => void} Spreads `hit` around each firework that it reaches. */
function setOffFireworks(things, size) {
  for (let row = 0; row < size; row++) {
    const lit = things[FIREWORKS * size + row] & hit[row];
    if (!lit) continue;
    things[FIREWORKS * size + row] ^= lit;
    for (let near = Math.max(0, row - 1); near <= Math.min(size - 1, row + 1); near++)
      hit[near] |= lit | (lit << 1) | (lit >> 1);
    // The blast may have reached one in this row or the last.
    row = Math.max(-1, row - 2);
  }
}

/** @param {State} state */
function clearHit(state) {
  const { board, things } = state;
  const size = board.length >> 1;
  let keys = 0;
  for (let row = 0; row < size; row++) {
    things[KEYS * size + row] &= ~hit[row];
    keys |= things[KEYS * size + row];
  }
  for (let row = 0; row < size; row++) {
    if (!keys) things[LOCKS * size + row] = 0;
    const staying = things[ICE * size + row] | things[ROCKS * size + row] | things[LOCKS * size + row];
    const gone = board[row] & hit[row] & ~staying;
    things[ICE * size + row] &= ~hit[row];
    state.wanted = Math.max(0, state.wanted - countBits(things[GEMS * size + row] & gone));
    things[GEMS * size + row] &= ~gone;
    board[row] ^= gone;
    for (let bits = gone; bits; bits &= bits - 1) board[size + lowestBit(bits)] ^= 1 << row;
  }
}

/**
 * Writes the state after a legal placement into `after`, and returns how many lines it cleared.
 * @type {(state: State, held: Held, row: number, col: number, after: State) => number}
 */
export function landOn(state, { shape, gem }, row, col, after) {
  const { board, things } = copyOf(state, after);
  const size = board.length >> 1;
  for (let down = 0; down < shape.height; down++) board[row + down] |= shape.rows[down] << col;
  for (let right = 0; right < shape.width; right++) board[size + col + right] |= shape.cols[right] << row;
  if (gem >= 0) things[GEMS * size + row + shape.downs[gem]] |= 1 << (col + shape.rights[gem]);
  const lines = markFull(board, shape.box, hit);
  if (lines === 0) return 0;
  setOffFireworks(things, size);
  clearHit(after);
  return lines;
}
