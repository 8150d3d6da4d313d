/** What a failed try is said to lack, and what a hinted move is said to do. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { endingAt, place, startingPosition } from "../../frontend/engine/rules/position.js";
import { shortfallOf } from "../../frontend/features/puzzles/shortfall.js";
import { moveText, outcomeWords } from "../../frontend/features/puzzles/words.js";
import { editionOf, readJourney } from "../../scripts/puzzles/journey.js";
import { legalPlacements } from "../coach/naive.js";
import { EDITIONS } from "../support/editions.js";

const { classic, boxes } = EDITIONS;
const GAPS = ["aaaaaaaa..", ...Array(8).fill(".........."), "bbbbbbbbb."];

function after(edition, setup, ...placements) {
  let position = startingPosition(edition, 0, setup);
  for (const placement of placements) position = place(edition, 0, position, placement, setup).position;
  return { seed: 0, setup, position, ...endingAt(edition, setup, position) };
}

function failure(edition, setup, ...placements) {
  const run = after(edition, setup, ...placements);
  assert.equal(run.outcome, "failed");
  return { ...outcomeWords(edition, setup, run), ...shortfallOf(edition, setup, run.position) };
}

test("missing lines are the fullest ones", () => {
  const setup = { board: GAPS, pieces: ["dot", "dot"], goal: { kind: "lines", lines: 2 } };
  const one = failure(classic, setup, [0, 9, 9], [1, 4, 4]);
  assert.deepEqual([one.headline, one.gaps], ["1 line short", [8, 9]]);
  const two = failure(classic, setup, [0, 5, 5], [1, 4, 4]);
  assert.deepEqual([two.headline, two.gaps], ["2 lines short", [99, 8, 9]]);
});

test("a gem is shown with its fullest line, which may be a box", () => {
  const board = ["aaa......", "aaa......", "aa.......", ...Array(6).fill(".........")];
  const setup = { board, pieces: ["dot"], goal: { kind: "collect", squares: [[0, 0]] } };
  const { headline, shown, gaps } = failure(boxes, setup, [0, 8, 8]);
  assert.deepEqual([headline, shown.length, gaps], ["1 gem short", 9, [20]]);
});

test("a sweep shows the squares that are left", () => {
  const { headline, blockers } = failure(
    classic,
    { board: GAPS, pieces: ["dot"], goal: { kind: "sweep" } },
    [0, 9, 9],
  );
  assert.deepEqual([headline, blockers], ["8 squares left", [0, 1, 2, 3, 4, 5, 6, 7]]);
});

test("a piece with no room is shown where the fewest squares are in its way", () => {
  const board = Array.from({ length: 10 }, (_, row) => (row % 2 ? "a.a.a.a.a." : ".a.a.a.a.a"));
  board[4] = ".a.a...a.a";
  const setup = { board, pieces: ["dot", "square2"], goal: { kind: "fit" } };
  const { headline, gaps, blockers } = failure(classic, setup, [0, 0, 0]);
  assert.deepEqual([headline, gaps, blockers], ["1 piece left over", [35, 44, 45], [34]]);
});

test("every failed try in the journey lacks something that the board shows", () => {
  const kinds = new Set();
  for (const puzzle of readJourney().flatMap(({ puzzles }) => puzzles)) {
    const [edition, made] = [editionOf(puzzle), []];
    let run = after(edition, puzzle.setup);
    while (!run.over) {
      made.push(legalPlacements(edition, run.position)[0]);
      run = after(edition, puzzle.setup, ...made);
    }
    if (run.outcome === "solved") continue;
    const { count, gaps, blockers } = shortfallOf(edition, puzzle.setup, run.position);
    assert.ok(count > 0 && gaps.length + blockers.length > 0, puzzle.id);
    kinds.add(puzzle.setup.goal.kind);
  }
  assert.equal(kinds.size, 4);
});

test("a hint says what its move does", () => {
  const said = (goal, pieces, ...plan) =>
    moveText(classic, after(classic, { board: GAPS, pieces, goal }), plan);
  const [lines, dots] = [{ kind: "lines", lines: 2 }, ["dot", "dot", "dot"]];
  const gems = {
    kind: "collect",
    squares: [
      [0, 0],
      [9, 0],
    ],
  };
  assert.match(said(lines, dots, [0, 9, 9], [1, 0, 8], [2, 0, 9]), /clears 1 line/);
  assert.match(said(gems, dots, [0, 9, 9], [1, 0, 8], [2, 0, 9]), /collects 1 gem/);
  assert.match(said(lines, dots, [0, 0, 8], [1, 0, 9], [2, 9, 9]), /clear later/);
  assert.match(said({ kind: "fit" }, dots, [0, 4, 4], [1, 9, 9], [2, 5, 5]), /leaves room/);
  assert.match(said({ kind: "fit" }, ["dot"], [0, 4, 4]), /solves the puzzle/);
});
