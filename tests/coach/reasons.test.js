import assert from "node:assert/strict";
import { test } from "node:test";
import { reasonFor } from "../../frontend/engine/coach/reasons.js";
import { startingPosition } from "../../frontend/engine/rules/position.js";
import { markText, reasonText } from "../../frontend/lib/text/reason-words.js";
import { byWidth } from "../support/width.js";
import { CLAIMS, familyOf, situationOf } from "./claims.js";
import { hostsPlanner, PLANNERS } from "./planners.js";
import { PLAYERS, positionsMet } from "./players.js";

const POSITIONS = Number(process.env.HINT_POSITIONS ?? byWidth(180, 300));

const SEEDED = byWidth([PLANNERS.streak, PLANNERS.burst, PLANNERS.boxes], Object.values(PLANNERS));

const SAMPLES = [...SEEDED, hostsPlanner(6)].flatMap((planner) =>
  Object.keys(PLAYERS).map((player) => ({
    name: `${planner.edition.id}, ${player} play`,
    isSeeded: planner.edition.id in PLANNERS,
    edition: planner.edition,
    hints: positionsMet(planner, player, POSITIONS).map((position) => {
      const plan = planner.plan(position);
      return { position, plan, reason: reasonFor(planner, position, plan) };
    }),
  })),
);

// The coach seldom makes a move that does nothing, so these are made for it: a small piece adrift on an empty board.
SAMPLES.push({
  edition: PLANNERS.burst.edition,
  hints: [2, 3, 4].map((row) => {
    const planner = PLANNERS.burst;
    const hand = [planner.idOf(planner.dealtAt(0).at(-1)), null, null];
    const [position, plan] = [
      { ...startingPosition(planner.edition, 0), hand },
      { placements: [[0, row, 3]], isWhole: true },
    ];
    return { position, plan, reason: reasonFor(planner, position, plan) };
  }),
});

for (const [kind, check] of Object.entries(CLAIMS)) {
  test(`the reason "${kind}" is true by the rules wherever it is given`, () => {
    let checked = 0;
    for (const { edition, hints } of SAMPLES) {
      for (const { position, plan, reason } of hints.filter((hint) => hint.reason.kind === kind)) {
        assert.ok(check(situationOf(edition, position, plan), reason), JSON.stringify({ position, reason }));
        checked++;
      }
    }
    assert.ok(checked >= 3, `it was given only ${checked} times`);
  });
}

test("every reason that is given has a check", () => {
  for (const { hints } of SAMPLES)
    for (const { reason } of hints) assert.ok(reason.kind in CLAIMS, reason.kind);
});

test("no reason covers more than 40% of any player's hints, at every move or at each new hand", () => {
  for (const { name, hints } of SAMPLES.filter(({ isSeeded }) => isSeeded)) {
    for (const asked of [hints, hints.filter(({ position }) => position.hand.every(Boolean))]) {
      const families = asked.map(({ reason }) => familyOf(reason.kind));
      for (const family of new Set(families)) {
        const share = families.filter((other) => other === family).length / asked.length;
        assert.ok(share <= 0.4, `${name}: ${family} covers ${share}`);
      }
    }
  }
});

test("the reason that says only that the pieces fit is rare", () => {
  for (const { name, hints } of SAMPLES.filter(({ isSeeded }) => isSeeded)) {
    const share = hints.filter(({ reason }) => reason.kind === "fits").length / hints.length;
    assert.ok(share <= 0.05, `${name}: ${share}`);
  }
});

test("a hint marks squares exactly when its sentence points at them, and never beside a clear", () => {
  for (const { edition, hints } of SAMPLES) {
    for (const { position, plan, reason } of hints) {
      const text = reasonText(edition, reason);
      assert.equal(text.includes("the marked"), reason.marked?.length > 0, text);
      assert.equal(markText(edition, reason) !== "", reason.marked?.length > 0, text);
      assert.ok(text.length <= 90 && !/undefined|NaN|%\(/.test(text), text);
      if (reason.marked) assert.deepEqual(situationOf(edition, position, plan).move.cleared, []);
    }
  }
});
