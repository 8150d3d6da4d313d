/** How a run on a stage stands: its gems, and its stars. */

import { movesSpent, starsWithin } from "../../../engine/rules/stars.js";

/** @import {Run} from "../../../engine/rules/run.js" */

/** @param {Run} run */
export function gemsOf({ setup, position }) {
  const all = setup?.goal.kind === "gems" ? setup.goal.gems : 0;
  const done = Math.min(all, position.things?.collected ?? 0);
  return { all, done, left: all - done };
}

/**
 * A win needs at least one more move, so a star goes as soon as its last move has been spent.
 * @param {Run} run
 * @returns {{stars: number, moves: number, share: number}} With the moves left for that many, also as a share of
 *   those that the last star began with. One star has no limit, and so 0 of each.
 */
export function starsInReach(run) {
  const position = { ...run.position, placements: run.position.placements + 1 };
  const stars = starsWithin({ ...run, position });
  const [two = 0, three = 0] = run.setup?.stage?.stars ?? [];
  if (stars === 1) return { stars, moves: 0, share: 0 };
  const [from, to] = stars === 3 ? [0, three] : [three, two];
  const moves = to - movesSpent(run);
  return { stars, moves, share: moves / (to - from) };
}
