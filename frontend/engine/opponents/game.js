/** A model player's whole game. The deal is made here, out of the player's sight. */

import { HAND_SIZE } from "../rules/deal.js";
import { place, startingPosition } from "../rules/position.js";
import { playerWith } from "./player.js";
import { MATCH_HANDS } from "./roster.js";
import { styleOf } from "./styles.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Outcome, Placement} from "../rules/position.js" */
/** @import {Player} from "./player.js" */

/** @typedef {{moves: Placement[], scores: number[]}} Game With the score after each move. It is short if it got stuck. */

/** @type {(edition: Edition, id: string, weights: Int8Array | null) => Player} The weights are the coach's tables. */
export const opponentPlayer = (edition, id, weights) =>
  playerWith(edition, styleOf(id, edition.rules), weights);

/** @type {(edition: Edition, player: Player, seed: number, hands?: number) => Game} */
export function playGame(edition, player, seed, hands = MATCH_HANDS) {
  /** @type {Game} */
  const game = { moves: [], scores: [] };
  let position = startingPosition(edition, seed);
  while (position.placements < hands * HAND_SIZE) {
    const { board, hand, score, streak, grace, placements } = position;
    const moves = player(
      { board, hand, score, streak, grace },
      hands - 1 - Math.floor(placements / HAND_SIZE),
    );
    if (moves.length === 0) break;
    for (const move of moves) {
      ({ position } = /** @type {Outcome} */ (place(edition, seed, position, move)));
      game.moves.push(move);
      game.scores.push(position.score);
    }
  }
  return game;
}
