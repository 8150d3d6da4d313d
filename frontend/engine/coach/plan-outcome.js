/** Where a plan leads. It stops short of the next deal, which the coach must not see. */

import { place } from "../rules/position.js";
import { listedPieces } from "../rules/setup.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Outcome, Placement, Position} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */
/** @import {VisiblePosition} from "./planner.js" */

/** @type {(edition: Edition, visible: VisiblePosition, placements: Placement[]) => Outcome[]} Counts start from 0. */
export const stepsOfPlan = (edition, visible, placements) =>
  outcomesOfPlan(
    edition,
    { targets: [], ...visible, drawn: 0, lines: 0, placements: 0, calm: 0 },
    placements,
    null,
  );

/** @type {(edition: Edition, visible: VisiblePosition, placements: Placement[]) => Position} There must be some. */
export const outcomeOfPlan = (edition, visible, placements) =>
  stepsOfPlan(edition, visible, placements)[placements.length - 1].position;

/**
 * Each of a plan's steps. What the seed deals after them stays hidden.
 * @param {Edition} edition
 * @param {Position} start
 * @param {Placement[]} placements
 * @param {Setup | null} setup
 */
export function outcomesOfPlan(edition, start, placements, setup) {
  /** @type {Outcome[]} */
  const outcomes = [];
  for (const placement of placements) {
    const outcome = /** @type {Outcome} */ (
      place(edition, 0, outcomes.at(-1)?.position ?? start, placement, setup)
    );
    if (!listedPieces(setup) && outcome.dealt.length > 0) outcome.position.hand = [null, null, null];
    outcomes.push(outcome);
  }
  return outcomes;
}
