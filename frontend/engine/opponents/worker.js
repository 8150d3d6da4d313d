/** The opponents' own thread, so that their thinking never holds up the page. */

import { answerQuestions, neededWeights } from "../coach/answering.js";
import { buildEdition } from "../rules/edition.js";
import { points } from "./aims.js";
import { playGame } from "./game.js";
import { playerWith } from "./player.js";
import { styleOf } from "./styles.js";

answerQuestions(async ({ revision, rules, opponent, seed, hands }) => {
  const [edition, style] = [buildEdition(rules), styleOf(opponent, rules)];
  // Without its tables an opponent would play other moves, so it waits for them.
  const weights = style.aim === points ? await neededWeights(revision) : null;
  return playGame(edition, playerWith(edition, style, weights), seed, hands);
});
