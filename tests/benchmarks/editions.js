/** How an edition plays for each model player: node tests/benchmarks/editions.js EDITION [--games N] [--from SEED] */

import { parseArgs } from "node:util";
import { MODEL_PLAYERS, summaryOf } from "../rules/model-players.js";
import { EDITIONS } from "../support/editions.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { games: { type: "string", default: "300" }, from: { type: "string", default: "1000000" } },
});
const edition = EDITIONS[positionals[0] ?? "burst"];
if (!edition) throw new Error(`The editions are ${Object.keys(EDITIONS).join(", ")}.`);
const seeds = Array.from({ length: Number(values.games) }, (_, game) => Number(values.from) + game);

console.log(`${edition.id}, ${seeds.length} games each. Shares are percentages, and the rest are medians.`);
console.table(
  Object.fromEntries(
    Object.entries(MODEL_PLAYERS).map(([name, player]) => [name, summaryOf(edition, player, seeds)]),
  ),
);
