/** Prints a model player's games and their reports as JSON: node print-reports.js EDITION FIRST_SEED GAMES HANDS PLAYER... */

import { Planner } from "../../frontend/engine/coach/planner.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { logOf } from "../coach/histories.js";
import { playWithHabit, reportOnLog } from "./players.js";

const [id, firstSeed, games, hands, ...players] = process.argv.slice(2);
const { edition, weights } = readEdition(id);
const planner = new Planner(edition, weights);
// A player's slips and the report ask about the same positions.
const [plan, plans] = [planner.plan.bind(planner), new Map()];
planner.plan = (position) => {
  const key = JSON.stringify(position, ["board", "hand", "score", "streak", "grace"]);
  if (!plans.has(key)) plans.set(key, plan(position));
  return structuredClone(plans.get(key));
};

const gamesOf = (player) =>
  Array.from({ length: Number(games) }, (_, game) => {
    const seed = Number(firstSeed) + game;
    // A losing move is seldom there to make on the coach's roomy boards.
    const moves = playWithHabit(planner, player, seed, Number(hands) * (player === "haste" ? 4 : 1));
    return { seed, moves, report: reportOnLog(planner, seed, logOf(moves)) };
  });
console.log(JSON.stringify(Object.fromEntries(players.map((player) => [player, gamesOf(player)]))));
