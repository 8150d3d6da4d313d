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
