import assert from "node:assert/strict";
import { test } from "node:test";
import { standingOf, standingWords } from "../../frontend/play/ending/against-best.js";
import { highlightsOf } from "../../frontend/play/ending/highlights.js";

test("only a game with combos tells its best one", () => {
  const run = { mode: "standard", position: { lines: 4, placements: 20 } };
  const labels = (hasCombos) => highlightsOf(run, { longestCombo: 3 }, hasCombos).map(([label]) => label);
  assert.deepEqual(labels(true), ["Lines", "Best combo", "Moves"]);
  assert.deepEqual(labels(false), ["Lines", "Moves"]);
});

test("a Zen game with no best speaks of calm moves", () => {
  const words = standingWords(standingOf(0, 0, {}), { mode: "zen", practice: false });
  assert.deepEqual(words, { headline: "", detail: "You made 0 calm moves in a row." });
});
