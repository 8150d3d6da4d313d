/** Makes a match against a computer opponent, whose whole game is worked out before the first move. */

import { askOpponent } from "../../engine/opponents/ask.js";
import { MATCH_HANDS, ratingOf } from "../../engine/opponents/roster.js";
import { randomSeed } from "../../sync/ids.js";
import { newMatch } from "../../sync/matches.js";

/**
 * It rejects if the opponent's files do not arrive.
 * @param {Required<import("../../sync/types.js").Boot>["offered"]} edition
 * @param {string} id
 */
export async function matchAgainst({ revision, rules }, id) {
  const seed = randomSeed();
  const { moves } = await askOpponent({ revision, rules, opponent: id, seed });
  const rating = ratingOf(id, rules.id);
  return newMatch(
    { revision, rules },
    { seed, hands: MATCH_HANDS, rival: { kind: "computer", id, rating, moves } },
  );
}
