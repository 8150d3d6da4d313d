/**
 * How long each endless level takes to make, and how hard it is:
 * node tests/benchmarks/endless.js EDITION [--seeds 40]
 * The careless player is a second opinion: no level aims for its rate.
 */

import { parseArgs } from "node:util";
import { startingPosition } from "../../frontend/engine/rules/position.js";
import { makePuzzle } from "../../frontend/engine/solver/endless.js";
import { TOP_LEVEL } from "../../frontend/engine/solver/levels.js";
import { Dice, playCarelessly } from "../../frontend/engine/solver/model-play.js";
import { answerFor } from "../../frontend/engine/solver/solver.js";
import { taskAt } from "../../frontend/engine/solver/task.js";
import { Tree } from "../../frontend/engine/solver/tree.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { timed } from "./timed.js";

const CARELESS_TRIES = 50;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: "string", default: "40" } },
});
const { edition } = readEdition(positionals[0] ?? "classic");

function measure(level, seed) {
  const [{ setup, grade }, making] = timed(() => makePuzzle(edition, level, seed));
  const [, hinting] = timed(() => answerFor(edition, setup, startingPosition(edition, 0, setup)));
  const [tree, dice] = [new Tree(edition, taskAt(edition, setup)), new Dice(seed)];
  const wins = Array.from({ length: CARELESS_TRIES }, () => playCarelessly(tree, dice)).filter(
    ({ solved }) => solved,
  );
  return {
    making,
    hinting,
    chance: grade.chance,
    pieces: setup.pieces.length,
    careless: wins.length / CARELESS_TRIES,
    kind: setup.goal.kind,
  };
}

const percent = (share) => `${Number((100 * share).toPrecision(2))}%`;

for (let level = 0; level <= TOP_LEVEL; level++) {
  const made = Array.from({ length: Number(values.seeds) }, (_, seed) => measure(level, seed));
  const spread = (name) => {
    const sorted = Float64Array.from(made, (one) => one[name]).sort();
    return { least: sorted[0], median: sorted[sorted.length >> 1], most: sorted.at(-1) };
  };
  const [making, chance, pieces] = ["making", "chance", "pieces"].map(spread);
  const careless = made.reduce((sum, one) => sum + one.careless, 0) / made.length;
  const goals = [...new Set(made.map(({ kind }) => kind))]
    .sort()
    .map((goal) => `${goal} ${made.filter(({ kind }) => kind === goal).length}`);
  console.log(
    `level ${level}: made in ${making.median.toFixed(0)} ms, at most ${making.most.toFixed(0)}; ` +
      `hint at most ${spread("hinting").most.toFixed(0)} ms; ${pieces.least} to ${pieces.most} pieces; ` +
      `random play ${percent(chance.median)} (${percent(chance.least)} to ${percent(chance.most)}); ` +
      `careless play ${percent(careless)}; ${goals.join(", ")}`,
  );
}
