/** What the coach says of the hand that ended a run. */

import { gettext } from "../../lib/text/gettext.js";

/** @import {EditionSpec} from "../../engine/rules/edition.js" */

/**
 * @typedef {object} LostHand
 * @property {boolean} hadWayOut
 * @property {number} [movesAgo] How long ago it could last be placed whole, if the coach has worked that out.
 */

/**
 * Without a single square in every tier, a fair deal may find no hand that fits.
 * @param {EditionSpec} rules
 */
const isAlwaysFair = ({ fair_deal, tiers, pieces }) =>
  fair_deal && tiers.every((_, tier) => pieces.some((each) => `${each.shape}` === "#" && each.weights[tier]));

/**
 * A fair deal answers for the coach, whose worker may not have arrived before the network went.
 * @param {EditionSpec} rules
 * @param {unknown[]} hand Its positions, from the deal on.
 * @param {Promise<number>} lastChance As last-chance.js gives it.
 * @returns {Promise<LostHand | undefined>}
 */
export const judgeLostHand = (rules, hand, lastChance) =>
  lastChance.then(
    (movesAgo) => ({ hadWayOut: movesAgo > 0, movesAgo }),
    () => (isAlwaysFair(rules) && hand.length > 1 ? { hadWayOut: true } : undefined),
  );

/**
 * @param {EditionSpec} rules
 * @param {LostHand} lost
 */
export function coachLine(rules, { hadWayOut }) {
  // Translators: Of the last three pieces. At most five words, as are the next two.
  if (!hadWayOut) return gettext("Bad luck: no way out.");
  // Translators: In this game, any three pieces that are dealt can all be placed.
  if (isAlwaysFair(rules)) return gettext("There’s always a way out.");
  // Translators: The last three pieces.
  return gettext("All three could have fitted.");
}

/** @param {LostHand} lost */
export const lastChanceWords = ({ movesAgo = 0 }) =>
  [
    "",
    gettext("That hand could have been saved one move ago."),
    gettext("That hand could have been saved two moves ago."),
  ][movesAgo];
