import assert from "node:assert/strict";
import { test } from "node:test";
import { EDITIONS } from "../support/editions.js";
import { MODEL_PLAYERS, modelGame, summaryOf } from "./model-players.js";

const { burst } = EDITIONS;
const SEEDS = Array.from({ length: 40 }, (_, game) => 5000 + game);

test("a casual game of Burst lasts 60 to 120 moves, has long combos, and often empties the board", () => {
  const casual = summaryOf(burst, MODEL_PLAYERS.casual, SEEDS);
  const what = JSON.stringify(casual);
  assert.ok(casual.moves >= 60 && casual.moves <= 120, what);
  assert.ok(casual["games swept"] >= 20 && casual["longest combo"] >= 6, what);
});

test("planning three pieces together lasts more than twice as long", () => {
  const lengths = SEEDS.slice(0, 5).map((seed) => modelGame(burst, MODEL_PLAYERS.planner, seed, 250).length);
  assert.equal(lengths.sort((a, b) => a - b)[2] >= 240, true, `${lengths}`);
});
