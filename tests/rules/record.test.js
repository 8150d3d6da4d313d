/** What the vectors leave out: play across runs, and the modes' own bests. Mirrors test_record.py. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { EMPTY_RECORD, mergeRecords } from "../../frontend/engine/rules/record.js";
import { Player } from "./player.js";

/** One piece only, so that every seed plays alike and each score can be worked out by eye. */
function editionOf(shape, size) {
  const pieces = [{ id: "only", shape, weights: [1] }];
  return buildEdition({
    id: "test",
    size,
    pieces,
    line_bonus: Array(16).fill(10),
    streak_cap: 2,
    tiers: [0],
  });
}

const inTurn = (...spots) => spots.map(([row, col], index) => [index % 3, row, col]);
const down = (count, col) => Array.from({ length: count }, (_, row) => [row, col]);

const SLABS = editionOf(Array(5).fill("#####"), 11);
const BARS = editionOf(["#####"], 10);
// Four slabs end the run on exactly 100 points. One in the middle ends it on 25.
const GOOD_ENDING = inTurn([0, 0], [0, 5], [5, 0], [5, 5]);
const POOR_ENDING = inTurn([3, 3]);

/** A player who has taken each of these seeds to a good ending. */
const veteran = (...seeds) =>
  seeds.reduce((player, seed) => player.start(seed).play(...GOOD_ENDING), new Player(SLABS));

test("the third seed ended unaided on 100 points earns three-runs", () => {
  const player = veteran(1, 2);
  assert.ok(!player.record.stars.includes("three-runs"));
  player.start(3, "zen").play(...GOOD_ENDING);
  assert.equal(player.state.score, 100);
  assert.ok(player.record.stars.includes("three-runs"));
});

for (const [flaw, commands] of Object.entries({
  "a hint": ["hint", ...GOOD_ENDING],
  "an undo": [[0, 0, 0], "undo", ...GOOD_ENDING],
  "a restart": ["restart", ...GOOD_ENDING],
  "a low score": POOR_ENDING,
})) {
  test(`an ending with ${flaw} is finished but not clean`, () => {
    const player = veteran(1, 2).start(3);
    const { finished, clean, stars } = player.play(...commands).record;
    assert.deepEqual(
      { finished, clean, stars },
      { finished: [1, 2, 3], clean: [1, 2], stars: ["first-piece"] },
    );
  });
}

test("an ending in practice is not clean", () => {
  const player = veteran(1, 2).start(3, "standard", { practice: true });
  assert.deepEqual(player.play(...GOOD_ENDING).record.clean, [1, 2]);
});

test("only the first ending of a seed can be clean", () => {
  const player = veteran(1, 2);
  player.start(3).play(...POOR_ENDING);
  player.start(3).play(...GOOD_ENDING);
  assert.deepEqual(player.record.clean, [1, 2]);
});

test("an undo after the ending does not spoil it", () => {
  assert.deepEqual(veteran(1, 2).play("undo", "redo", "restart").record.clean, [1, 2]);
});

test("ending a seed again adds nothing", () => {
  assert.deepEqual(veteran(1, 2, 1).record, veteran(1, 2).record);
});

for (const aid of ["hint", "undo", "restart"]) {
  test(`the fresh best stops at the first ${aid} and the best goes on`, () => {
    const { record } = new Player(BARS).start(1).play([0, 0, 0], aid, [1, 1, 0], [2, 2, 0]);
    assert.equal(record.best, aid === "hint" ? 15 : 10);
    assert.equal(record.best_fresh, 5);
  });
}

test("zen keeps the longest stretch at least 70% empty, and undo restores the count", () => {
  const player = new Player(BARS).start(1, "zen").play(...inTurn(...down(7, 0)));
  assert.equal(player.state.calm, 0);
  assert.deepEqual(player.record.mode_bests, { zen: 6 });
  assert.deepEqual(player.play("undo", [0, 0, 5]).record.mode_bests, { zen: 7 });
});

test("hunt keeps the longest streak, even above the cap", () => {
  const player = new Player(BARS).start(1, "hunt").play(...inTurn(...down(3, 0), ...down(3, 5), [9, 0]));
  assert.deepEqual([player.state.streak, player.state.score], [0, 7 * 5 + 10 + 20 + 20]);
  assert.deepEqual(player.record.mode_bests, { hunt: 3 });
});

test("standard and pure each keep their own score and share the best", () => {
  const player = new Player(SLABS).start(1, "pure").play(...GOOD_ENDING);
  const { record } = player.start(2).play(...POOR_ENDING);
  assert.deepEqual([record.best, record.mode_bests], [100, { pure: 100, standard: 25 }]);
});

test("clearing the same line again after undo never earns ten-lines", () => {
  const player = new Player(BARS).start(1).play([0, 0, 0], [1, 0, 5]);
  for (let again = 0; again < 10; again++) player.play("undo", "redo");
  assert.deepEqual(player.record.stars, ["first-line", "first-piece"]);
});

test("a merge takes each maximum and union, and can complete three-runs", () => {
  const other = new Player(SLABS).start(3, "pure").play(...GOOD_ENDING);
  other.start(1).play(...POOR_ENDING);
  assert.deepEqual(mergeRecords(veteran(1, 2).record, other.record), {
    best: 100,
    best_fresh: 100,
    mode_bests: { standard: 100, pure: 100 },
    stars: ["first-piece", "three-runs"],
    finished: [1, 2, 3],
    clean: [1, 2, 3],
  });
});

test("records merge alike in any order and any number of times", () => {
  const records = [
    EMPTY_RECORD,
    veteran(1, 2).record,
    veteran(3, 2).record,
    new Player(SLABS).start(4).play("hint", ...POOR_ENDING).record,
    new Player(BARS).start(5, "hunt").play([0, 0, 0], [1, 0, 5]).record,
  ];
  // The lists of seeds are sets, so their order means nothing.
  const asSets = (record) => ({
    ...record,
    finished: [...record.finished].sort(),
    clean: [...record.clean].sort(),
  });
  const assertSame = (one, other) => assert.deepEqual(asSets(one), asSets(other));
  for (const one of records) {
    assertSame(mergeRecords(one, EMPTY_RECORD), one);
    for (const two of records) {
      const merged = mergeRecords(one, two);
      assertSame(merged, mergeRecords(two, one));
      assertSame(merged, mergeRecords(merged, one));
      for (const three of records)
        assertSame(mergeRecords(merged, three), mergeRecords(one, mergeRecords(two, three)));
    }
  }
});

test("a race refuses restart but allows undo", () => {
  const player = new Player(SLABS).start(1, "standard", { race: true }).play(...POOR_ENDING);
  const codes = ["restart", "undo", "restart"].map((op) => player.attempt(op));
  assert.deepEqual(codes, ["not_allowed", null, "not_allowed"]);
});

test("pure mode refuses aids ahead of any other reason, and allows restart", () => {
  const player = new Player(SLABS).start(1, "pure").play(...POOR_ENDING);
  const codes = ["undo", "redo", "hint", "restart"].map((op) => player.attempt(op));
  assert.deepEqual(codes, ["not_allowed", "not_allowed", "not_allowed", null]);
});
