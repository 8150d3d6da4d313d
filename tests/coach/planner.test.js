import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { outcomeOfPlan } from "../../frontend/engine/coach/plan-outcome.js";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { TRAINED } from "../../frontend/engine/coach/trained.js";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { startingPosition } from "../../frontend/engine/rules/position.js";
import { byWidth } from "../support/width.js";
import {
  bestScore,
  bruteDanger,
  canPlaceAll,
  carelessRun,
  crowdedPositions,
  follow,
  piecesLeft,
} from "./naive.js";
import { hostsPlanner, PLANNERS, SEEDED } from "./planners.js";

const SMALL = hostsPlanner(6);

const BOXED = hostsPlanner(6, { boxes: 2, streak_grace: 1, sweep_bonus: 500 });
const FAIR = hostsPlanner(6, { boxes: 3, streak_grace: 3, fair_deal: true });

for (const planner of [
  ...["classic", "streak", "burst", "boxes"].map((id) => PLANNERS[id]),
  SMALL,
  BOXED,
  FAIR,
]) {
  const { edition } = planner;

  test(`when no order fits a ${edition.id} hand, the plan says so and scores the most`, () => {
    for (const position of crowdedPositions(
      edition,
      byWidth(8, 25),
      (position) => !canPlaceAll(edition, position),
    )) {
      const { placements, isWhole } = planner.plan(position);
      assert.equal(isWhole, false);
      assert.equal(follow(edition, position, placements).score, bestScore(edition, position));
    }
  });

  test(`a ${edition.id} plan holds while it is followed, whatever was asked in between`, () => {
    const positions = [
      ...crowdedPositions(edition, byWidth(4, 12), (position) => piecesLeft(position) === 3),
    ];
    const plans = positions.map((position) => planner.plan(position));
    for (const [index, position] of [...positions.entries()].reverse()) {
      const { placements, isWhole } = plans[index];
      for (const taken of placements.keys()) {
        const later = follow(edition, position, placements.slice(0, taken));
        assert.deepEqual(planner.plan(later), { placements: placements.slice(taken), isWhole });
      }
    }
  });
}

for (const [planner, count] of [
  [PLANNERS.classic, 4],
  [PLANNERS.streak, 1],
  [SMALL, 60],
  [BOXED, 30],
]) {
  const { edition } = planner;
  test(`danger on ${edition.id} is what trying every hand gives, at each tier`, () => {
    const isLate = (position) => !canPlaceAll(edition, position);
    const dangers = [...crowdedPositions(edition, count, isLate)].map(({ board }, index) => {
      const visible = { board, score: edition.rules.tiers[index % edition.rules.tiers.length] };
      assert.equal(planner.danger(visible), bruteDanger(edition, visible));
      return planner.danger(visible);
    });
    assert.ok(dangers.some((danger) => danger > 0 && danger < 1));
  });
}

test("a fair deal leaves no danger, unless no hand at all can be placed", () => {
  const plain = hostsPlanner(6, { boxes: 3 });
  const positions = [...crowdedPositions(FAIR.edition, 40)];
  assert.ok(positions.some((position) => plain.danger(position) > 0));
  for (const position of positions) assert.equal(FAIR.danger(position), 0);
  const pieces = [{ id: "square", shape: ["##", "##"], weights: [1, 1] }];
  const board = "a.a.a..a.a.a".repeat(3);
  assert.equal(hostsPlanner(6, { fair_deal: true, pieces }).danger({ board, score: 0 }), 1);
});

test("an empty board holds no danger", () => {
  for (const planner of Object.values(PLANNERS))
    assert.equal(planner.danger(startingPosition(planner.edition, 1)), 0);
});

test("another planner gives the same advice, and reads only the board, hand, score and streak", () => {
  const { edition, weights } = SEEDED.find(({ edition }) => edition.id === "classic");
  const another = new Planner(edition, weights);
  for (const position of crowdedPositions(edition, 15)) {
    const { board, hand, score, streak } = position;
    const recoloured = board.replace(/[^.]/g, "a");
    assert.deepEqual(
      another.plan({ board: recoloured, hand, score, streak }),
      PLANNERS.classic.plan(position),
    );
  }
});

test("where streaks multiply, the plan clears with every piece to keep one going", () => {
  const planner = PLANNERS.streak;
  const board = `${"aaaaaaaaa.".repeat(2)}${".".repeat(80)}`;
  const upright = planner.edition.rules.pieces.find(({ shape }) => `${shape}` === "#,#").id;
  const third = `${board.slice(0, 90)}aaaaaaaaa.`;
  const visible = { board: third, hand: ["dot", null, upright], score: 0, streak: 4 };
  const { score, streak } = outcomeOfPlan(planner.edition, visible, planner.plan(visible).placements);
  assert.deepEqual({ score, streak }, { score: 3 + 5 * (10 + 40), streak: 6 });
});

