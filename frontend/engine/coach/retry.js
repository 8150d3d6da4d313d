/** The puzzle that a review's "Try again" opens: where it starts, and its goal. It can always be solved. */

import { HAND_SIZE } from "../rules/deal.js";
import { startingPosition } from "../rules/position.js";
import { outcomeOfPlan } from "./plan-outcome.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */
/** @import {Plan} from "./planner.js" */
/** @import {Solve} from "./puzzle-verdict.js" */
/** @import {RunHistory} from "./run-history.js" */

/**
 * The nearest position, at or before this one, whose hand can still be placed and leaves a choice of order.
 * A puzzle or a stage starts over.
 * @param {RunHistory} runHistory
 * @param {number} index
 * @returns {number | null} Null if there is none, or until the last hand has been judged.
 */
export function retryIndex({ verdicts, handCount, goal, reach, isPuzzle }, index) {
  if (goal) return !isPuzzle || reach === "solvable" ? 0 : null;
  const hand = Math.floor(index / HAND_SIZE);
  const start = hand * HAND_SIZE;
  // Every earlier hand was placed.
  if (hand === handCount - 1 && !verdicts[hand]) return null;
  const mark = verdicts[hand]?.mark;
  if (mark?.kind === "bad-luck") return hand > 0 ? start - HAND_SIZE : null;
  if (mark && index >= start + mark.step) return start + mark.step;
  return index - start === HAND_SIZE - 1 ? start : index;
}

/**
 * @param {Edition} edition
 * @param {RunHistory} runHistory
 * @param {number} index From `retryIndex`.
 * @param {{plan: (position: Position) => Promise<Plan>, solve: Solve, fitSetup: (position: Position) => Setup}} coach
 * @returns {Promise<Setup>}
 */
export async function retrySetup(edition, { positions, marks }, index, { plan, solve, fitSetup }) {
  const position = positions[index];
  const fit = fitSetup(position);
  const [mark, next] = [index, index + HAND_SIZE].map((at) => marks.find((other) => other.index === at));
  if (mark?.kind === "blunder") return fit;
  /** @type {(more: (string | null)[]) => Setup} */
  const followedBy = (more) => ({
    ...fit,
    pieces: [...(fit.pieces ?? []), ...more.filter((piece) => piece !== null)],
  });
  if (next?.kind === "bad-luck") {
    const both = followedBy(positions[next.index].hand);
    if ((await solve(both, startingPosition(edition, 0, both))).verdict === "solvable") return both;
  }
  // The coach's own moves prove the rest.
  if (mark?.lesson?.kind === "empties") return { ...fit, goal: { kind: "sweep" } };
  if (mark?.stranded.length) return followedBy(mark.stranded.slice(0, 1));
  const { lines } = outcomeOfPlan(edition, position, (await plan(position)).placements);
  return lines > 0 ? { ...fit, goal: { kind: "lines", lines } } : fit;
}
