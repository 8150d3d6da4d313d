/** Works out the round of each computer in a race. The server checks the moves, and shows each when it is due. */

import { askOpponent } from "../../engine/opponents/ask.js";

/**
 * @typedef {object} Wanted What the feed asks for, until some racer has sent it.
 * @property {string[]} opponents
 * @property {number} round
 * @property {number[]} seeds One for each try.
 * @property {number} moves As many as the round has time for.
 * @property {number} after The milliseconds for which other racers have their turn.
 */

/**
 * Like a person, it starts again when it runs out of room.
 * @param {{revision: string, rules: import("../../engine/rules/edition.js").EditionSpec}} edition
 * @param {string} opponent
 * @param {Wanted} wanted
 */
export async function triesOf({ revision, rules }, opponent, { seeds, moves: left }) {
  const tries = [];
  for (const seed of seeds) {
    if (left === 0) break;
    const { moves } = await askOpponent({ revision, rules, opponent, seed, hands: Math.ceil(left / 3) });
    tries.push(moves.slice(0, left));
    left = Math.max(left - moves.length, 0);
  }
  return tries;
}
