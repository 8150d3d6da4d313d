/** How close a player came to the coach. docs/playing/coach.md gives the method. */

import { HAND_SIZE } from "../rules/deal.js";
import { stepsOf } from "./steps.js";

/** @import {Planner, VisiblePosition} from "./planner.js" */

/**
 * @param {Planner} planner
 * @param {VisiblePosition[]} positions The position when the hand was dealt, and after each of its placements.
 * @returns {number | null} From 0 to 1, or null if the player made no choice that could matter.
 */
export function handAccuracy(planner, positions) {
  if (positions.length === 1) return null;
  /** @param {VisiblePosition} visible */
  const coachsBoard = (visible) => {
    const { placements, isWhole } = planner.plan(visible);
    return isWhole ? stepsOf(planner.stateOf(visible), placements).at(-1)?.board : undefined;
  };
  const best = coachsBoard(positions[0]);
  if (!best) return null;
  const last = positions[positions.length - 1];
  const left = positions.length > HAND_SIZE ? planner.stateOf(last).board : coachsBoard(last);
  if (!left) return 0;
  // Estimates are logs of risks, so this is the cube root of the coach's risk over the player's.
  return Math.min(1, Math.exp((planner.judge.fullEstimate(best) - planner.judge.fullEstimate(left)) / 3));
}

/**
 * @param {(number | null)[]} hands
 * @returns {number | null} A whole percentage, which is 100 only if no hand fell short.
 */
export function runAccuracy(hands) {
  const counted = hands.filter((hand) => hand !== null);
  if (counted.length === 0) return null;
  return Math.floor((100 * counted.reduce((sum, hand) => sum + hand)) / counted.length);
}
