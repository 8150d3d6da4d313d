/**
 * What the coach scores beside other players, in the first 100 hands of the same games:
 * node tests/benchmarks/coach-points.js EDITION [--games 50]
 */

import { parseArgs } from "node:util";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { HAND_SIZE } from "../../frontend/engine/rules/deal.js";
import { buildEdition } from "../../frontend/engine/rules/edition.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { MODEL_PLAYERS, modelGame } from "../rules/model-players.js";

const [FIRST_SEED, HANDS] = [1_000_000, 100];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { games: { type: "string", default: "50" } },
});
const { edition, weights } = readEdition(positionals[0] ?? "burst");
const plain = buildEdition({ ...edition.rules, streak_cap: 1, sweep_bonus: 0, fair_deal: false });
const playerOf = (planner) => (_, position) => planner.plan(position).placements;
const players = {
  coach: playerOf(new Planner(edition, weights)),
  "coach without tables": playerOf(new Planner(edition, null)),
  "the same, only surviving": playerOf(new Planner(plain, null)),
  ...MODEL_PLAYERS,
};

function summaryOf(player) {
  const games = Array.from({ length: Number(values.games) }, (_, game) =>
    modelGame(edition, player, FIRST_SEED + game, HANDS * HAND_SIZE),
  );
  const moves = games.flat();
  const points = moves.reduce((sum, move) => sum + move.points, 0);
  return {
    "points a hand": Math.round((points * HAND_SIZE) / moves.length),
    "points a game": Math.round(points / games.length),
    "games lost": games.filter((game) => game.length < HANDS * HAND_SIZE).length,
  };
}

console.table(Object.fromEntries(Object.entries(players).map(([name, player]) => [name, summaryOf(player)])));
