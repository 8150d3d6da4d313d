/** A planner for each seeded edition, and for some that a host might add. */

import { Planner } from "../../frontend/engine/coach/planner.js";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { SEEDED } from "../../scripts/coach/editions.js";
import { byWidth } from "../support/width.js";

export { SEEDED };

export const PLANNERS = Object.fromEntries(
  SEEDED.map(({ edition, weights }) => [edition.id, new Planner(edition, weights)]),
);

/** One with rows and columns alone, and one with each further rule, unless the sweeps run at full width. */
export const SAMPLED_PLANNERS = byWidth(
  [PLANNERS.classic, PLANNERS.burst, PLANNERS.boxes],
  Object.values(PLANNERS),
);

/** Its bars span the board, and its odds change early, down to a weight of nothing. */
export function hostsPlanner(size, keys = {}) {
  const shapes = {
    dot: ["#"],
    "bar-h": ["#".repeat(size)],
    "bar-v": Array(size / 2).fill("#"),
    ring: ["###", "#.#", "###"],
    stairs: ["#..", "##.", ".##"],
    apart: ["#.", ".#"],
  };
  const rules = {
    id: [`host-${size}`, ...Object.keys(keys)].join("-"),
    size,
    line_bonus: Array.from({ length: 4 * size }, (_, lines) => 10 * (lines + 1) ** 2),
    streak_cap: 3,
    tiers: [0, 20],
    pieces: Object.entries(shapes).map(([id, shape], index) => ({ id, shape, weights: [2, index] })),
    ...keys,
  };
  return new Planner(buildEdition(rules), null);
}
