import assert from "node:assert/strict";
import { test } from "node:test";
import { toBits } from "../../frontend/engine/coach/bits.js";
import { landOn, toGrid, WORDS } from "../../frontend/engine/coach/grid/grid.js";
import { GridSearch } from "../../frontend/engine/coach/grid/search.js";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { fillAndClear, spotsFor } from "../../frontend/engine/rules/board.js";
import { startingPosition } from "../../frontend/engine/rules/position.js";
import { poissonInterval } from "../benchmarks/coach-interval.js";
import { canPlaceAll, crowdedPositions, follow } from "./naive.js";
import { PLANNERS } from "./planners.js";

const planner = PLANNERS.boxes;
const { edition, judge: network } = planner;
const gridOf = (board) => toGrid(toBits(9, board));
const POSITIONS = [...crowdedPositions(edition, 200)];
const BOARDS = [startingPosition(edition, 1), ...POSITIONS.filter((_, index) => index % 10 === 0)].map(
  ({ board }) => board,
);

test("a grid gives each piece the spots and clears that the rules give it", () => {
  const { spots } = network;
  const [list, after] = [new Int32Array(81), new Int32Array(WORDS)];
  for (const board of BOARDS) {
    const grid = gridOf(board);
    spots.lookAt(grid, 0);
    for (const [index, piece] of Object.values(edition.pieces).entries()) {
      const count = spots.count(index);
      spots.list(index, list);
      const found = [...list.subarray(0, count)].map((spot) => {
        landOn(grid, 0, spots.grids, spot, after);
        return [spots.all[spot].row, spots.all[spot].col, ...after];
      });
      const expected = [...spotsFor(edition, board, piece)].map(({ row, col }) => [
        row,
        col,
        ...gridOf(fillAndClear(edition, board, piece, row, col).board),
      ]);
      assert.deepEqual(found, expected);
    }
  }
});

test("even the narrowest grid search finds a way whenever there is one", () => {
  const search = new GridSearch(network);
  const effort = { firsts: 1, pairs: 1, finalists: 1, margin: 0 };
  const answers = POSITIONS.map((position) => {
    const pieces = position.hand.filter(Boolean).map((id) => planner.shapeOf.get(id).index);
    const isFound = search.run(gridOf(position.board), pieces, effort) >= 0;
    assert.equal(isFound, canPlaceAll(edition, position), position.board);
    return isFound;
  });
  assert.equal(new Set(answers).size, 2);
});

test("a turned or mirrored board gets the same estimates", () => {
  for (const board of BOARDS) {
    const images = [(row, col) => col * 9 + row, (row, col) => row * 9 + 8 - col].map((from) =>
      [...board].map((_, square) => board[from(Math.floor(square / 9), square % 9)]).join(""),
    );
    for (const image of images) {
      assert.equal(network.fullEstimate(toBits(9, image)), network.fullEstimate(toBits(9, board)));
      assert.equal(network.quickEstimate(toBits(9, image)), network.quickEstimate(toBits(9, board)));
    }
  }
});

test("the plan sees a clear that takes all three pieces", () => {
  const position = { ...startingPosition(edition, 1), hand: ["corner5-nw", "dot", "corner3-se"] };
  assert.equal(follow(edition, position, planner.plan(position).placements).board, position.board);
});

test("of two orders that leave the same board, the plan takes the one that keeps the combo", () => {
  const board = "aaaaaaaa.".padEnd(81, ".");
  const position = { ...startingPosition(edition, 1), board, streak: 2 };
  for (const hand of [
    ["square2", "dot", null],
    ["dot", "square2", null],
  ])
    assert.equal(planner.plan({ ...position, hand }).placements[0][0], hand.indexOf("dot"));
});

test("the network and the scoring tables refuse another edition's file", () => {
  for (const { edition } of [PLANNERS.boxes, PLANNERS.burst])
    assert.throws(() => new Planner(edition, new Int8Array(10)), /another edition/);
});

test("the benchmark's interval is the exact one for a Poisson count", () => {
  const rounded = (count) => poissonInterval(count).map((mean) => Number(mean.toFixed(3)));
  assert.deepEqual([0, 1, 10].map(rounded), [
    [0, 3.689],
    [0.025, 5.572],
    [4.795, 18.39],
  ]);
});
