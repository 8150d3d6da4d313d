/** Judges a run with a setup, where the only question is whether the goal was still within reach. */

import { HAND_SIZE } from "../rules/deal.js";

/** @import {Position} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */
/** @import {Answer} from "../solver/solver.js" */
/** @import {RunHistory} from "./run-history.js" */
/** @typedef {(setup: Setup, position: Position) => Promise<Answer>} Solve */

/**
 * Sets the history's `reach`, and marks the move that put the goal out of reach, if that can be proved.
 * @param {RunHistory} runHistory
 * @param {Setup} setup
 * @param {Solve} solve
 * @returns {Promise<number | null>} The accuracy: of the moves made with the goal in reach, the percentage that kept it so.
 */
export async function judgePuzzle(runHistory, setup, solve) {
  const { positions, outcome } = runHistory;
  const last = positions.length - 1;
  let index = last;
  /** @type {Answer} */
  let answer = outcome === "failed" ? { verdict: "unsolvable" } : await solve(setup, positions[last]);
  // From the end, where the searches are shortest.
  while (answer.verdict === "unsolvable" && index > 0) answer = await solve(setup, positions[--index]);
  runHistory.reach = answer.verdict;
  if (answer.verdict !== "solvable" || last === 0) return null;
  if (index === last) return 100;
  runHistory.verdicts[Math.floor(index / HAND_SIZE)] = {
    danger: null,
    rating: 0,
    mark: { kind: "blunder", cost: 1, step: index % HAND_SIZE, better: answer.placements, stranded: [] },
  };
  return Math.floor((100 * index) / (index + 1));
}
