/**
 * How often a hint is found on a nearly empty board, and how long the search takes:
 * node tests/benchmarks/hints.js EDITION [--seeds 10]
 */

import { parseArgs } from "node:util";
import { startingPosition } from "../../frontend/engine/rules/position.js";
import { answerFor } from "../../frontend/engine/solver/solver.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { openSetup } from "../puzzles/open-boards.js";
import { timed } from "./timed.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: "string", default: "10" } },
});
const { edition } = readEdition(positionals[0] ?? "classic");

for (const count of [4, 6, 9])
  for (const kind of ["lines", "collect", "sweep"]) {
    const results = Array.from({ length: Number(values.seeds) }, (_, seed) => {
      const setup = openSetup(edition, kind, count, seed);
      return timed(() => answerFor(edition, setup, startingPosition(edition, 0, setup)));
    });
    const found = results.filter(([{ verdict }]) => verdict === "solvable").length;
    const times = Float64Array.from(results, ([, time]) => time).sort();
    console.log(
      `${count} pieces, ${kind}: ${found} of ${results.length} found, ` +
        `in ${times[times.length >> 1].toFixed(0)} ms, at most ${times.at(-1).toFixed(0)}`,
    );
  }
