/** The opponents, weakest first. The server reads the same file, and tests/benchmarks/opponents.js writes it. */

import roster from "./roster.json" with { type: "json" };

/** @import {EditionSpec} from "../rules/edition.js" */

/**
 * @typedef {object} Opponent
 * @property {string} id
 * @property {Record<string, number>} ratings In each built-in edition.
 * @property {Record<string, number>} notices The percentage of spots that it sees, in each built-in edition.
 */

export const MATCH_HANDS = roster.hands;

/** @type {Opponent[]} */
export const OPPONENTS = roster.opponents;

/** @param {string} id */
export function opponentOf(id) {
  const opponent = OPPONENTS.find((each) => each.id === id);
  if (!opponent) throw new Error(`there is no opponent called ${id}`);
  return opponent;
}

/** @type {(id: string, editionId: string) => number} A host's own edition was never measured, and borrows Classic's. */
export function ratingOf(id, editionId) {
  const { ratings } = opponentOf(id);
  return Object.hasOwn(ratings, editionId) ? ratings[editionId] : ratings.classic;
}

/** @param {EditionSpec} rules The built-in edition that plays most like it. */
export function nearestBuiltIn({ fair_deal, boxes, streak_cap, size }) {
  if (fair_deal) return "burst";
  if (boxes) return "boxes";
  if (streak_cap === 1) return "classic";
  return size > 10 ? "grand" : "streak";
}
