/** Which moment a placement is. The board, the words, the sound and the vibration all follow this one answer. */

import { countEmpty } from "../engine/rules/board.js";
import { crossingOf } from "../engine/rules/regions.js";

/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Outcome} from "../engine/rules/position.js" */
/** @import {Mode} from "../engine/rules/run.js" */

/**
 * @typedef {"plain" | "line" | "double" | "cross" | "triple" | "many" | "emptied"} Clear
 * @typedef {Clear | "combo" | "star" | "best" | "ending" | "best-ending"} MomentKind
 *
 * @typedef {object} Moment
 * @property {MomentKind} kind The rarest thing that happened. Only it is heard and felt.
 * @property {Clear} clear What the board shows.
 * @property {number} weight Of the clear, from 0 to 5.
 * @property {number} lines
 * @property {number} streak
 * @property {number} multiplier What the streak multiplied the clear by: 1 in an edition that pays for none.
 * @property {boolean} passesBest
 */

/** @type {Record<Clear, number>} */
const WEIGHTS = { plain: 0, line: 1, double: 2, cross: 2, triple: 3, many: 4, emptied: 5 };
/** A lower best is left by a game that was barely begun, and passing it is no feat. */
const LEAST_BEST = { standard: 50, pure: 50, zen: 10, hunt: 2 };

/**
 * @param {Outcome} outcome
 * @returns {Clear}
 */
function clearOf({ cleared, position: { board } }) {
  const lines = cleared.length;
  if (lines < 1) return "plain";
  if (countEmpty(board) === board.length) return "emptied";
  if (lines > 2) return lines > 3 ? "many" : "triple";
  if (lines > 1) return crossingOf(cleared) ? "cross" : "double";
  return "line";
}

/**
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @param {{earnsStar?: boolean, passesBest?: boolean, isOver?: boolean, holdsBest?: boolean}} [news]
 * @returns {Moment}
 */
export function momentOf(edition, outcome, { earnsStar, passesBest = false, isOver, holdsBest } = {}) {
  const clear = clearOf(outcome);
  const weight = WEIGHTS[clear];
  const { streak } = outcome.position;
  const multiplier = Math.max(1, Math.min(streak, edition.rules.streak_cap));
  /** @type {MomentKind} */
  let kind = clear;
  if (isOver) kind = holdsBest ? "best-ending" : "ending";
  else if (passesBest) kind = "best";
  else if (earnsStar && weight < WEIGHTS.many) kind = "star";
  else if (clear === "line" && multiplier > 1) kind = "combo";
  return { kind, clear, weight, lines: outcome.cleared.length, streak, multiplier, passesBest };
}

/**
 * Whether a placement takes a run past a best that another run set.
 * @param {Mode} mode
 * @param {number} from The mode's measure before the placement.
 * @param {number} to And after it.
 * @param {number} best Before the placement.
 * @param {{best?: number, met?: {best: number}}} notes What this browser has seen the run do.
 */
export function isPassingBest(mode, from, to, best, notes) {
  // A run that is level with the best, and was not seen to get there, set it on another device.
  const wasBehind = from < best || notes.met?.best === best;
  return best >= LEAST_BEST[mode] && to > best && wasBehind && notes.best !== best;
}
