import assert from "node:assert/strict";
import { test } from "node:test";
import { runAccuracy } from "../../frontend/engine/coach/accuracy.js";
import { judgeHand } from "../../frontend/engine/coach/verdicts.js";
import { byWidth } from "../support/width.js";
import { canPlaceAll } from "./naive.js";
import { hostsPlanner, SAMPLED_PLANNERS } from "./planners.js";
import { accuracyOf, handsOf, playRun } from "./players.js";

const SEEDS = byWidth([0, 1], [0, 1, 2, 3, 4]);

for (const planner of SAMPLED_PLANNERS) {
  test(`in ${planner.edition.id}, every random run is below every greedy one, and those are below the coach's 100`, () => {
    const figures = (player, most) => SEEDS.map((seed) => accuracyOf(planner, player, seed, most));
    const [random, greedy] = [figures("random", 60), figures("greedy", 60)];
    assert.ok(Math.max(...random) < Math.min(...greedy), `${random} against ${greedy}`);
    assert.ok(Math.max(...greedy) < 100, `${greedy}`);
    assert.deepEqual(
      figures("coach", 15),
      SEEDS.map(() => 100),
    );
  });
}

test("a hand that was thrown away is worth nothing, and one that never fitted does not count", () => {
  const planner = hostsPlanner(6);
  const seen = new Set();
  for (let seed = 0; seed < 60; seed++) {
    const hand = handsOf(playRun(planner, "random", seed, 300)).at(-1);
    const expected = canPlaceAll(planner.edition, hand[0]) ? 0 : null;
    assert.equal(judgeHand(planner, hand).rating, expected);
    seen.add(expected);
  }
  assert.equal(seen.size, 2);
});

test("a run's figure is the mean of the hands that count, rounded down", () => {
  assert.deepEqual([[1, null, 0.5], [1, 0.999], [null], []].map(runAccuracy), [75, 99, null, null]);
});
