import assert from "node:assert/strict";
import { test } from "node:test";
import { lastChance } from "../../frontend/engine/coach/last-chance.js";
import { RunHistory } from "../../frontend/engine/coach/run-history.js";
import { stageReason } from "../../frontend/engine/coach/stage/reasons.js";
import { copyOf, heldIn, landOn, stateOf } from "../../frontend/engine/coach/stage/state.js";
import { judgeStageHand } from "../../frontend/engine/coach/stage/verdicts.js";
import { spotsFor } from "../../frontend/engine/rules/board.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { explain } from "../../frontend/features/review/explanations.js";
import { reasonText } from "../../frontend/lib/text/reason-words.js";
import { COACH_WINS, FEWEST_MOVES, MOST_MOVES, winsWanted } from "../../scripts/adventure/curve.js";
import { GAMES, movesOf, playStage, readStages, tally, winRate } from "../../scripts/adventure/games.js";
import { byWidth } from "../support/width.js";

const STAGES = readStages();

const RUNS = STAGES.filter(({ place }) => byWidth([0, 4, 7].includes(place), true)).flatMap((stage) =>
  [1, 2].map((seed) => {
    const { edition, planner } = GAMES[stage.game];
    const { steps } = playStage(stage, "casual", seed);
    const log = steps.map(({ placement: [slot, row, col] }, seq) => ({ seq, op: "place", slot, row, col }));
    const history = new RunHistory(edition, seed, log, stage.setup);
    return { edition, planner, setup: stage.setup, goal: stage.setup.goal.gems, history };
  }),
);

const follow = ({ edition, setup }, position, placements) =>
  placements.map((placement) => {
    const step = place(edition, 0, position, placement, setup);
    position = step.position;
    return step;
  });

/** By the rules alone. */
function canFinish(run, position) {
  return position.hand.some((id, slot) =>
    [...(id ? spotsFor(run.edition, position.board, run.edition.pieces[id]) : [])].some(({ row, col }) => {
      const [step] = follow(run, position, [[slot, row, col]]);
      return (
        step.dealt.length > 0 || step.position.things.collected >= run.goal || canFinish(run, step.position)
      );
    }),
  );
}

test("the coach's bits agree with the rules about every thing", () => {
  const seen = new Set();
  for (const run of RUNS) {
    const { edition, planner, goal, history } = run;
    for (const [index, [slot, row, col]] of history.placements.entries()) {
      const before = history.positions[index];
      const [{ position, cleared, effects }] = follow(run, before, [[slot, row, col]]);
      const state = stateOf(edition.size, before, goal);
      const [after, held] = [
        copyOf(state),
        heldIn(planner.plain.shapeOf, before).find((each) => each.slot === slot),
      ];
      assert.equal(landOn(state, held, row, col, after), cleared.length);
      assert.deepEqual(after, stateOf(edition.size, position, goal));
      for (const [effect, squares] of Object.entries(effects)) if (squares.length > 0) seen.add(effect);
    }
  }
  for (const effect of ["landed", "fired", "held", "cracked", "gems", "keys", "unlocked"])
    assert.ok(seen.has(effect), effect);
});

test("the coach sees that a chain of fireworks reaches a gem, upward and through ice", () => {
  const { edition, planner } = GAMES.burst;
  const rest = Array(3).fill("........");
  const setup = {
    board: ["....aa..", "...a....", "..a.....", ".a......", "aaaaaaa.", ...rest],
    things: ["....GJ..", "...F....", "..F.....", ".F......", "F.......", ...rest],
    goal: { kind: "gems", gems: 1 },
  };
  const position = { ...startingPosition(edition, 1, setup), hand: ["dot", "square2", "bar4-v"] };
  const plan = planner.plan(position, 1);
  assert.equal(plan.placements.length, 1);
  assert.equal(stageReason(edition, position, 1, plan).kind, "wins");
});

const lost = (start, step, kind) => start.things[kind].length - step.position.things[kind].length;
const gained = (start, step) => step.position.things.collected - start.things.collected;
const buildsUp = ({ start, move }, { marked }) =>
  marked.some((square) => start.board[square] === "." && move.position.board[square] !== ".");
