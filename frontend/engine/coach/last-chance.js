/** Whether the hand that ended a run could have been saved. It tries every order and spot, and needs no tables. */

import { Planner } from "./planner.js";
import { StagePlanner } from "./stage/planner.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {VisiblePosition} from "./planner.js" */
/** @import {VisibleStage} from "./stage/state.js" */

/**
 * @param {Edition} edition
 * @param {VisiblePosition[]} positions When the hand was dealt, and after each of its placements.
 * @param {number} [gems] How many win, on a stage.
 * @returns {number} How many placements ago the whole hand could still be placed; 0 if it never could.
 */
export function lastChance(edition, positions, gems = 0) {
  const planner = gems ? new StagePlanner(edition, null) : new Planner(edition, null);
  const lost = positions.findIndex((visible) =>
    planner instanceof Planner
      ? !planner.isPlaceable(visible)
      : !planner.canFinish(/** @type {VisibleStage} */ (visible), gems),
  );
  return lost > 0 ? positions.length - lost : 0;
}
