/** Judges one hand of a run. A mark states only what has been worked out exactly. */

import { HAND_SIZE } from "../rules/deal.js";
import { outcomeOfPlan } from "./plan-outcome.js";

/** @import {Placement} from "../rules/position.js" */
/** @import {Planner, VisiblePosition} from "./planner.js" */

/**
 * @typedef {object} Mark
 * @property {"blunder" | "risky" | "bad-luck"} kind
 * @property {number} step How many of the hand's placements come before it.
 * @property {Placement[]} better The coach's sequence from there; none for bad luck.
 * @property {string[]} stranded The pieces that never get room, after a blunder or in an unlucky hand. For a risky
 *   hand, those that have a spot after the coach's sequence and none after the player's.
 * @property {number} [coachDanger] For a risky hand, the danger that the coach's sequence leaves.
 *
 * @typedef {object} Verdict
 * @property {number | null} danger The chance that the next hand could not be placed, if this one was finished.
 * @property {Mark | null} mark
 */

/** A hand is risky if it leaves at least this danger, and the coach's sequence leaves at most half as much. */
const RISKY_DANGER = 0.01;

/**
 * @param {Planner} planner
 * @param {VisiblePosition[]} positions The position when the hand was dealt, and after each of its placements.
 * @returns {Verdict}
 */
export function judgeHand(planner, positions) {
  if (positions.length > HAND_SIZE) return judgeFinished(planner, positions[0], positions[HAND_SIZE]);
  const lost = positions.findIndex((visible) => !planner.isPlaceable(visible));
  if (lost < 0) return { danger: null, mark: null };
  const stranded = planner.stranded(positions[lost]);
  if (lost === 0) return { danger: null, mark: { kind: "bad-luck", step: 0, better: [], stranded } };
  const better = planner.plan(positions[lost - 1]).placements;
  return { danger: null, mark: { kind: "blunder", step: lost - 1, better, stranded } };
}

/**
 * @param {Planner} planner
 * @param {VisiblePosition} dealt
 * @param {VisiblePosition} left
 * @returns {Verdict}
 */
function judgeFinished(planner, dealt, left) {
  const danger = planner.danger(left);
  if (danger < RISKY_DANGER) return { danger, mark: null };
  const better = planner.plan(dealt).placements;
  const planned = outcomeOfPlan(planner.edition, dealt, better);
  const coachDanger = planner.danger(planned);
  if (coachDanger > danger / 2) return { danger, mark: null };
  const shutOutAnyway = planner.shutOut({ board: planned.board, score: left.score });
  const stranded = planner.shutOut(left).filter((piece) => !shutOutAnyway.includes(piece));
  return { danger, mark: { kind: "risky", step: 0, better, stranded, coachDanger } };
}
