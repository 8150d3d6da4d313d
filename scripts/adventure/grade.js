/** `make stage-grades`: prints how often the model players win each stage, and in how many moves. */

import { parseArgs } from "node:util";
import { COACH_WINS, FEWEST_MOVES, leewayAt, MOST_MOVES, winsWanted } from "./curve.js";
import { movesOf, tally, winRate } from "./games.js";
import { chosenStages, countOf } from "./options.js";

/** Tuning uses the series above this one. */
const SERIES = 0;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { casual: { type: "string", default: "400" }, coach: { type: "string", default: "40" } },
});
const [casualGames, coachGames] = [countOf("casual", values.casual), countOf("coach", values.coach)];
const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
/** @param {(string | number)[]} cells */
const print = ([name, ...cells]) =>
  console.log([`${name}`.padEnd(20), ...cells.map((cell) => `${cell}`.padStart(7))].join(" ").trimEnd());

const chosen = chosenStages(positionals);
console.log(`Model players: ${casualGames} casual games and ${coachGames} of the coach’s for each stage.`);
print(["Stage", "Game", "Gems", "Aim", "Casual", "Moves", "Coach", "Moves", "2 stars", "3 stars", "Misses"]);
let missed = 0;
for (const { stage, index, count } of chosen) {
  const [casual, coach] = [
    tally(stage, "casual", SERIES, casualGames),
    tally(stage, "coach", SERIES, coachGames),
  ];
  const wanted = winsWanted(index, count, stage.place);
  const misses = [
    winRate(casual) > wanted + leewayAt(wanted) && "easy",
    winRate(casual) < wanted - leewayAt(wanted) && "hard",
    movesOf(casual) < FEWEST_MOVES && "short",
    movesOf(casual) > MOST_MOVES && "long",
    winRate(coach) < COACH_WINS && "coach",
  ].filter(Boolean);
  if (misses.length > 0) missed++;
  print([
    `${stage.world + 1}-${stage.place + 1} ${stage.id}`,
    stage.game,
    stage.setup.goal.gems,
    percent(wanted),
    ...[casual, coach].flatMap((each) => [
      percent(winRate(each)),
      each.wins.length > 0 ? movesOf(each) : "-",
    ]),
    ...stage.setup.stage.stars,
    misses.join(", "),
  ]);
}
console.log(`Moves are those of the median win. ${missed} of ${chosen.length} stages miss an aim.`);
