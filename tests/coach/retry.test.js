import assert from "node:assert/strict";
import { test } from "node:test";
import { judgePuzzle } from "../../frontend/engine/coach/puzzle-verdict.js";
import { retryIndex, retrySetup } from "../../frontend/engine/coach/retry.js";
import { RunHistory } from "../../frontend/engine/coach/run-history.js";
import { boardRows } from "../../frontend/engine/rules/board.js";
import { roll } from "../../frontend/engine/rules/deal.js";
import { endingAt, place, startingPosition } from "../../frontend/engine/rules/position.js";
import { answerFor } from "../../frontend/engine/solver/solver.js";
import { judgedBy, logOf } from "./histories.js";
import { canPlaceAll, carelessRun, legalPlacements } from "./naive.js";
import { hostsPlanner, SAMPLED_PLANNERS } from "./planners.js";

const solverFor = (edition) => async (setup, position) => answerFor(edition, setup, position);

/** The puzzles on offer from the last seven positions of careless runs. */
async function retriesOf(planner, runs) {
  const { edition } = planner;
  const coach = {
    plan: async (position) => planner.plan(position),
    solve: solverFor(edition),
    fitSetup: ({ board, hand }) => ({
      board: boardRows(edition, board),
      pieces: hand.filter(Boolean),
      goal: { kind: "fit" },
    }),
  };
  const retries = [];
  for (let seed = 0; seed < runs; seed++) {
    const runHistory = judgedBy(planner, seed, carelessRun(edition, seed).placements);
    const asked = [...runHistory.positions.keys()].slice(-7);
    for (const index of new Set(asked.map((index) => retryIndex(runHistory, index)))) {
      if (index !== null)
        retries.push({ runHistory, index, setup: await retrySetup(edition, runHistory, index, coach) });
    }
  }
  return retries;
}

for (const planner of SAMPLED_PLANNERS) {
  test(`in ${planner.edition.id}, Try again always opens on a hand that can be placed, with a goal that can be met`, async () => {
    const { edition } = planner;
    const goals = new Set();
    for (const { runHistory, index, setup } of await retriesOf(planner, 12)) {
      assert.ok(canPlaceAll(edition, runHistory.positions[index]));
      assert.equal(setup.board.join(""), runHistory.positions[index].board);
      const { placements } = answerFor(edition, setup, startingPosition(edition, 0, setup));
      assert.equal(new RunHistory(edition, 0, logOf(placements), setup).outcome, "solved");
      goals.add(setup.goal.kind === "fit" ? `fit ${setup.pieces.length}` : setup.goal.kind);
    }
    // A fair deal sends no piece that lacks room, so no such piece joins a puzzle.
    const expected = edition.rules.fair_deal ? ["fit 3", "lines"] : ["fit 3", "fit 4", "fit 6", "lines"];
    for (const goal of expected) assert.ok(goals.has(goal), goal);
  });
}

const small = hostsPlanner(6);
const { edition } = small;

test("Try again waits for the last hand's verdict", () => {
  const runHistory = new RunHistory(edition, 1, logOf(carelessRun(edition, 1).placements));
  assert.equal(retryIndex(runHistory, runHistory.placements.length), null);
});

function canSolve(setup, position) {
  const outcome = endingAt(edition, setup, position).outcome;
  if (outcome) return outcome === "solved";
  return legalPlacements(edition, position).some((move) =>
    canSolve(setup, place(edition, 0, position, move, setup).position),
  );
}

test("a puzzle's mistake is the move that put its goal out of reach, and the better moves meet it", async () => {
  const outcomes = new Set();
  for (const [seed, { setup }] of (await retriesOf(small, 20)).entries()) {
    if (setup.pieces.length > 4) continue;
    const placements = [];
    let runHistory = new RunHistory(edition, 0, [], setup);
    while (!runHistory.isOver) {
      const legal = legalPlacements(edition, runHistory.positions.at(-1));
      placements.push(legal[roll(seed, placements.length) % legal.length]);
      runHistory = new RunHistory(edition, 0, logOf(placements), setup);
    }
    const accuracy = await judgePuzzle(runHistory, setup, solverFor(edition));
    const { outcome, decider, positions } = runHistory;
    outcomes.add(outcome);
    assert.equal(retryIndex(runHistory, placements.length), 0);
    if (outcome === "solved") {
      assert.deepEqual([accuracy, decider], [100, null]);
      continue;
    }
    const { index, better } = decider;
    assert.deepEqual(
      [canSolve(setup, positions[index]), canSolve(setup, positions[index + 1])],
      [true, false],
    );
    assert.equal(
      new RunHistory(edition, 0, logOf([...placements.slice(0, index), ...better]), setup).outcome,
      "solved",
    );
    assert.equal(accuracy, [0, 50, 66, 75][index]);
  }
  assert.equal(outcomes.size, 2);
});

test("a puzzle that nothing solves has no mistake, no accuracy and no Try again", async () => {
  const setup = { board: Array(6).fill("......"), pieces: ["dot"], goal: { kind: "lines", lines: 1 } };
  const runHistory = new RunHistory(edition, 0, logOf([[0, 0, 0]]), setup);
  const accuracy = await judgePuzzle(runHistory, setup, solverFor(edition));
  assert.deepEqual(
    [runHistory.reach, runHistory.marks, accuracy, retryIndex(runHistory, 1)],
    ["unsolvable", [], null, null],
  );
});
