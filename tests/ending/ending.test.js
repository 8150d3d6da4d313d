import assert from "node:assert/strict";
import { test } from "node:test";
import { lastChance } from "../../frontend/engine/coach/last-chance.js";
import { RunHistory } from "../../frontend/engine/coach/run-history.js";
import { roll } from "../../frontend/engine/rules/deal.js";
import { place } from "../../frontend/engine/rules/position.js";
import { applyCommand, startRun } from "../../frontend/engine/rules/run.js";
import { highlightsOf } from "../../frontend/play/ending/highlights.js";
import { coachLine, judgeLostHand } from "../../frontend/play/ending/lost-hand.js";
import { nextStar } from "../../frontend/play/ending/next-star.js";
import { lastHand, summarise } from "../../frontend/play/ending/run-summary.js";
import { canPlaceAll, legalPlacements } from "../coach/naive.js";
import { hostsPlanner } from "../coach/planners.js";
import { EDITIONS } from "../support/editions.js";

// On a small board, games are short and every claim can be checked by brute force.
const { edition } = hostsPlanner(6);

/** A game played at random to an ending, with some undos, redos and restarts. */
function wander(seed) {
  let run = startRun(edition, "hunt", seed);
  const log = [];
  let peak = 0;
  for (let turn = 0; !run.over; turn++) {
    const legal = legalPlacements(edition, run.position);
    const [slot, row, col] = legal[roll(seed, 1000 + turn) % legal.length];
    const op =
      ["undo", "undo", "redo", "hint", turn < 5 && "restart"][roll(seed, 5000 + turn) % 16] || "place";
    const applied = applyCommand(edition, run, op, [slot, row, col]);
    if (!applied.run) continue;
    run = applied.run;
    peak = Math.max(peak, run.position.streak);
    log.push({ seq: log.length + 1, op, slot, row, col });
  }
  return { run, log, peak };
}

const GAMES = Array.from({ length: 150 }, (_, seed) => wander(seed));

test("highlights are those of the moves that stand, and peaks count undone moves too", () => {
  for (const { run, log, peak } of GAMES) {
    const { positions, placements } = new RunHistory(edition, run.seed, log);
    const moves = placements.map((placement, index) => place(edition, run.seed, positions[index], placement));
    const most = (of) => Math.max(...moves.map(of));
    const { highlights, peaks } = summarise(edition, run, log);
    assert.deepEqual(highlights, {
      measure: most(({ position }) => position.streak),
      mostPoints: most(({ points }) => points),
      mostLines: most(({ cleared }) => cleared.length),
      longestCombo: most(({ position }) => position.streak),
      emptiedBoards: moves.filter(({ position }) => /^\.+$/.test(position.board)).length,
    });
    assert.equal(peaks.at(-1)?.measure ?? 0, peak);
  }
});

test("the coach names the last moment at which the whole hand could be placed", () => {
  const answers = new Set();
  for (const { run, log } of GAMES) {
    const history = new RunHistory(edition, run.seed, log);
    const hand = history.positionsOf(history.handCount - 1);
    assert.deepEqual(lastHand(edition, run), hand);
    assert.deepEqual(summarise(edition, run, log).hand, hand);
    const movesAgo = lastChance(edition, hand);
    const saved = hand.findLastIndex((position) => canPlaceAll(edition, position));
    assert.equal(movesAgo, saved < 0 ? 0 : hand.length - 1 - saved);
    answers.add(movesAgo);
  }
  assert.deepEqual([...answers].sort(), [0, 1, 2]);
});

