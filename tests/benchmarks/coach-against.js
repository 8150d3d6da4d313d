/**
 * This coach beside an earlier commit's, taking turns on the same deals of each edition's hardest tier:
 * node tests/benchmarks/coach-against.js COMMIT [--hands 2000]
 * The commit must have its coach in frontend/engine/.
 */

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { reasonFor } from "../../frontend/engine/coach/reasons.js";
import { drawHand } from "../../frontend/engine/rules/deal.js";
import { place, startingPosition } from "../../frontend/engine/rules/position.js";
import { SEEDED } from "../coach/planners.js";

/** Training deals from seeds 1 and 2 only. */
const FIRST_SEED = 1_000_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { hands: { type: "string", default: "2000" } },
});
const [commit, hands] = [positionals[0], Number(values.hands)];
if (!commit || !Number.isInteger(hands) || hands < 1) {
  console.error("Give a commit, and optionally --hands and a whole number above 0.");
  process.exit(2);
}

/** The commit's planner for each seeded edition, with that commit's own tables, or null if it has none. */
async function earlierPlanners() {
  const folder = mkdtempSync(join(tmpdir(), "coach-"));
  try {
    const archive = join(folder, "engine.tar");
    execFileSync("git", ["archive", "--output", archive, `${commit}:frontend/engine`], {
      cwd: new URL("../../", import.meta.url),
    });
    execFileSync("tar", ["-xf", archive, "-C", folder]);
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const earlier = await import(pathToFileURL(join(folder, "coach/planner.js")));
    const { buildEdition } = await import(pathToFileURL(join(folder, "rules/edition.js")));
    return SEEDED.map(({ edition, revision }) => {
      const tables = join(folder, `coach/tables/${revision}.bin`);
      if (!existsSync(tables)) return null;
      return new earlier.Planner(buildEdition(edition.rules), new Int8Array(readFileSync(tables)));
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One coach's runs, a hand at a time. A death starts the next seed. */
class Side {
  seed = FIRST_SEED;
  deaths = 0;
  points = 0;
  times = [];

  constructor(edition, planner) {
    this.edition = edition;
    this.planner = planner;
    this.#deal();
  }

  #deal() {
    const { edition } = this;
    const score = edition.rules.tiers.at(-1);
    const hand = drawHand(edition, this.seed, 0, score);
    this.position = { ...startingPosition(edition, this.seed), score, hand };
  }

  playHand() {
    const started = performance.now();
    const plan = this.planner.plan(this.position);
    this.times.push(performance.now() - started);
    if (plan.isWhole) {
      for (const placement of plan.placements) {
        const outcome = place(this.edition, this.seed, this.position, placement);
        this.points += outcome.points;
        this.position = outcome.position;
      }
    } else {
      this.deaths++;
      this.seed++;
      this.#deal();
    }
    return plan;
  }
}

function spread(times) {
  const sorted = Float64Array.from(times).sort();
  const [median, p99] = [0.5, 0.99].map((share) => sorted[Math.floor(sorted.length * share)].toFixed(2));
  return `median ${median} ms, p99 ${p99} ms`;
}

const total = (times) => times.reduce((sum, time) => sum + time, 0);

const planners = await earlierPlanners();
for (const [index, { edition, weights }] of SEEDED.entries()) {
  if (!planners[index]) {
    console.log(`${edition.id}: ${commit} has no tables for today's revision.`);
    continue;
  }
  const [before, now] = [
    new Side(edition, planners[index]),
    new Side(edition, new Planner(edition, weights)),
  ];
  const reasonTimes = [];
  let alike = 0;
  for (let hand = 0; hand < hands; hand++) {
    const { position } = now;
    const plans = new Map((hand % 2 ? [before, now] : [now, before]).map((side) => [side, side.playHand()]));
    if (`${plans.get(before).placements}` === `${plans.get(now).placements}`) alike++;
    const started = performance.now();
    reasonFor(now.planner, position, plans.get(now));
    reasonTimes.push(performance.now() - started);
  }
  const ratio = (total(now.times) / total(before.times)).toFixed(2);
  console.log(`${edition.id}: the same moves in ${alike} of ${hands} hands, in ${ratio} times the time`);
  for (const [name, { deaths, points, times }] of [
    [commit, before],
    ["Now", now],
  ])
    console.log(
      `  ${name}: ${deaths} deaths, ${(points / hands).toFixed(1)} points a hand; ${spread(times)}`,
    );
  console.log(`  A hint's reason adds: ${spread(reasonTimes)}`);
}
