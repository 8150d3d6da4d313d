/** Searches the orders and spots of a hand, with clears between its placements. */

import { isEmpty, land, lowestBit, startsIn } from "./bits.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Shape} from "./bits.js" */

/**
 * @typedef {object} Sequence Some placements, and where they lead.
 * @property {Int32Array} board
 * @property {Sequence | null} parent
 * @property {number} slot
 * @property {number} row
 * @property {number} col
 * @property {number} points
 * @property {number} streak
 * @property {number} grace
 * @property {number} length How many placements it has.
 * @property {number} cost Lower is better.
 *
 * @typedef {(Shape | null)[]} Hand
 * @typedef {(board: Int32Array, points: number, streak: number, grace: number) => number} Costing
 * @typedef {(board: Int32Array, streak: number, length: number) => boolean} Limit Whether a sequence may go there.
 * @typedef {(slot: number, row: number) => number} Sight A bit for each column where a spot is looked at.
 * @typedef {{rules: EditionSpec, costOf: Costing, allows?: Limit, sees?: Sight}} Terms
 */

/** @type {(board: Int32Array, streak: number, grace?: number) => Sequence} */
export const emptySequence = (board, streak, grace = 0) => ({
  board,
  parent: null,
  slot: 0,
  row: 0,
  col: 0,
  points: 0,
  streak,
  grace,
  length: 0,
  cost: 0,
});

/** @type {(sequence: Sequence) => Placement[]} */
export const placementsOf = ({ parent, slot, row, col }) =>
  parent ? [...placementsOf(parent), [slot, row, col]] : [];

/** @type {(before: Sequence, lines: number) => number} */
const streakAfter = ({ streak, grace }, lines) => (lines ? streak + 1 : grace && streak);

/** @type {(rules: EditionSpec, before: Sequence, lines: number) => number} */
const graceAfter = (rules, { grace }, lines) => (lines ? (rules.streak_grace ?? 0) : grace && grace - 1);

/** @type {(rules: EditionSpec, before: Sequence, shape: Shape, lines: number, after: Int32Array) => number} */
function pointsAfter({ line_bonus, streak_cap, sweep_bonus }, { points, streak }, { squares }, lines, after) {
  if (!lines) return points + squares;
  const swept = sweep_bonus && isEmpty(after) ? sweep_bonus : 0;
  return points + squares + line_bonus[lines - 1] * Math.min(streak + 1, streak_cap) + swept;
}

/**
 * A sequence with one more placement, or null if the piece does not fit there.
 * @type {(rules: EditionSpec, parent: Sequence, slot: number, shape: Shape, row: number, col: number) => Sequence | null}
 */
export function follow(rules, parent, slot, shape, row, col) {
  if (!((startsIn(parent.board, shape, row) >> col) & 1)) return null;
  const board = parent.board.slice();
  const lines = land(parent.board, shape, row, col, board);
  const [streak, grace] = [streakAfter(parent, lines), graceAfter(rules, parent, lines)];
  const points = pointsAfter(rules, parent, shape, lines, board);
  return { board, parent, slot, row, col, points, streak, grace, length: parent.length + 1, cost: 0 };
}

/** @param {Hand} hand */
export const emptySlots = (hand) =>
  hand.reduce((mask, shape, slot) => (shape ? mask : mask | (1 << slot)), 0);

const ALL_PLACED = 7;

/**
 * The slots still to play, counting twins once.
 * @param {Hand} hand
 * @param {number} placed
 */
export const slotsLeft = (hand, placed) =>
  [0, 1, 2].filter(
    (slot) =>
      !((placed >> slot) & 1) &&
      !hand.some((twin, other) => other < slot && twin === hand[slot] && !((placed >> other) & 1)),
  );

/**
 * Tries one piece on every spot, and keeps the cheapest different boards in `best`, cheapest first.
 * @param {Terms} terms
 * @param {Sequence} parent
 * @param {number} slot
 * @param {Shape} shape
 * @param {Sequence[]} best
 * @param {number} width
 */
