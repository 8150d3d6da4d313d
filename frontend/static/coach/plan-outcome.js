/** Where a plan leads. It stops short of the next deal, which the coach must not see. */

import { place } from "../rules/position.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {VisiblePosition} from "./planner.js" */

/**
 * @param {Edition} edition
 * @param {VisiblePosition} visible
 * @param {Placement[]} placements
 */
export function outcomeOfPlan(edition, visible, placements) {
  let position = { ...visible, drawn: 0, lines: 0, placements: 0, calm: 0 };
  // The seed is a stand-in, and whatever it deals is left out of the result.
  for (const placement of placements) position = place(edition, 0, position, placement)?.position ?? position;
  const { board, score, streak, lines } = position;
  return { board, score, streak, lines };
}