const CLAIMS = {
  wins: ({ goal, move }) => move.position.things.collected >= goal,
  "wins-soon": ({ goal, last }) => last.position.things.collected >= goal,
  unlocks: ({ start, move }) => start.things.locks.length > 0 && move.position.things.locks.length === 0,
  gems: ({ start, move }, { count }) => gained(start, move) === count,
  key: ({ start, move }) => lost(start, move, "keys") > 0,
  fires: ({ start, move }) => lost(start, move, "fireworks") > 0,
  cracks: ({ start, move }) => lost(start, move, "ice") > 0,
  "makes-room": ({ edition, start }, { piece }) =>
    spotsFor(edition, start.board, edition.pieces[piece]).next().done,
  clears: ({ move }, { region }) => move.cleared.some(({ kind }) => kind === region),
  "gem-next": ({ start, last }) => gained(start, last) > 0,
  "key-next": ({ start, last }) => lost(start, last, "keys") > 0,
  "firework-next": ({ start, last }) => lost(start, last, "fireworks") > 0,
  "ice-next": ({ start, last }) => lost(start, last, "ice") > 0,
  "toward-key": (hint, reason) =>
    buildsUp(hint, reason) && hint.start.things.keys.some((key) => reason.marked.includes(key)),
  "toward-gem": (hint, reason) =>
    buildsUp(hint, reason) && hint.move.position.targets.some((gem) => reason.marked.includes(gem)),
  "sets-up": (hint, reason) => buildsUp(hint, reason) && hint.last.position.lines > hint.start.lines,
  "lands-gem": ({ start, move }) => move.position.targets.length > start.targets.length,
  fits: ({ last }) => last.dealt.length > 0,
};

test("a hint finishes the hand if anything does, holds while it is followed, and has a true reason", () => {
  const given = new Set();
  for (const run of RUNS) {
    const { edition, planner, goal, history } = run;
    for (const start of history.positions.slice(0, -1).filter((_, index) => index % 4 === 0)) {
      const plan = planner.plan(start, goal);
      const reason = stageReason(edition, start, goal, plan);
      assert.ok(reasonText(edition, reason));
      given.add(reason.kind);
      assert.equal(reason.kind === "no-way", !plan.isWhole);
      if (!plan.isWhole) {
        assert.ok(!canFinish(run, start));
        continue;
      }
      const steps = follow(run, start, plan.placements);
      const hint = { edition, goal, start, move: steps[0], last: steps.at(-1) };
      assert.ok(CLAIMS[reason.kind](hint, reason), JSON.stringify({ start, reason }));
      if (steps.length > 1)
        assert.deepEqual(planner.plan(steps[0].position, goal).placements, plan.placements.slice(1));
    }
  }
  for (const kind of ["gems", "cracks", "gem-next", "toward-gem"]) assert.ok(given.has(kind), kind);
});

test("a review marks what is true of the goal, and has words for it", () => {
  const given = new Set();
  for (const run of RUNS.filter((_, index) => byWidth(index % 2, true))) {
    const { edition, planner, goal, history } = run;
    for (let hand = 0; hand < history.handCount; hand++) {
      const positions = history.positionsOf(hand);
      const verdict = judgeStageHand(planner, positions, goal);
      history.verdicts[hand] = verdict;
      if (!verdict.mark) continue;
      const { kind, step, better, lesson } = verdict.mark;
      const coachs = follow(run, positions[step], better).at(-1)?.position;
      given.add(lesson?.kind ?? kind);
      if (kind === "bad-luck") assert.ok(!canFinish(run, positions[0]));
      if (kind === "blunder") {
        assert.ok(canFinish(run, positions[step]) && !canFinish(run, positions[step + 1]));
        assert.equal(lastChance(edition, positions, goal), positions.length - 1 - step);
      }
      if (lesson?.kind === "wins")
        assert.ok(coachs.things.collected >= goal && better.length === lesson.coachs);
      if (lesson?.kind === "gems")
        assert.equal(
          coachs.things.collected - positions.at(-1).things.collected,
          lesson.coachs - lesson.yours,
        );
    }
    assert.equal(
      ["blunder", "bad-luck"].includes(history.verdicts.at(-1).mark?.kind),
      history.outcome === "failed",
    );
    for (const mark of history.marks)
      assert.match(explain(edition, history, mark.index, mark), /^(?!.*undefined).+\.$/);
  }
  for (const kind of ["blunder", "gems", "wins"]) assert.ok(given.has(kind), kind);
});

test("the first, a middle and the last stage are as hard as the curve says", () => {
  for (const index of [0, 24, STAGES.length - 1]) {
    const stage = STAGES[index];
    const [casual, wanted] = [tally(stage, "casual", 0, 100), winsWanted(index, STAGES.length, stage.place)];
    const spread = 3 * Math.sqrt((wanted * (1 - wanted)) / casual.games);
    assert.ok(Math.abs(winRate(casual) - wanted) <= spread, `${stage.id}: ${winRate(casual)}`);
    assert.ok(movesOf(casual) >= FEWEST_MOVES && movesOf(casual) <= MOST_MOVES, stage.id);
    assert.ok(winRate(tally(stage, "coach", 0, 10)) >= COACH_WINS, stage.id);
  }
});
