import assert from "node:assert/strict";
import { test } from "node:test";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { startingPosition } from "../../frontend/engine/rules/position.js";
import { makePuzzle } from "../../frontend/engine/solver/endless.js";
import { TOP_LEVEL } from "../../frontend/engine/solver/levels.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { outcomeOf } from "./naive.js";

const editions = ["classic", "streak", "grand"].map((id) => readEdition(id).edition);
const [classic] = editions;

test("every level gives a solvable puzzle, and each is harder than that of four levels before", () => {
  const chances = [];
  for (let level = 0; level <= TOP_LEVEL; level++) {
    const edition = editions[level % editions.length];
    const { setup, solution, grade } = makePuzzle(edition, level, 7);
    assert.equal(outcomeOf(edition, setup, startingPosition(edition, 0, setup), solution), "solved");
    assert.equal(grade.greedy, level < 4);
    assert.ok(grade.chance < (chances[level - 4] ?? Infinity), `level ${level}`);
    chances.push(grade.chance);
  }
  assert.ok(chances[0] > 0.2 && chances[TOP_LEVEL] < 0.0001, `${chances}`);
});

test("Burst and Boxes have puzzles too, easy and hard", () => {
  for (const { edition } of ["burst", "boxes"].map(readEdition))
    for (const level of [0, 3, 9, 14]) {
      const { setup, solution } = makePuzzle(edition, level, 7);
      assert.equal(outcomeOf(edition, setup, startingPosition(edition, 0, setup), solution), "solved");
    }
});

test("a seed always gives the same puzzle, and another seed gives another", () => {
  assert.deepEqual(makePuzzle(classic, 5, 1), makePuzzle(classic, 5, 1));
  assert.notDeepEqual(makePuzzle(classic, 5, 1).setup, makePuzzle(classic, 5, 2).setup);
});

test("a level that does not exist is refused by name", () => {
  for (const level of [-1, 20, 1.5, undefined])
    assert.throws(() => makePuzzle(classic, level, 1), new RegExp(`from 0 to 19, not ${level}`));
});

test("an edition that has no puzzles ends in an error", () => {
  const pieces = [{ id: "all", shape: Array(5).fill("#####"), weights: [1, 1, 1] }];
  const edition = buildEdition({ ...classic.rules, id: "blocks", size: 5, pieces });
  assert.throws(() => makePuzzle(edition, 0, 1), /no puzzle was found in the edition blocks/);
});
