/**
 * The opponents' round robin: node tests/benchmarks/opponents.js [EDITION...] [--matches 400] [--write]
 * An opponent's game depends only on the deal, so each plays each deal once and every pair's scores are compared.
 * It fails if a step is outside 60 to 80%. With --write the ratings go into roster.json.
 */

import { parseArgs } from "node:util";
import { Planner } from "../../frontend/engine/coach/planner.js";
import { opponentPlayer, playGame } from "../../frontend/engine/opponents/game.js";
import { MATCH_HANDS, OPPONENTS } from "../../frontend/engine/opponents/roster.js";
import { readEdition } from "../../scripts/coach/editions.js";
import { ratingsFrom, saveRoster, winOf } from "../../scripts/opponents/ladder.js";

/** Tuning never sees these deals. */
const FIRST_SEED = 1_000_000;
/** The coach that gives hints plays this many of them too, to show that the strongest opponent is no weaker. */
const HINTED_MATCHES = 50;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { matches: { type: "string", default: "400" }, write: { type: "boolean" } },
});
const seeds = Array.from({ length: Number(values.matches) }, (_, match) => FIRST_SEED + match);
const meanOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
const scoreOf = ({ scores }) => scores.at(-1) ?? 0;
const percent = (share) => Math.round(1000 * share) / 10;

for (const id of positionals.length > 0 ? positionals : Object.keys(OPPONENTS[0].ratings)) {
  const { edition, weights } = readEdition(id);
  const played = OPPONENTS.map((opponent) => {
    const [player, before] = [opponentPlayer(edition, opponent.id, weights), process.cpuUsage()];
    const games = seeds.map((seed) => playGame(edition, player, seed));
    return { games, scores: games.map(scoreOf), ms: process.cpuUsage(before).user / 1000 / seeds.length };
  });
  const shareOf = (scores, others) => meanOf(others.map((other, match) => winOf(scores[match], other)));
  const shares = played.map((one) => played.map((other) => shareOf(one.scores, other.scores)));
  const ratings = ratingsFrom(shares);
  const rows = OPPONENTS.map((opponent, place) => {
    const { games, scores, ms } = played[place];
    const step = shares[place][place - 1];
    if (step < 0.6 || step > 0.8) process.exitCode = 1;
    opponent.ratings[id] = ratings[place];
    const figures = {
      rating: ratings[place],
      "beats the one below, %": step === undefined ? null : percent(step),
      "mean score": Math.round(meanOf(scores)),
      "stuck, %": percent(meanOf(games.map(({ moves }) => Number(moves.length < 3 * MATCH_HANDS)))),
      "ms a game": Math.round(ms),
    };
    return [opponent.id, figures];
  });
  console.log(`${id}: ${seeds.length} matches of ${MATCH_HANDS} hands for each pair`);
  console.table(Object.fromEntries(rows));

  const planner = new Planner(edition, weights);
  const followHints = (visible) => planner.plan(visible).placements;
  const hinted = seeds.slice(0, HINTED_MATCHES).map((seed) => scoreOf(playGame(edition, followHints, seed)));
  const share = percent(shareOf(played.at(-1).scores, hinted));
  console.log(`The strongest wins ${share}% of ${hinted.length} matches against the hints' coach.\n`);
}
if (values.write) saveRoster();