export function extend({ rules, costOf, allows, sees }, parent, slot, shape, best, width) {
  const length = parent.length + 1;
  const lastRow = rules.size - shape.height;
  // Most placements clear nothing, and those all have the same grace and points.
  const quietGrace = graceAfter(rules, parent, 0);
  const quietPoints = parent.points + shape.squares;
  /** @type {Int32Array} */
  let board = parent.board.slice();
  for (let row = 0; row <= lastRow; row++) {
    const seen = sees ? sees(slot, row) : -1;
    for (let starts = seen & startsIn(parent.board, shape, row); starts; starts &= starts - 1) {
      const col = lowestBit(starts);
      const lines = land(parent.board, shape, row, col, board);
      const streak = streakAfter(parent, lines);
      if (allows && !allows(board, streak, length)) continue;
      const grace = lines ? graceAfter(rules, parent, lines) : quietGrace;
      const points = lines ? pointsAfter(rules, parent, shape, lines, board) : quietPoints;
      const cost = costOf(board, points, streak, grace);
      if (best.length === width && cost >= best[width - 1].cost) continue;
      let place = best.length;
      while (place > 0 && best[place - 1].cost > cost) place--;
      // Another order that reached this board with the same points has the same cost.
      if (place > 0 && best[place - 1].cost === cost && isSame(best[place - 1].board, board)) continue;
      for (let later = best.length; later > place; later--) best[later] = best[later - 1];
      best[place] = { board, parent, slot, row, col, points, streak, grace, length, cost };
      board = best.length > width ? /** @type {Sequence} */ (best.pop()).board : board.slice();
    }
  }
}

/**
 * @param {Int32Array} one
 * @param {Int32Array} other
 */
export function isSame(one, other) {
  for (let row = one.length >> 1; row >= 0; row--) if (one[row] !== other[row]) return false;
  return true;
}

/**
 * A beam search that keeps `width` boards for each set of pieces placed. It can miss a hand that has few ways.
 * @param {Terms} terms
 * @param {Sequence} start
 * @param {Hand} hand
 * @param {number} width
 * @param {number} finalists How many whole sequences to return at most.
 */
export function beamSearch(terms, start, hand, width, finalists) {
  /** @type {Sequence[][]} */
  const beams = [[], [], [], [], [], [], [], []];
  beams[emptySlots(hand)].push(start);
  for (let placed = 0; placed < ALL_PLACED; placed++) {
    if (beams[placed].length === 0) continue;
    for (const slot of slotsLeft(hand, placed)) {
      const next = placed | (1 << slot);
      const shape = /** @type {Shape} */ (hand[slot]);
      for (const parent of beams[placed]) {
        extend(terms, parent, slot, shape, beams[next], next === ALL_PLACED ? finalists : width);
      }
    }
  }
  return beams[ALL_PLACED];
}

/**
 * Tries everything. Returns the cheapest sequences that place the whole hand, and the sequence that scores most.
 * @param {Terms} terms
 * @param {Sequence} start
 * @param {Hand} hand
 * @param {number} finalists
 */
export function fullSearch(terms, start, hand, finalists) {
  /** @type {Sequence[]} */
  const whole = [];
  let richest = start;
  /** @type {(sequence: Sequence, placed: number) => void} */
  const visit = (sequence, placed) => {
    if (sequence.points > richest.points) richest = sequence;
    for (const slot of slotsLeft(hand, placed)) {
      const [next, shape] = [placed | (1 << slot), /** @type {Shape} */ (hand[slot])];
      if (next === ALL_PLACED) extend(terms, sequence, slot, shape, whole, finalists);
      else {
        /** @type {Sequence[]} */
        const children = [];
        extend({ ...terms, costOf: () => children.length }, sequence, slot, shape, children, Infinity);
        for (const child of children) visit(child, next);
      }
    }
  };
  visit(start, emptySlots(hand));
  return { whole, richest };
}
