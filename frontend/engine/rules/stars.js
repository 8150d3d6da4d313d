/** The stars that a run on a stage earns. game/rules/stars.py is the server's copy. */

/** @import {Run} from "./run.js" */

export const MOST_STARS = 3;

/**
 * A move that was taken back still counts, as it may have shown the next hand. A hint costs one.
 * @param {Run} run
 */
export const movesSpent = ({ position, undos, hints }) => position.placements + undos + hints;

/**
 * What a win would earn with no further move. On pieces that the player had met before, that is one.
 * @param {Run} run
 */
export function starsWithin(run) {
  const limits = run.practice ? [] : (run.setup?.stage?.stars ?? []);
  return 1 + limits.filter((most) => movesSpent(run) <= most).length;
}

/** @param {Run} run */
export const starsOf = (run) => (run.setup?.stage && run.outcome === "solved" ? starsWithin(run) : 0);
