import assert from "node:assert/strict";
import { test } from "node:test";
import { RunHistory } from "../../frontend/engine/coach/run-history.js";
import { boardRows } from "../../frontend/engine/rules/board.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { meetsGoal } from "../../frontend/engine/rules/setup.js";
import { Dice } from "../../frontend/engine/solver/model-play.js";
import { answerFor } from "../../frontend/engine/solver/solver.js";
import { judgedBy, logOf } from "../coach/histories.js";
import { PLANNERS } from "../coach/planners.js";
import { byWidth } from "../support/width.js";
import { handWithHabit, playWithHabit, reportOnLog } from "./players.js";

const { classic, burst } = PLANNERS;
/** Seeds, and hands for each. */
const SAMPLE = byWidth([[1, 2], 10], [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], 12]);
const numbered = (log) => log.map((command, index) => ({ ...command, seq: index + 1 }));

test("a report's accuracy is the review's", () => {
  for (const planner of [classic, burst]) {
    const moves = playWithHabit(planner, "scatter", 2, 6);
    const { accuracy } = reportOnLog(planner, 2, logOf(moves));
    assert.ok(accuracy < 100);
    assert.equal(accuracy, judgedBy(planner, 2, moves).accuracy);
  }
});

test("a hand with a hint counts for nothing", () => {
  const log = logOf(playWithHabit(classic, "scatter", 2, 4));
  const hinted = log.flatMap((command, index) => (index % 3 === 1 ? [{ op: "hint" }, command] : command));
  assert.deepEqual(reportOnLog(classic, 2, numbered(hinted)), { accuracy: null, hands: 0, habits: {} });
});

test("a hint stays with its hand through an undo, until other moves lead to another board", () => {
  const [first, second, third] = logOf(playWithHabit(classic, "none", 2, 1));
  const hintedAfter = (...more) => [
    ...new RunHistory(classic.edition, 2, numbered([first, second, third, { op: "hint" }, ...more]))
      .hintedHands,
  ];
  const undo = { op: "undo" };
  assert.deepEqual(hintedAfter(undo, third), [1]);
  assert.deepEqual(
    hintedAfter(undo, undo, undo, { ...first, slot: (first.slot + 1) % 3, row: 0, col: 0 }),
    [],
  );
});

const setupOf = (edition, { board, hand, drill: { more, lines } }) => ({
  board: boardRows(edition, board),
  pieces: [...hand.filter(Boolean), ...more],
  goal: lines ? { kind: "lines", lines } : { kind: "fit" },
});

function verdictAfter(edition, setup, { hand }, moves) {
  let position = startingPosition(edition, 0, setup);
  for (const [slot, row, col] of moves) {
    if (meetsGoal(setup, position)) break;
    const move = [hand.slice(0, slot).filter(Boolean).length, row, col];
    position = place(edition, 0, position, move, setup).position;
  }
  return answerFor(edition, setup, position).verdict;
}

for (const [planner, habit, seeds, hands] of [
  [classic, "holes", ...SAMPLE],
  [classic, "room", ...SAMPLE],
  [classic, "lines", ...SAMPLE],
  [classic, "scatter", ...SAMPLE],
  [classic, "haste", [2], 20],
  [burst, "combo", [1, 2, 3], 12],
])
  test(`the coach's moves solve a puzzle on ${habit}, and moves with that habit do not`, (t) => {
    const { edition } = planner;
    const examples = seeds
      .map((seed) => reportOnLog(planner, seed, logOf(playWithHabit(planner, habit, seed, hands))))
      .flatMap(({ habits }) => (habits[habit]?.example.drill ? habits[habit].example : []));
    assert.ok(examples.length > 0);
    for (const example of examples) {
      const setup = setupOf(edition, example);
      assert.equal(verdictAfter(edition, setup, example, []), "solvable");
      assert.equal(verdictAfter(edition, setup, example, example.better), "solvable");
      assert.equal(verdictAfter(edition, setup, example, example.yours), "unsolvable");
    }
    if (habit === "haste" || habit === "combo") return;
    // Players that the puzzles' maker never met.
    const dice = new Dice(1);
    const [tidy, withHabit] = ["none", habit].map(
      (player) =>
        examples
          .flatMap((example) => Array(12).fill(example))
          .filter((example) => {
            const moves = handWithHabit(planner, player, example, dice);
            return moves && verdictAfter(edition, setupOf(edition, example), example, moves) === "solvable";
          }).length,
    );
    t.diagnostic(`${habit}: ${tidy} of ${12 * examples.length} without the habit, and ${withHabit} with it`);
    assert.ok(tidy > 2 * withHabit);
  });
