/**
 * Tunes the named stages to the curve, and rewrites their files. It never changes a picture. The gems set a stage's
 * length, and then the share of big pieces sets how often it is won.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { roll } from "../../frontend/engine/rules/deal.js";
import { FEWEST_MOVES, movesWanted, winsWanted } from "./curve.js";
import { movesOf, tally, winRate } from "./games.js";
import { chosenStages } from "./options.js";

/** @import {Stage, StageSetup} from "./games.js" */

const [ROUNDS, CANDIDATES, TRIAL_GAMES] = [5, 6, 40];
/** A stage is left as it was drawn while its length is this near to the aim. */
const [SHORTER, LONGER] = [3, 8];
const FEWEST_GEMS = 4;
/** More would hide the drawing. A stage that is still too short needs gems on its pieces. */
const MOST_DRAWN_GEMS = 13;
/** Above the 9 in 10 that is promised, as few games are played. */
const [COACH_MARGIN, COACH_GAMES] = [0.96, 50];
/** @type {Record<string, string>[]} */
const [WITH_GEM, WITHOUT_GEM] = [
  { ".": "G", I: "J", L: "T" },
  { G: ".", J: "I", T: "L" },
];

/** Grading uses series 0, so it never meets a deal that a stage was tuned on. */
let series = 0;

/** @type {(stage: Stage, change: Partial<StageSetup>) => Stage} */
const changed = (stage, change) => ({ ...stage, setup: { ...stage.setup, ...change } });

/** @type {(stage: Stage, more: number) => Stage[]} Ways to ask for one more gem, or with -1 for one fewer. */
function withGems(stage, more) {
  const { board, things, goal, gem_percent } = stage.setup;
  if (goal.gems + more < FEWEST_GEMS) return [];
  if (gem_percent)
    return [1, 2, 3].map((step) =>
      changed(stage, { goal: { ...goal, gems: Math.max(FEWEST_GEMS, goal.gems + step * more) } }),
    );
  if (more > 0 && goal.gems >= MOST_DRAWN_GEMS) return [];
  const letters = more > 0 ? WITH_GEM : WITHOUT_GEM;
  return things.flatMap((marks, row) =>
    [...marks].flatMap((mark, col) => {
      if (board[row][col] === "." || !letters[mark]) return [];
      const rows = things.map((each, at) =>
        at === row ? marks.slice(0, col) + letters[mark] + marks.slice(col + 1) : each,
      );
      return changed(stage, { things: rows, goal: { ...goal, gems: goal.gems + more } });
    }),
  );
}

/** @type {(stage: Stage, moves: number) => Stage} */
function fitLength(stage, moves) {
  for (let round = 0; round < ROUNDS; round++) {
    const now = movesOf(tally(stage, "casual", ++series, 3 * TRIAL_GAMES));
    if (now >= Math.max(FEWEST_MOVES + 2, moves - SHORTER) && now <= moves + LONGER) break;
    const tried = withGems(stage, now < moves ? 1 : -1)
      .map((candidate, index) => ({ candidate, order: roll(series, index) }))
      .sort((one, other) => one.order - other.order)
      .slice(0, CANDIDATES)
      .map(({ candidate }) => ({
        candidate,
        miss: Math.abs(movesOf(tally(candidate, "casual", series, TRIAL_GAMES)) - moves),
      }));
    stage = tried.sort((one, other) => one.miss - other.miss)[0]?.candidate ?? stage;
  }
  return stage;
}

/**
 * Steps toward the share of big pieces that gives these wins, with more games and less haste each time.
 * @type {(stage: Stage, wins: number, rounds: number[]) => Stage}
 */
function fitWins(stage, wins, rounds) {
  const hazardOf = (/** @type {number} */ rate) => Math.log(-Math.log(Math.min(0.995, Math.max(0.02, rate))));
  for (const [round, games] of rounds.entries()) {
    const error = hazardOf(wins) - hazardOf(winRate(tally(stage, "casual", ++series, games)));
    const percent = (stage.setup.big_percent ?? 100) * Math.exp(error * 0.7 * 0.88 ** round);
    stage = changed(stage, { big_percent: Math.max(1, Math.min(100, Math.round(percent))) });
  }
  return stage;
}

/** @type {(stage: Stage, wins: number, moves: number) => Stage} */
function tune(stage, wins, moves) {
  stage = changed(stage, { big_percent: stage.setup.big_percent ?? 50 });
  for (let attempt = 0; ; attempt++) {
    stage = fitLength(fitWins(stage, wins, [80, 80]), moves);
    stage = fitWins(stage, wins, [150, 250, 500]);
    const [casual, coach] = [
      tally(stage, "casual", ++series, 200),
      tally(stage, "coach", series, COACH_GAMES),
    ];
    const isTooEasy = stage.setup.big_percent === 100 && winRate(casual) > wins + 0.04;
    if (attempt < 2 && (isTooEasy || winRate(coach) < COACH_MARGIN)) {
      // A longer stage is harder with the same pieces, or as hard with fewer hands that nobody could place.
      moves = Math.max(moves, movesOf(casual)) + 2 * SHORTER;
      continue;
    }
    const three = Math.max(movesOf(casual, 0.2), movesOf(coach));
    return changed(stage, {
      stage: { id: stage.id, stars: [Math.max(three + 3, movesOf(casual, 0.6)), three] },
    });
  }
}

/** @param {Stage} stage */
function rewrite({ path, setup: { goal, things, big_percent, stage } }) {
  let text = readFileSync(path, "utf8").replace(/^big pieces:.*\n/im, "");
  text = text.replace(/^two stars:.*/im, `big pieces: ${big_percent}%\ntwo stars: ${stage.stars[0]}`);
  text = text.replace(/^three stars:.*/im, `three stars: ${stage.stars[1]}`);
  text = text.replace(/^gems:.*/im, `gems: ${goal.gems}`);
  const grid = things.map((row) => [...row].join(" ")).join("\n");
  writeFileSync(
    path,
    text.replace(new RegExp(`^things:(\\s*[.a-z]){${things.length ** 2}}`, "im"), `things:\n${grid}`),
  );
}

const names = process.argv.slice(2);
if (names.length === 0)
  console.error("Name the stages to tune by their ids, or whole worlds by their numbers.");
for (const { stage, index, count } of names.length > 0 ? chosenStages(names) : []) {
  series = 1000 * (index + 1);
  const tuned = tune(stage, winsWanted(index, count, stage.place), movesWanted(index, count));
  rewrite(tuned);
  const { goal, big_percent } = tuned.setup;
  console.log(
    `${stage.id}: ${goal.gems} gems (it had ${stage.setup.goal.gems}), and ${big_percent}% of big pieces`,
  );
}
