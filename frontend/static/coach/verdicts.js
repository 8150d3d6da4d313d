/** Judges one hand of a run. A mark states only what has been worked out exactly. */

import { HAND_SIZE } from "../rules/deal.js";
import { foresee } from "./foresight.js";

/** @import {Placement} from "../rules/position.js" */
/** @import {Planner, Sight} from "./planner.js" */

/**
 * @typedef {object} Mark
 * @property {"blunder" | "risky" | "bad-luck"} kind
 * @property {number} step How many of the hand's placements come before it.
 * @property {Placement[]} better The coach's line from there; none for bad luck.
 * @property {number} [coachDanger] For a risky hand, the danger that the coach's line leaves.
 *
 * @typedef {object} Verdict
 * @property {number | null} danger The chance that the next hand could not be placed, if this one was finished.
 * @property {Mark | null} mark
 */

/** A hand is risky if it leaves at least this danger, and the coach's line leaves at most half as much. */
const RISKY_DANGER = 0.01;

/**
 * @param {Planner} planner
 * @param {Sight[]} sights The position when the hand was dealt, and after each of its placements.
 * @returns {Verdict}
 */
export function judgeHand(planner, sights) {
  if (sights.length > HAND_SIZE) return judgeFinished(planner, sights[0], sights[HAND_SIZE]);
  const lost = sights.findIndex((sight) => !planner.isPlaceable(sight));
  if (lost < 0) return { danger: null, mark: null };
  if (lost === 0) return { danger: null, mark: { kind: "bad-luck", step: 0, better: [] } };
  const better = planner.plan(sights[lost - 1]).placements;
  return { danger: null, mark: { kind: "blunder", step: lost - 1, better } };
}

/**
 * @param {Planner} planner
 * @param {Sight} dealt
 * @param {Sight} left
 * @returns {Verdict}
 */
function judgeFinished(planner, dealt, left) {
  const danger = planner.danger(left);
  if (danger < RISKY_DANGER) return { danger, mark: null };
  const better = planner.plan(dealt).placements;
  const coachDanger = planner.danger(foresee(planner.edition, dealt, better));
  return { danger, mark: coachDanger <= danger / 2 ? { kind: "risky", step: 0, better, coachDanger } : null };
}
