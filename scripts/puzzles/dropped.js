/** Puzzles that meet their chapter's terms, but that a model found dull or misleading on reading them. */

/** @type {Record<string, string>} The reason, by id. The miner takes the next puzzle in each one's place. */
export const DROPPED = {
  "clean-sweep-47bf2": "Two of its four pieces are dots with obvious places.",
  "clean-sweep-73a43": "Each piece has one gap of its own shape.",
  "clean-sweep-eb46d": "The same trick as the puzzles before it, with two dominoes to no purpose.",
  "two-hands-57b9a": "Gaps to fill one by one, with little to foresee.",
  "two-hands-c52ba": "Two separate small puzzles on one board.",
  "all-together-dff07": "Two of its four pieces are dots with obvious places.",
  "all-together-3c1cb": "Three rows that have nothing to do with each other.",
  "all-together-c0cac": "Three bars to stack in one column of a bare board.",
};
