/** Zen and Combo hunt each count moves in a row of some sort, and there the coach plays for that count. */

import { countFilled } from "./bits.js";

/** @import {Mode} from "../rules/run.js" */
/** @typedef {(board: Int32Array, streak: number) => boolean} Goal Whether the move that led here counts. */

const CALM_PERCENT_FILLED = 30;

/** @type {Partial<Record<Mode, Goal>>} */
export const MODE_GOALS = {
  zen: (board) => countFilled(board) * 100 <= (board.length >> 1) ** 2 * CALM_PERCENT_FILLED,
  hunt: (_board, streak) => streak > 0,
};

/**
 * How many of these steps count, before the first that does not.
 * @param {Goal} goal
 * @param {{board: Int32Array, streak: number}[]} steps
 */
export function stepsKept(goal, steps) {
  const broken = steps.findIndex(({ board, streak }) => !goal(board, streak));
  return broken < 0 ? steps.length : broken;
}
