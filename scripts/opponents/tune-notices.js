/**
 * Spaces the opponents evenly between the weakest and the strongest, and writes how much each notices to roster.json:
 * node scripts/opponents/tune-notices.js [EDITION...] [--matches 500] [--from 10000] [--up-to ID]
 * It carries on from the figures in that file. After each deal, whoever is too far below the strongest notices more.
 */

import { parseArgs } from "node:util";
import { playGame } from "../../frontend/engine/opponents/game.js";
import { playerWith } from "../../frontend/engine/opponents/player.js";
import { OPPONENTS, opponentOf } from "../../frontend/engine/opponents/roster.js";
import { styleOf } from "../../frontend/engine/opponents/styles.js";
import { readEdition } from "../coach/editions.js";
import { saveRoster, winOf } from "./ladder.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    matches: { type: "string", default: "500" },
    from: { type: "string", default: "10000" },
    "up-to": { type: "string", default: "coach" },
  },
});
const [matches, from] = [Number(values.matches), Number(values.from)];
/** The strongest take most of the time, and can be left as they are. */
const top = OPPONENTS.indexOf(opponentOf(values["up-to"]));

/** @param {number[]} numbers */
const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

for (const id of positionals.length > 0 ? positionals : Object.keys(OPPONENTS[0].notices)) {
  const { edition, weights } = readEdition(id);
  const styles = OPPONENTS.slice(0, top + 1).map((opponent) => styleOf(opponent.id, edition.rules));
  const players = styles.map((style) => playerWith(edition, style, weights));
  const won = styles.slice(1).map(() => 0);
  for (let match = 0; match < matches; match++) {
    const scores = players.map((player) => playGame(edition, player, from + match).scores.at(-1) ?? 0);
    const wins = scores.slice(1).map((score, below) => winOf(score, scores[below]));
    for (const [step, win] of wins.entries()) won[step] += win;
    for (let place = 1; place < wins.length; place++) {
      const behind = sumOf(wins.slice(place)) - (sumOf(wins) * (wins.length - place)) / wins.length;
      styles[place].notices = Math.min(99, styles[place].notices * Math.exp((1.2 * behind) / (match + 40)));
    }
  }
  for (const [place, { notices }] of styles.entries())
    OPPONENTS[place].notices[id] = Number(notices.toFixed(1));
  console.log(`${id} notices ${OPPONENTS.map(({ notices }) => notices[id]).join(" ")}`);
  console.log(`  steps won, in percent: ${won.map((wins) => Math.round((100 * wins) / matches)).join(" ")}`);
  saveRoster();
}
