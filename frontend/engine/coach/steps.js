/** Placements played out on bits, and the obvious ones: those of a player who looks no further than one move. */

import { countCleared, countTouching, land, lowestBit, regionsCleared, startsIn } from "./bits.js";

/** @import {Placement} from "../rules/position.js" */
/** @import {Region} from "../rules/regions.js" */
/** @import {Shape} from "./bits.js" */
/** @import {Hand} from "./search.js" */

/**
 * @typedef {object} State
 * @property {Int32Array} board
 * @property {Hand} hand
 * @property {number} streak
 *
 * @typedef {object} Made
 * @property {Placement} placement
 * @property {Shape} shape
 * @property {Region[]} lines Those that it cleared.
 *
 * @typedef {State & Made} Step A placement, and the state after it.
 */

/**
 * @param {State} before
 * @param {Placement} placement
 * @returns {Step}
 */
function stepFrom(before, placement) {
  const [slot, row, col] = placement;
  const shape = /** @type {Shape} */ (before.hand[slot]);
  const board = before.board.slice();
  const lines = regionsCleared(before.board, shape, row, col);
  land(before.board, shape, row, col, board);
  const hand = before.hand.map((held, index) => (index === slot ? null : held));
  return { board, hand, streak: lines.length ? before.streak + 1 : 0, placement, shape, lines };
}

/**
 * @param {State} start
 * @param {Placement[]} placements
 */
export function stepsOf(start, placements) {
  /** @type {Step[]} */
  const steps = [];
  for (const placement of placements) steps.push(stepFrom(steps.at(-1) ?? start, placement));
  return steps;
}

/**
 * The move that clears most lines, then fits most snugly, then comes first by slot and in reading order.
 * @param {State} state
 * @returns {Placement | null}
 */
function obviousMove({ board, hand }) {
  /** @type {Placement | null} */
  let best = null;
  let most = -1;
  for (const [slot, shape] of hand.entries()) {
    if (!shape) continue;
    for (let row = 0; row <= (board.length >> 1) - shape.height; row++) {
      for (let starts = startsIn(board, shape, row); starts; starts &= starts - 1) {
        const col = lowestBit(starts);
        const value = 1000 * countCleared(board, shape, row, col) + countTouching(board, shape, row, col);
        if (value > most) [best, most] = [[slot, row, col], value];
      }
    }
  }
  return best;
}

/**
 * One obvious move after another, until the hand is placed or nothing fits.
 * @param {State} state
 * @returns {Step[]}
 */
export function obviousSteps(state) {
  const placement = obviousMove(state);
  if (!placement) return [];
  const step = stepFrom(state, placement);
  return [step, ...obviousSteps(step)];
}
