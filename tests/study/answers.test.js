import assert from "node:assert/strict";
import { test } from "node:test";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { endingAt, place, startingPosition } from "../../frontend/engine/rules/position.js";
import { applyCommand, startRun } from "../../frontend/engine/rules/run.js";
import { Asker } from "../../frontend/engine/study/ask.js";
import { gradeOf } from "../../frontend/engine/study/grade.js";
import { plansFor } from "../../frontend/engine/study/plans.js";
import { isPositionFrom } from "../../frontend/engine/study/recognise.js";
import {
  atPosition,
  emptyStudy,
  inEdition,
  painted,
  setupOf,
  withoutHues,
} from "../../frontend/engine/study/study.js";
import { canPlaceAll, crowdedPositions, follow, legalPlacements, piecesLeft } from "../coach/naive.js";
import { hostsPlanner, PLANNERS, SAMPLED_PLANNERS } from "../coach/planners.js";
import { greedyMove, positionsMet } from "../coach/players.js";
import { byWidth } from "../support/width.js";

const { edition: classic } = PLANNERS.classic;
const blank = emptyStudy(classic, "r");

for (const planner of [...SAMPLED_PLANNERS, hostsPlanner(6)])
  test(`in ${planner.edition.id}, the coach's plan comes first, and each plan is legal and leaves its own board`, () => {
    const { edition } = planner;
    const count = byWidth(4, 40);
    for (const position of [...positionsMet(planner, "greedy", count), ...crowdedPositions(edition, count)]) {
      const plans = plansFor(planner, position);
      assert.deepEqual(plans[0].placements, planner.plan(position).placements);
      assert.equal(plans[0].isWhole, canPlaceAll(edition, position));
      assert.equal(new Set(plans.map(({ end }) => withoutHues(end.board))).size, plans.length);
      for (const { placements, end, danger } of plans.filter(({ isWhole }) => isWhole)) {
        const reached = follow(edition, position, placements);
        assert.equal(placements.length, piecesLeft(position));
        assert.deepEqual(
          [end.board, end.score, danger],
          [reached.board, reached.score, planner.danger(reached)],
        );
      }
      if (plans[0].isWhole && piecesLeft(position) === 1) {
        const boards = legalPlacements(edition, position).map(
          (each) => follow(edition, position, [each]).board,
        );
        assert.equal(plans.length, Math.min(3, new Set(boards.map(withoutHues)).size));
      }
    }
  });

test("with room to spare, any two plans put at least two pieces well apart", () => {
  const plans = plansFor(PLANNERS.classic, {
    ...startingPosition(classic, 1),
    hand: ["square3", "bar4-h", "dot"],
  });
  assert.equal(plans.length, 3);
  for (const [rank, { placements }] of plans.entries())
    for (const other of plans.slice(0, rank)) {
      const isNear = ([slot, row, col]) =>
        other.placements.some(
          (each) => each[0] === slot && Math.abs(each[1] - row) + Math.abs(each[2] - col) < 2,
        );
      assert.ok(placements.filter(isNear).length <= 1);
    }
});

test("the solver proves, grades, refutes or gives up", () => {
  const nearlyFull = painted(blank, [0, 1, 2, 3, 4, 5, 6, 7, 8], "filled");
  const grade = (study, budget) => gradeOf(classic, setupOf(study), budget);
  assert.deepEqual(grade({ ...nearlyFull, goal: "lines", pieces: ["dot"] }), {
    verdict: "solvable",
    placements: [[0, 0, 9]],
    chance: 1 / 91,
    level: "easy",
  });
  assert.equal(grade({ ...nearlyFull, goal: "lines", lines: 2, pieces: ["dot"] }).verdict, "unsolvable");
  const long = { ...blank, goal: "lines", lines: 3, pieces: Array(6).fill("bar5-h") };
  assert.equal(grade(long, 10).verdict, "unknown");
  const { placements, chance, level } = grade(long);
  const setup = setupOf(long);
  const end = placements.reduce(
    (position, each) => place(classic, 0, position, each, setup).position,
    startingPosition(classic, 0, setup),
  );
  assert.equal(endingAt(classic, setup, end).outcome, "solved");
  assert.ok(chance > 0 && chance < 0.001 && level !== "easy");
});

test("a game's position is known when mirrored, nearly right, a move on or in another edition", () => {
  let run = startRun(classic, "standard", 5);
  const opening = atPosition(blank, run.position);
  assert.ok(isPositionFrom({ ...opening, pieces: opening.pieces.toReversed() }, classic, run));
  assert.ok(!isPositionFrom({ ...opening, pieces: opening.pieces.slice(0, 1) }, classic, run));
  for (let made = 0; made < 6; made++)
    run = applyCommand(classic, run, "place", greedyMove(classic, run.position)).run;
  const study = atPosition(blank, run.position);
  const next = follow(classic, run.position, legalPlacements(classic, run.position).slice(-1));
  for (const seen of [
    study,
    { ...study, board: [...study.board].reverse().join("") },
    { ...study, board: study.board.replace(/.{10}/g, (row) => [...row].reverse().join("")) },
    painted(study, [98, 99], "filled"),
    atPosition(blank, next),
    inEdition(study, PLANNERS.streak.edition, "s"),
  ])
    assert.ok(isPositionFrom(seen, classic, run));
  assert.ok(!isPositionFrom(painted(study, [55, 57, 66, 75, 77], "filled"), classic, run));
  assert.ok(
    !isPositionFrom(inEdition(study, buildEdition({ ...classic.rules, size: 12 }), "g"), classic, run),
  );
});

/** An asker whose searches end only when a test says so. */
function slowAsker(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [searches, answers, ended] = [[], [], []];
  const asker = new Asker(() => ({
    worker: { terminate: () => ended.push(true) },
    ask: ({ rules }) => (rules ? Promise.resolve() : new Promise((resolve) => searches.push(resolve))),
  }));
  const ask = (name) => asker.ask(blank, (answer) => answers.push([name, answer]));
  const wait = async (ms = 0) => {
    context.mock.timers.tick(ms);
    await new Promise(setImmediate);
  };
  return { ask, wait, searches, answers, ended };
}

test("an answer that comes after a newer question is dropped", async (context) => {
  const { ask, wait, searches, answers, ended } = slowAsker(context);
  ask("old");
  await wait();
  ask("skipped");
  ask("new");
  searches[0]("stale");
  await wait();
  await wait(1000);
  searches[1]("fresh");
  await wait();
  assert.deepEqual([answers, ended], [[["new", "fresh"]], []]);
});

test("a long search gives way to a newer question, and one that never ends is stopped", async (context) => {
  const { ask, wait, searches, answers, ended } = slowAsker(context);
  ask("old");
  await wait();
  ask("new");
  await wait(300);
  assert.deepEqual([searches.length, ended.length, answers], [2, 1, []]);
  await wait(15_000);
  assert.deepEqual([answers, ended.length], [[["new", { trouble: "too-big" }]], 2]);
});
