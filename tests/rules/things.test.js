/** What an outcome tells the screen about things. The vectors and the differential test cover positions. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { setupKey } from "../../frontend/engine/rules/setup.js";
import { EDITIONS } from "../support/editions.js";

const VECTORS = readFileSync(new URL("vectors/things.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const TOP_ROW = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** For each of the vector's placements, the effects that are not empty. */
function effectsIn(name) {
  const { edition, seed, setup, commands } = VECTORS.find((vector) => vector.name.startsWith(name));
  let position = startingPosition(EDITIONS[edition], seed, setup);
  return commands.map((placement) => {
    const untouched = structuredClone(position);
    const outcome = place(EDITIONS[edition], seed, position, placement, setup);
    assert.deepEqual(position, untouched);
    position = outcome.position;
    return Object.fromEntries(Object.entries(outcome.effects).filter(([, squares]) => squares.length));
  });
}

test("a chain of fireworks is told in its order, with what it took and what stayed", () => {
  const emptied = [...TOP_ROW, 10, 20, 21, 28];
  assert.deepEqual(effectsIn("fireworks set"), [
    { fired: [0, 10, 20], emptied, held: [9, 11], cracked: [9], gems: [21, 28] },
  ]);
});

test("locks are told as held, and then as opened", () => {
  const [first, second] = effectsIn("locks hold");
  assert.deepEqual([first.keys, first.held, first.unlocked], [[0], [1], undefined]);
  assert.deepEqual([second.keys, second.unlocked, second.gems], [[27], [1, 28, 29, 54], [28]]);
});

test("a gem on a piece is told as landed, and as collected if its line clears", () => {
  assert.deepEqual(effectsIn("a gem on a piece"), [
    { landed: [40] },
    { landed: [8], emptied: TOP_ROW, gems: [8] },
  ]);
});

test("setups that differ in any key of a stage are kept apart", () => {
  const { setup } = VECTORS[0];
  const changes = [
    {},
    { things: setup.things.with(0, "J........") },
    { goal: { kind: "gems", gems: 2 } },
    { gem_percent: 5 },
    { big_percent: 5 },
    { stage: { id: "apple", stars: [9, 5] } },
    { stage: { id: "apple", stars: [9, 6] } },
  ];
  assert.equal(new Set(changes.map((change) => setupKey({ ...setup, ...change }))).size, changes.length);
});