test("every ending in Burst has a way out, whichever move lost it and with or without the coach", async () => {
  const { burst } = EDITIONS;
  const seen = new Set();
  for (let seed = 0; seed < 150; seed++) {
    let run = startRun(burst, "standard", seed);
    for (let turn = 0; !run.over; turn++) {
      const legal = legalPlacements(burst, run.position);
      run = applyCommand(burst, run, "place", legal[roll(seed, 1000 + turn) % legal.length]).run;
    }
    const hand = lastHand(burst, run);
    const lost = await judgeLostHand(burst.rules, hand, Promise.resolve(lastChance(burst, hand)));
    assert.equal(coachLine(burst.rules, lost), "There’s always a way out.");
    assert.ok(canPlaceAll(burst, hand[0]));
    assert.deepEqual(await judgeLostHand(burst.rules, hand, Promise.reject()), { hadWayOut: true });
    seen.add(`${lost.movesAgo} of ${hand.length - 1}`);
  }
  assert.deepEqual([...seen].sort(), ["1 of 1", "1 of 2", "2 of 2"]);
});

test("with a plain deal and no coach, nothing is said of the hand", async () => {
  assert.equal(await judgeLostHand(edition.rules, [{}, {}], Promise.reject()), undefined);
});

test("a fair deal with no single square promises no way out", async () => {
  const { burst } = EDITIONS;
  const rules = { ...burst.rules, pieces: burst.rules.pieces.filter(({ shape }) => `${shape}` !== "#") };
  assert.equal(await judgeLostHand(rules, [{}, {}], Promise.reject()), undefined);
  assert.equal(coachLine(rules, { hadWayOut: true }), "All three could have fitted.");
});

test("the rarest highlights are shown, and Zen shows no points", () => {
  const position = { lines: 1, placements: 1200 };
  const rich = { mostPoints: 64, mostLines: 3, longestCombo: 2, emptiedBoards: 1 };
  const shown = (mode, highlights) =>
    highlightsOf({ mode, position }, highlights).map((pair) => pair.join(" "));
  assert.deepEqual(shown("standard"), ["Line 1", "Moves 1,200"]);
  assert.deepEqual(shown("standard", rich), ["Line 1", "All clear ×1", "Best move +64", "Lines at once 3"]);
  assert.deepEqual(shown("zen", rich), ["Line 1", "All clear ×1", "Lines at once 3", "Best combo 2"]);
});

test("the next star is the one that the game came nearest", () => {
  const next = (stars, score, lines, clean = [], mode = "standard") => {
    const found = nextStar(edition, { stars: stars.split(" "), clean }, { mode, position: { score, lines } });
    return found && `${found.star}: ${found.advice}`;
  };
  const early = "first-line double cross ten-lines score-300";
  assert.equal(next("", 60, 0), "first-line: Fill a row or a column.");
  assert.equal(next("first-line", 200, 9), "ten-lines: You were 1 line away.");
  assert.equal(next("first-line", 280, 9), "score-300: You were 20 points away.");
  assert.equal(next("first-line", 90, 2), "double: Clear two lines with one piece.");
  assert.equal(
    next(early, 310, 12, [1, 2]),
    "three-runs: You need 1 more game of 100 points, with no undo or hints.",
  );
  assert.doesNotMatch(next(early, 590, 12, [], "zen"), /10|point/);
  assert.equal(next(`${early} score-600 three-runs`, 90, 2), undefined);
});

test("the next star asks for the edition's own scores", () => {
  const { burst } = EDITIONS;
  const [clean, lower] = burst.rules.star_scores;
  const stars = ["first-line", "double", "cross", "ten-lines"];
  const advice = (record) =>
    nextStar(burst, record, { mode: "standard", position: { score: lower - 20, lines: 30 } }).advice;
  assert.equal(advice({ stars, clean: [] }), "You were 20 points away.");
  const left = advice({ stars: [...stars, "score-300", "score-600"], clean: [] });
  assert.ok(left.includes(`games of ${clean.toLocaleString("en")} points`), left);
});

test("only a game with combos tells its best one", () => {
  const run = { mode: "standard", position: { lines: 4, placements: 20 } };
  const labels = (hasCombos) => highlightsOf(run, { longestCombo: 3 }, hasCombos).map(([label]) => label);
  assert.deepEqual(labels(true), ["Lines", "Best combo", "Moves"]);
  assert.deepEqual(labels(false), ["Lines", "Moves"]);
});
