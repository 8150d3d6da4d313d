import assert from "node:assert/strict";
import { test } from "node:test";
import { judgeHand } from "../../frontend/engine/coach/verdicts.js";
import { byWidth } from "../support/width.js";
import { LESSON_CLAIMS, situationOf } from "./claims.js";
import { judgedBy } from "./histories.js";
import { follow } from "./naive.js";
import { SAMPLED_PLANNERS } from "./planners.js";
import { greedyMove, handsOf, playRun } from "./players.js";

/** The rarest lessons are about points, and so come only from Burst. */
const seedsFor = ({ edition }) => [...Array(edition.id === "burst" ? 24 : byWidth(4, 12)).keys()];

/** A greedy player's game, judged. It stops unfinished if it is long. */
function gameOf(planner, seed) {
  const [positions, placements] = [playRun(planner, "greedy", seed, 59), []];
  for (const position of positions.slice(0, -1)) placements.push(greedyMove(planner.edition, position));
  return judgedBy(planner, seed, placements);
}

const GAMES = SAMPLED_PLANNERS.flatMap((planner) =>
  seedsFor(planner).map((seed) => ({
    planner,
    edition: planner.edition,
    runHistory: gameOf(planner, seed),
  })),
);

const LESSONS = GAMES.flatMap(({ edition, runHistory: { verdicts, positions } }) =>
  verdicts.flatMap(({ mark }, hand) => {
    if (!mark?.lesson) return [];
    const [start, ...yours] = positions.slice(3 * hand, 3 * hand + 4);
    const coachs = situationOf(edition, start, { placements: mark.better }).plan.map(
      ({ position }) => position,
    );
    return { lesson: mark.lesson, ways: { edition, start, yours, coachs } };
  }),
);

test("every lesson is true by the rules, and each kind is given", () => {
  for (const { lesson, ways } of LESSONS)
    assert.ok(LESSON_CLAIMS[lesson.kind](ways, lesson), JSON.stringify({ start: ways.start, lesson }));
  const kinds = new Set(LESSONS.map(({ lesson }) => lesson.kind));
  assert.deepEqual([...kinds].sort(), Object.keys(LESSON_CLAIMS).sort());
});

test("a game has two or three costliest hands, worst first, whether or not one ended it", () => {
  assert.ok(GAMES.some(({ runHistory }) => !runHistory.isOver));
  for (const { runHistory } of GAMES) {
    const { costliest, decider, verdicts, marks } = runHistory;
    assert.ok([2, 3].includes(costliest.length), `${costliest.length} in ${runHistory.handCount} hands`);
    const isFatal = Boolean(decider?.better.length);
    if (isFatal) assert.deepEqual(costliest[0], decider);
    const costs = verdicts
      .filter(({ mark }, hand) => mark?.better.length && !(isFatal && hand === Math.floor(decider.index / 3)))
      .map(({ mark }) => mark.cost)
      .sort((one, other) => other - one);
    const others = costliest.slice(Number(isFatal));
    assert.deepEqual(
      others.map(({ cost }) => cost),
      costs.slice(0, others.length),
    );
    assert.ok(marks.filter(({ kind }) => kind === "costly").length <= 3);
  }
});

test("in Burst, the coach's moves score more in most of the costliest hands, and none is about danger", () => {
  const gains = GAMES.filter(({ edition }) => edition.id === "burst").flatMap(({ edition, runHistory }) =>
    runHistory.costliest
      .filter(({ kind }) => kind !== "blunder")
      .map(({ kind, index, better, danger }) => {
        assert.deepEqual([kind, danger], ["costly", null]);
        return (
          follow(edition, runHistory.positions[index], better).score - runHistory.positions[index + 3].score
        );
      }),
  );
  const count = gains.filter((gain) => gain > 0).length;
  assert.ok(count > gains.length / 2, `${count} of ${gains.length}`);
});

test("the coach finds no cost in its own hands", () => {
  for (const planner of SAMPLED_PLANNERS)
    for (const hand of handsOf(playRun(planner, "coach", 1, 17)))
      assert.equal(judgeHand(planner, hand).mark, null);
});