test("over a run, playing for the multiplier scores at least a quarter more than ignoring it", () => {
  const { edition, weights } = SEEDED.find(({ edition }) => edition.id === "streak");
  const indifferent = new Planner(buildEdition({ ...edition.rules, streak_cap: 1 }), weights);
  const [keen, plain] = [PLANNERS.streak, indifferent].map(
    (planner) => playHands(planner, edition, 120).score,
  );
  assert.ok(keen > plain * 1.25, `it scored ${keen} against ${plain}`);
});

test("in Burst the tables score more than the heuristic, which scores more than playing to survive", () => {
  const { edition } = PLANNERS.burst;
  const plain = buildEdition({ ...edition.rules, streak_cap: 1, sweep_bonus: 0, fair_deal: false });
  const [learned, guessed, surviving] = [
    PLANNERS.burst,
    new Planner(edition, null),
    new Planner(plain, null),
  ].map((planner) => playHands(planner, edition, 150).score);
  assert.ok(learned > 1.1 * guessed && guessed > 1.1 * surviving, `${[learned, guessed, surviving]}`);
});

test("in every tier of Burst, a longer combo is worth more than a shorter one, and than none", () => {
  const planner = PLANNERS.burst;
  const { edition } = planner;
  const boards = [0, 1, 2].flatMap((seed) => carelessRun(edition, seed).positions.slice(0, 6));
  for (const score of edition.rules.tiers) {
    for (const grace of [0, 1, 2]) {
      const worths = [0, 3, 6, 10, 15].map((streak) =>
        boards.reduce(
          (sum, { board }) => sum + planner.pointsToCome({ board, score, streak, grace: streak && grace }),
          0,
        ),
      );
      assert.deepEqual(
        worths,
        worths.toSorted((one, other) => one - other),
        `${score}, ${grace}`,
      );
    }
  }
});

test("in Burst's opening, the plan saves a short combo whose grace has run out", () => {
  const { edition } = PLANNERS.burst;
  const board = "ddddd.mmdmm...mmdmm.....d".padEnd(64, ".");
  const hand = ["bar4-h", "bar4-v", "square2"];
  const position = { ...startingPosition(edition, 1), board, hand, score: 160, streak: 3, grace: 0 };
  assert.ok(follow(edition, position, PLANNERS.burst.plan(position).placements).streak > 3);
});

for (const planner of [PLANNERS.burst, BOXED]) {
  const { edition } = planner;
  const { size } = edition;
  const withRows = (...rows) => rows.join("").padEnd(size ** 2, ".");
  const nearlyFull = `${"a".repeat(size - 1)}.`;

  test(`a ${edition.id} plan clears at once when the grace has run out`, () => {
    const board = withRows(nearlyFull, "a".padEnd(size, "."));
    const hand = [edition.rules.pieces.find(({ shape }) => shape.length === 3).id, "dot", null];
    const position = { ...startingPosition(edition, 1), board, hand, streak: 9, grace: 0 };
    assert.ok(follow(edition, position, planner.plan(position).placements).streak >= 10);
  });

  test(`a ${edition.id} plan empties the board for the bonus`, () => {
    const board = withRows(`${"a".repeat(size - 2)}..`);
    const position = { ...startingPosition(edition, 1), board, hand: ["dot", "dot", null] };
    const { score } = follow(edition, position, planner.plan(position).placements);
    assert.equal(score, 2 + edition.rules.line_bonus[0] + edition.rules.sweep_bonus);
  });
}

function playHands(planner, edition, hands) {
  let position = startingPosition(edition, 5);
  for (let hand = 0; hand < hands; hand++) {
    const { placements, isWhole } = planner.plan(position);
    assert.equal(isWhole, canPlaceAll(edition, position));
    position = follow(edition, position, placements, 5);
  }
  return position;
}

for (const planner of [SMALL, FAIR, hostsPlanner(16), hostsPlanner(16, { boxes: 4 })]) {
  test(`${planner.edition.id} is played without tables`, () => {
    assert.ok(playHands(planner, planner.edition, 15).lines >= 3);
  });
}

test("each seeded edition has tables for its present revision, and there are no others", () => {
  assert.deepEqual(
    TRAINED,
    Object.fromEntries(SEEDED.map(({ edition, revision }) => [edition.id, revision])),
  );
  assert.deepEqual(
    readdirSync(new URL(".", SEEDED[0].tables)).sort(),
    SEEDED.map(({ revision }) => `${revision}.bin`).sort(),
  );
});

for (const { edition, weights } of SEEDED) {
  test(`the ${edition.id} tables are under 50 KB gzipped, and fear a crowded board more than an empty one`, () => {
    assert.ok(weights, "its file is missing");
    assert.ok(gzipSync(weights).length < 50_000);
    const { judge } = PLANNERS[edition.id];
    const empty = new Int32Array(2 * edition.size);
    const chequered = empty.map((_, line) => (0x5555 << (line % 2)) & ((1 << edition.size) - 1));
    assert.ok(judge.fullEstimate(chequered) > judge.fullEstimate(empty));
  });
}

test("tables made for another edition are refused", () => {
  assert.throws(() => new Planner(PLANNERS.classic.edition, new Int8Array(10)), /another edition/);
});
