/** What the journey's files claim. tests/rules/test_journey.py replays them through the server's rules. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { endingAt, place, startingPosition } from "../../frontend/engine/rules/position.js";
import { chanceByRandomPlay } from "../../frontend/engine/solver/chance.js";
import { playGreedily } from "../../frontend/engine/solver/greedy.js";
import { answerFor } from "../../frontend/engine/solver/solver.js";
import { taskAt } from "../../frontend/engine/solver/task.js";
import { Tree } from "../../frontend/engine/solver/tree.js";
import { CHAPTERS } from "../../scripts/puzzles/chapters.js";
import { DROPPED } from "../../scripts/puzzles/dropped.js";
import { idOf } from "../../scripts/puzzles/identity.js";
import { editionOf, mineChapter, readJourney } from "../../scripts/puzzles/journey.js";
import { legalPlacements } from "../coach/naive.js";

const journey = readJourney();
const everyPuzzle = journey.flatMap(({ puzzles }) => puzzles);
const treeOf = (puzzle) => new Tree(editionOf(puzzle), taskAt(editionOf(puzzle), puzzle.setup));

test("the files are the planned chapters, in order", () => {
  assert.deepEqual(
    journey.map(({ id, puzzles }) => [id, puzzles.length]),
    CHAPTERS.map(({ id, steps }) => [id, steps.reduce((sum, { count }) => sum + count, 0)]),
  );
});

for (const [index, { id, idea }] of CHAPTERS.entries())
  test(`each puzzle of ${id} needs its idea, and has its own id and true grades`, () => {
    for (const puzzle of journey[index].puzzles) {
      const tree = treeOf(puzzle);
      assert.ok(idea(tree), puzzle.id);
      assert.equal(puzzle.id, idOf(id, puzzle));
      assert.ok(!(puzzle.id in DROPPED), puzzle.id);
      const chance = Number(chanceByRandomPlay(tree).toPrecision(3));
      assert.deepEqual(puzzle.grade, { chance, greedy: playGreedily(tree).solved }, puzzle.id);
    }
  });

test("hints alone solve every puzzle, and have a verdict on every first move", () => {
  for (const puzzle of everyPuzzle) {
    const [edition, { setup }] = [editionOf(puzzle), puzzle];
    let position = startingPosition(edition, 0, setup);
    const after = (placement) => place(edition, 0, position, placement, setup).position;
    for (const placement of legalPlacements(edition, position))
      assert.notEqual(answerFor(edition, setup, after(placement)).verdict, "unknown", puzzle.id);
    while (!endingAt(edition, setup, position).outcome)
      position = after(answerFor(edition, setup, position).placements[0]);
    assert.equal(endingAt(edition, setup, position).outcome, "solved", puzzle.id);
  }
});

test("mining a chapter again gives its file", () => {
  assert.deepEqual(mineChapter(CHAPTERS[1]), journey[1].puzzles);
});
