/**
 * How a hint's reasons are spread, and how accuracy rates three model players:
 * node tests/benchmarks/teaching.js [--hints 1500] [--runs 30]
 */

import { parseArgs } from "node:util";
import { reasonFor } from "../../frontend/engine/coach/reasons.js";
import { familyOf } from "../coach/claims.js";
import { PLANNERS } from "../coach/planners.js";
import { accuracyOf, PLAYERS, positionsMet } from "../coach/players.js";

const { values } = parseArgs({
  options: { hints: { type: "string", default: "1500" }, runs: { type: "string", default: "30" } },
});

function shares(kinds) {
  const counts = {};
  for (const kind of kinds.map(familyOf)) counts[kind] = (counts[kind] ?? 0) + 1;
  return Object.entries(counts)
    .sort((one, other) => other[1] - one[1])
    .map(([kind, count]) => `${kind} ${((100 * count) / kinds.length).toFixed(1)}%`)
    .join(", ");
}

for (const [id, planner] of Object.entries(PLANNERS)) {
  for (const player of Object.keys(PLAYERS)) {
    const positions = positionsMet(planner, player, Number(values.hints));
    const kinds = positions.map((position) => reasonFor(planner, position, planner.plan(position)).kind);
    const figures = Array.from({ length: Number(values.runs) }, (_, seed) =>
      accuracyOf(planner, player, seed, 90),
    ).sort((one, other) => one - other);
    console.log(`${id}, ${player} play`);
    console.log(
      `  Accuracy: median ${figures[figures.length >> 1]}, from ${figures[0]} to ${figures.at(-1)}`,
    );
    console.log(`  Reasons at every move: ${shares(kinds)}`);
    console.log(
      `  At a new hand: ${shares(kinds.filter((_, index) => positions[index].hand.every(Boolean)))}`,
    );
  }
}
