/**
 * How often the coach dies, what it scores and how long it thinks, on an edition's hardest deal:
 * node tests/benchmarks/coach.js EDITION [--deaths 100] [--hands N] [--seed N] [--no-tables] [--tally FILE]
 * With a tally, the totals are saved as it goes, and the same command carries on from them.
 */

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { drawHand } from "../../frontend/engine/rules/deal.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { poissonInterval } from "./coach-interval.js";

const REPORT_EVERY = 50_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    deaths: { type: "string", default: "100" },
    hands: { type: "string", default: "Infinity" },
    // The first of the seeds to play. Training deals from seeds 1 and 2 only.
    seed: { type: "string", default: "1000000" },
    "no-tables": { type: "boolean" },
    tally: { type: "string" },
  },
});
const { edition, weights } = readEdition(positionals[0] ?? "classic");
const planner = new Planner(edition, values["no-tables"] ? null : weights);
const hardest = edition.rules.tiers.at(-1);

const startOf = (seed) => ({
  seed,
  position: { ...startingPosition(edition, seed), score: hardest, hand: drawHand(edition, seed, 0, hardest) },
});

/** `times` counts the hands that took each number of hundredths of a millisecond. */
const tally =
  values.tally && existsSync(values.tally)
    ? JSON.parse(readFileSync(values.tally, "utf8"))
    : { hands: 0, deaths: 0, points: 0, times: {}, ...startOf(Number(values.seed)) };

function timeAt(share) {
  let left = tally.hands * share;
  for (const [time, count] of Object.entries(tally.times)) {
    left -= count;
    if (left <= 0) return (time / 100).toFixed(2);
  }
}

function report() {
  const { hands, deaths, points } = tally;
  const [rate, low, high] = [deaths, ...poissonInterval(deaths)].map((count) =>
    ((1000 * count) / hands).toFixed(4),
  );
  console.log(
    `${edition.id}: ${deaths} deaths in ${hands} hands, ${rate} per 1,000 (95% interval ${low} to ${high}); ` +
      `${(points / hands).toFixed(1)} points a hand; median ${timeAt(0.5)} ms, p99 ${timeAt(0.99)} ms`,
  );
  if (values.tally) writeFileSync(values.tally, JSON.stringify(tally));
}

const isDone = () => tally.deaths >= Number(values.deaths) || tally.hands >= Number(values.hands);

while (!isDone()) {
  const started = performance.now();
  const { placements, isWhole } = planner.plan(tally.position);
  const time = Math.round(100 * (performance.now() - started));
  tally.times[time] = (tally.times[time] ?? 0) + 1;
  tally.hands++;
  if (isWhole) {
    // The real rules carry the plan out, so an illegal one stops the benchmark.
    for (const placement of placements) {
      const outcome = place(edition, tally.seed, tally.position, placement);
      tally.points += outcome.points;
      tally.position = outcome.position;
    }
  } else Object.assign(tally, { deaths: tally.deaths + 1 }, startOf(tally.seed + 1));
  if (tally.hands % REPORT_EVERY === 0 && !isDone()) report();
}
report();
