/** Whether the hand that ended a run could have been saved. It tries every order and spot, and needs no tables. */

import { Planner } from "./planner.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {VisiblePosition} from "./planner.js" */

/**
 * @param {Edition} edition
 * @param {VisiblePosition[]} positions When the hand was dealt, and after each of its placements.
 * @returns {number} How many placements ago the whole hand could still be placed; 0 if it never could.
 */
export function lastChance(edition, positions) {
  const planner = new Planner(edition, null);
  const lost = positions.findIndex((visible) => !planner.isPlaceable(visible));
  return lost > 0 ? positions.length - lost : 0;
}
