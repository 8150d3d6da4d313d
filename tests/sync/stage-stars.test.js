import assert from "node:assert/strict";
import { test } from "node:test";
import { starsOf } from "../../frontend/engine/rules/stars.js";
import { StageStars } from "../../frontend/sync/puzzles/stage-stars.js";

const won = (placements, more) => ({
  setup: { stage: { id: "apple", stars: [30, 20] } },
  position: { placements },
  outcome: "solved",
  undos: 0,
  hints: 0,
  ...more,
});

test("stars count undos and hints as moves, and known pieces earn one", () => {
  const runs = [
    won(20),
    won(21),
    won(30),
    won(31),
    won(19, { undos: 1, hints: 1 }),
    won(5, { practice: true }),
  ];
  assert.deepEqual(runs.map(starsOf), [3, 2, 2, 1, 2, 1]);
  assert.equal(starsOf(won(5, { outcome: "failed" })), 0);
});

test("the browser's stars only rise, unless the server has judged that stage", () => {
  const stars = new StageStars(new Map());
  stars.raise({ a: 3, b: 2, c: 0 });
  stars.raise({ a: 1 });
  stars.replace({ b: 1 });
  assert.deepEqual(Object.fromEntries(stars.all()), { a: 3, b: 1 });
});

test("the next stage is the first that is not won from the latest on, and then from the start", () => {
  const [stars, order] = [new StageStars(new Map()), ["a", "b", "c"]];
  assert.equal(stars.upcoming(order), "a");
  for (const [id, next] of Object.entries({ b: "c", c: "a", a: undefined })) {
    stars.latest = id;
    assert.equal(stars.upcoming(order), id);
    stars.raise({ [id]: 1 });
    assert.equal(stars.upcoming(order), next);
  }
});
