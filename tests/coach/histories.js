/** Runs as the review holds them. */

import { RunHistory } from "../../frontend/engine/coach/run-history.js";
import { judgeHand } from "../../frontend/engine/coach/verdicts.js";

export const logOf = (placements) =>
  placements.map(([slot, row, col], index) => ({ seq: index + 1, op: "place", slot, row, col }));

export function judgedBy(planner, seed, placements) {
  const runHistory = new RunHistory(planner.edition, seed, logOf(placements));
  for (let hand = 0; hand < runHistory.handCount; hand++)
    runHistory.verdicts[hand] = judgeHand(planner, runHistory.positionsOf(hand));
  return runHistory;
}
