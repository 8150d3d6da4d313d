/**
 * How often the coach dies, and how long it thinks, on an edition's hardest deal:
 * node tests/benchmarks/coach.js EDITION [--deaths 100] [--hands N] [--seed N] [--no-tables]
 */

import { parseArgs } from "node:util";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { drawHand } from "../../frontend/engine/rules/deal.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { readEdition } from "../../scripts/coach/editions.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    deaths: { type: "string", default: "100" },
    hands: { type: "string", default: "Infinity" },
    // The first of the seeds to play. Training deals from seed 1 only.
    seed: { type: "string", default: "1000000" },
    "no-tables": { type: "boolean" },
  },
});
const { edition, weights } = readEdition(positionals[0] ?? "classic");
const planner = new Planner(edition, values["no-tables"] ? null : weights);
const hardest = edition.rules.tiers.at(-1);
const times = [];
let [deaths, points] = [0, 0];

function report() {
  const sorted = Float64Array.from(times).sort();
  const [median, p99] = [0.5, 0.99].map((share) => sorted[Math.floor(sorted.length * share)].toFixed(2));
  console.log(
    `${edition.id}: ${deaths} deaths in ${times.length} hands, ${((1000 * deaths) / times.length).toFixed(3)} per 1,000; ` +
      `${(points / times.length).toFixed(1)} points a hand; median ${median} ms, p99 ${p99} ms`,
  );
}

for (
  let seed = Number(values.seed);
  deaths < Number(values.deaths) && times.length < Number(values.hands);
  seed++
) {
  let position = {
    ...startingPosition(edition, seed),
    score: hardest,
    hand: drawHand(edition, seed, 0, hardest),
  };
  while (times.length < Number(values.hands)) {
    const started = performance.now();
    const { placements, isWhole } = planner.plan(position);
    times.push(performance.now() - started);
    if (times.length % 50_000 === 0) report();
    if (!isWhole) {
      deaths++;
      break;
    }
    // The real rules carry the plan out, so an illegal one stops the benchmark.
    for (const placement of placements) {
      const outcome = place(edition, seed, position, placement);
      points += outcome.points;
      position = outcome.position;
    }
  }
}
report();
