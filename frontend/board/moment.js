/** Which moment a placement is. The board, the words, the sound and the vibration all follow this one answer. */

import { crossingOf } from "../engine/rules/regions.js";

/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Outcome, Position} from "../engine/rules/position.js" */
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
 * @property {number} heat Of the combo after a clear, from 0 to 4.
 * @property {boolean} passesBest
 *
 * @typedef {object} Combo Clears that have followed one another. Every edition counts them, and some pay for them.
 * @property {number} length
 * @property {number} multiplier What its latest clear was multiplied by.
 * @property {number} heat From 1 to 4.
 * @property {number} grace How many more moves may clear nothing without ending it.
 * @property {number} fullGrace How many may after a clear.
 */

/** @type {Record<Clear, number>} */
const WEIGHTS = { plain: 0, line: 1, double: 2, cross: 2, triple: 3, many: 4, emptied: 5 };
/** A lower best is left by a game that was barely begun, and passing it is no feat. */
const LEAST_BEST = { standard: 50, pure: 50, zen: 10, hunt: 2 };

/** The length at which a combo has the whole frame alight. */
export const FULL_COMBO = 5;
/** The least length for each heat. */
const HEATS = [1, 3, FULL_COMBO, 10];

/** @param {number} length */
const heatOf = (length) => HEATS.filter((least) => length >= least).length;

/**
 * The live combo. One clear counts only where it has a grace to show.
 * @param {Edition} edition
 * @param {Position} position
 * @param {boolean} isPaid Whether the game has a score.
 * @returns {Combo | null}
 */
export function comboOf({ rules }, { streak: length, grace = 0 }, isPaid = true) {
  const [cap, fullGrace] = [isPaid ? rules.streak_cap : 1, rules.streak_grace ?? 0];
  if (length < (fullGrace > 0 ? 1 : 2)) return null;
  return { length, multiplier: Math.min(length, cap), heat: heatOf(length), grace, fullGrace };
}

/**
 * @param {Outcome} outcome
 * @returns {Clear}
 */
function clearOf({ cleared, swept }) {
  const lines = cleared.length;
  if (lines < 1) return "plain";
  if (swept) return "emptied";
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
  // A grace keeps the streak through a move that is paid nothing for it.
  const [multiplier, heat] = weight ? [Math.min(streak, edition.rules.streak_cap), heatOf(streak)] : [1, 0];
  /** @type {MomentKind} */
  let kind = clear;
  if (isOver) kind = holdsBest ? "best-ending" : "ending";
  else if (passesBest) kind = "best";
  else if (earnsStar && weight < WEIGHTS.many) kind = "star";
  else if (clear === "line" && streak > 1) kind = "combo";
  return { kind, clear, weight, lines: outcome.cleared.length, streak, multiplier, heat, passesBest };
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
