/** The opponents, weakest first. The server reads the same file, and tests/benchmarks/opponents.js writes it. */

import roster from "./roster.json" with { type: "json" };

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
