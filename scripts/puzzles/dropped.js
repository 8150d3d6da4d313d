/** Puzzles that meet their chapter's terms, but that a model found dull or misleading on reading them. */

/** @type {Record<string, string>} The reason, by id. The miner takes the next puzzle in each one's place. */
export const DROPPED = {};
