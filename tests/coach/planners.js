/** A planner for each seeded edition, and for some that a host might add. */

import { readdirSync } from "node:fs";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { readEdition } from "../../scripts/coach/editions.js";

export const SEEDED = readdirSync(new URL("../../seeds/editions/", import.meta.url))
  .filter((name) => name.endsWith(".toml"))
  .map((name) => readEdition(name.replace(".toml", "")));

export const PLANNERS = Object.fromEntries(
  SEEDED.map(({ edition, weights }) => [edition.id, new Planner(edition, weights)]),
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
