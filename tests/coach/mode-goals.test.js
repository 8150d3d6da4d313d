import assert from "node:assert/strict";
import { test } from "node:test";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { reasonFor } from "../../frontend/engine/coach/reasons.js";
import { judgeHand } from "../../frontend/engine/coach/verdicts.js";
import { place } from "../../frontend/engine/rules/position.js";
import { byWidth } from "../support/width.js";
import { CLAIMS, situationOf } from "./claims.js";
import { canPlaceAll, legalPlacements, piecesLeft } from "./naive.js";
import { SEEDED } from "./planners.js";
import { handsOf, playRun, positionsMet } from "./players.js";

const SEEDS = Number(process.env.MODE_SEEDS ?? byWidth(3, 8));
const MEASURES = { zen: "calm", hunt: "streak" };

const SAMPLES = [
  ["classic", "zen"],
  ["streak", "zen"],
  ["streak", "hunt"],
].map(([id, mode]) => {
  const { edition, weights } = SEEDED.find((each) => each.edition.id === id);
  const planner = new Planner(edition, weights, mode);
  const runs = Array.from({ length: SEEDS }, (_, seed) => playRun(planner, "coach", seed, 39));
  // Careless play fills the board, so a calm run is more often about to end.
  const positions = [
    ...runs.flatMap((run) => run.slice(0, -1)),
    ...positionsMet(planner, "random", 30 * SEEDS),
  ];
  const hints = positions.map((position) => {
    const plan = planner.plan(position);
    return { position, plan, situation: situationOf(edition, position, plan) };
  });
  return { name: `${id}, ${mode}`, measure: MEASURES[mode], edition, planner, runs, hints };
});

/** Whether some moves keep the measure rising so many times, and leave a way to place the rest of the hand. */
function canKeep(edition, measure, position, moves) {
  const isLast = piecesLeft(position) === 1;
  return [...legalPlacements(edition, position)].some((move) => {
    const after = place(edition, 0, position, move).position;
    if (after[measure] === 0) return false;
    return moves > 1 ? canKeep(edition, measure, after, moves - 1) : isLast || canPlaceAll(edition, after);
  });
}

for (const { name, measure, edition, planner, runs, hints } of SAMPLES) {
  test(`${name}: a plan ends the run of moves no sooner than every way to place the hand does`, () => {
    const live = hints.filter(({ position }) => position[measure] > 0);
    // Trying every way to keep all three would take the naive search too long.
    for (const kept of [0, 1]) {
      const ended = live.filter(
        ({ situation }) => situation.plan.findIndex((step) => !step.position[measure]) === kept,
      );
      assert.ok(ended.length > 2);
      for (const { position } of ended)
        assert.ok(!canKeep(edition, measure, position, kept + 1), position.board);
    }
  });

  test(`${name}: the reasons are true, and speak of the mode's goal`, () => {
    const kinds = new Set();
    for (const { position, plan, situation } of hints) {
      const reason = reasonFor(planner, position, plan);
      kinds.add(reason.kind);
      const checks = {
        "calm-ends": () => !canKeep(edition, "calm", position, 1),
        "combo-ends": () => position.streak > 0 && !canKeep(edition, "streak", position, 1),
        "calm-kept": () =>
          situation.after.calm > 0 &&
          legalPlacements(edition, position)
            .map((move) => place(edition, 0, position, move))
            .every(
              (step) => step.piece !== situation.move.piece || step.cleared.length || !step.position.calm,
            ),
      };
      assert.ok((checks[reason.kind] ?? CLAIMS[reason.kind])(situation, reason), JSON.stringify(reason));
    }
    const own = measure === "calm" ? ["calm-ends", "calm-kept"] : ["combo-ends", "combo-grows"];
    assert.deepEqual(
      own.filter((kind) => kinds.has(kind)),
      own,
    );
    assert.equal(
      [...kinds].some((kind) => kind.startsWith("combo")),
      measure === "streak",
    );
  });

  test(`${name}: the review finds no fault with moves that were hints`, () => {
    for (const hand of runs.flatMap(handsOf).filter((positions) => positions.length > 3)) {
      const { mark, rating } = judgeHand(planner, hand);
      assert.deepEqual([mark, rating], [null, 1]);
    }
  });
}
