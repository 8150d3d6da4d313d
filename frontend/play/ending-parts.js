/** How a kind of run puts its own result into the ending. */

/** @import {Replica} from "../sync/replica.js" */
/** @import {Game} from "./game.js" */

/**
 * @typedef {object} EndingParts Each is optional. An element that is given again stays in place, with its focus.
 * @property {string} [headline] In place of the score against the best, which moves down.
 * @property {string} [detail] A sentence under the headline.
 * @property {HTMLElement} [content] Goes above the run's highlights, in the part that scrolls.
 * @property {HTMLElement} [primary] A button or link, which becomes the one primary action in place of New game.
 * @property {HTMLElement} [secondary] A quiet button or link, in place of Share.
 * @property {boolean} [isWin] Celebrated like a new best.
 */

/** @type {WeakMap<Replica, () => EndingParts>} */
const suppliers = new WeakMap();

/**
 * Holds for the run on show. Call it again when there is more to say, as when the server has answered.
 * @param {Game} game
 * @param {() => EndingParts} describe Asked each time that the ending is drawn, and only while the run is over.
 */
export function supplyEnding(game, describe) {
  suppliers.set(game.client.replica, describe);
  game.emit({ type: "status" });
}

/** @param {Game} game */
export const suppliedEnding = (game) => suppliers.get(game.client.replica)?.() ?? {};
