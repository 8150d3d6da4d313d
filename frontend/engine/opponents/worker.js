/** The opponents' own thread, so that their thinking never holds up the page. */

import { weightsFor } from "../coach/trained.js";
import { buildEdition } from "../rules/edition.js";
import { points } from "./aims.js";
import { playGame } from "./game.js";
import { playerWith } from "./player.js";
import { styleOf } from "./styles.js";

addEventListener("message", async ({ data: { id, revision, rules, opponent, seed, hands } }) => {
  try {
    const [edition, style] = [buildEdition(rules), styleOf(opponent, rules)];
    // Without its tables an opponent would play other moves, so it waits for them.
    const weights = await (style.aim === points ? weightsFor(revision) : Promise.resolve(null)).catch(
      (error) => postMessage({ id, problem: `${error}`, isNotLoaded: true }),
    );
    if (weights === undefined) return;
    postMessage({ id, answer: playGame(edition, playerWith(edition, style, weights), seed, hands) });
  } catch (error) {
    postMessage({ id, problem: `${error}` });
  }
});
