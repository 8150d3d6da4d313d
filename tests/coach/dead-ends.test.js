/** CROWDED_POSITIONS=100000 node --test tests/coach/dead-ends.test.js checks more than the usual sample. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { byWidth } from "../support/width.js";
import { canPlaceAll, crowdedPositions, follow, piecesLeft } from "./naive.js";
import { hostsPlanner, PLANNERS } from "./planners.js";

const TOTAL = Number(process.env.CROWDED_POSITIONS ?? 1000);
const SHARES = [
  [PLANNERS.classic, byWidth(0.15, 0.7)],
  [PLANNERS.streak, 0.15],
  [PLANNERS.grand, 0.05],
  [hostsPlanner(6), 0.1],
];

for (const [planner, share] of SHARES) {
  const { edition } = planner;
  test(`on a crowded ${edition.id} board, the plan places the whole hand whenever any order does`, (t) => {
    const kinds = {};
    for (const position of crowdedPositions(edition, Math.round(TOTAL * share))) {
      const isPossible = canPlaceAll(edition, position);
      const { placements, isWhole } = planner.plan(position);
      const placed = follow(edition, position, placements).placements - position.placements;
      assert.deepEqual(
        [isWhole, planner.isPlaceable(position), placed === piecesLeft(position)],
        [isPossible, isPossible, isPossible],
        JSON.stringify(position),
      );
      const kind = `${piecesLeft(position)} left, ${isPossible ? "placeable" : "lost"}`;
      kinds[kind] = (kinds[kind] ?? 0) + 1;
    }
    t.diagnostic(JSON.stringify(kinds));
    // One piece that fits nowhere is an ending, which needs no plan.
    assert.equal(Object.keys(kinds).length, 5, "the sample holds every kind of position");
  });
}
