/**
 * What an opponent wants from a hand, as a cost in points. Only arithmetic that every browser rounds alike is used
 * here, so there is no Math.exp.
 */

import { countBits } from "../coach/bits.js";
import { isGrid } from "../coach/grid.js";
import { GridNetwork } from "../coach/grid-network.js";
import { heuristic } from "../coach/heuristic.js";
import { Patterns } from "../coach/patterns.js";
import { Prospects } from "../coach/prospects.js";
import { tierAt } from "../rules/deal.js";
import { nearestBuiltIn } from "./roster.js";
import WORTHS from "./worths.json" with { type: "json" };

/** @import {Shape} from "../coach/bits.js" */
/** @import {Judge} from "../coach/heuristic.js" */
/** @import {Costing} from "../coach/search.js" */
/** @import {Edition, EditionSpec} from "../rules/edition.js" */

/**
 * A quick cost guides the search, and a full one chooses among its finalists.
 * @typedef {(score: number, handsAfter: number) => {quick: Costing, full: Costing}} Aim
 * @typedef {(edition: Edition, shapes: Shape[], weights: Int8Array | null) => Aim} AimMaker
 */

/** @typedef {typeof WORTHS.classic} Worth Of each thing about a board, where clearing one line is worth 1. */

const [TIDY_WORTH, COMBO_WORTH] = [2, 0.7];

/** @type {(rules: EditionSpec, streak: number, grace: number) => number} How much a combo should add to later clears. */
const comboOf = ({ streak_cap }, streak, grace) => Math.min(streak, streak_cap - 1) * (1 + grace);

/** @type {AimMaker} It takes what points there are and keeps a neat board, with no thought of the end. */
export function tidiness({ rules, size }, shapes) {
  const { quickEstimate } = heuristic(shapes, size);
  const line = rules.line_bonus[0] || 1;
  /** @type {Costing} */
  const cost = (board, points, streak, grace) =>
    line * (TIDY_WORTH * quickEstimate(board) - COMBO_WORTH * comboOf(rules, streak, grace)) - points;
  return () => ({ quick: cost, full: cost });
}

/** @param {number} logRisk Close to the logistic function, where the risk is small. */
function chanceOf(logRisk) {
  let odds = Math.max(0, 1 + logRisk / 256);
  for (let step = 0; step < 8; step++) odds *= odds;
  return odds / (1 + odds);
}

/** @type {(board: Int32Array, worth: Worth) => number} Nearly full lines, and neighbours that one piece could finish together. */
function savedLines(board, { square, nearLine, nearPair, nearTriple }) {
  const size = board.length >> 1;
  const far = size - 5;
  let sum = 0;
  for (let line = 0; line < board.length; line++) {
    const filled = countBits(board[line]);
    if (line < size) sum += square * filled;
    if (filled <= far) continue;
    sum += nearLine * (filled - far);
    if (line % size === 0) continue;
    const shared = board[line] & board[line - 1];
    sum += nearPair * Math.max(0, countBits(shared) - far);
    if (line % size > 1) sum += nearTriple * Math.max(0, countBits(shared & board[line - 2]) - far);
  }
  return sum;
}

/** @type {AimMaker} The coach's judgement of a board, and the lines saved on it. Both count for less as the end nears. */
export function points(edition, shapes, weights) {
  const { rules } = edition;
  if (weights && rules.fair_deal) return learnedPoints(edition, new Prospects(rules, shapes).load(weights));
  const nearest = nearestBuiltIn(rules);
  return pointsBy(
    WORTHS[nearest === "burst" ? "streak" : nearest],
    edition,
    judgeOf(edition, shapes, weights),
    shapes,
  );
}

/** @type {(edition: Edition, shapes: Shape[], weights: Int8Array | null) => Judge} */
export function judgeOf(edition, shapes, weights) {
  if (!weights) return heuristic(shapes, edition.size);
  return (isGrid(edition) ? new GridNetwork(shapes) : new Patterns(shapes, edition.size)).load(weights);
}

/** @type {(worth: Worth, edition: Edition, judge: Judge, shapes: Shape[]) => Aim} */
export function pointsBy(worth, { rules, size }, judge, shapes) {
  const roughness = heuristic(shapes, size).quickEstimate;
  const line = rules.line_bonus[0] || 1;
  return (_, handsAfter) => {
    const [later, combo] = [handsAfter / (handsAfter + worth.patience), handsAfter ? worth.combo : 0];
    /** @type {Costing} */
    const quick = (board, points, streak, grace) =>
      line *
        (later * (worth.neat * roughness(board) - savedLines(board, worth)) -
          combo * comboOf(rules, streak, grace)) -
      points;
    /** @type {Costing} */
    const full = (board, points, streak, grace) => {
      const logRisk = judge.fullEstimate(board);
      const dread = later * worth.safe * logRisk + worth.hand * handsAfter * chanceOf(logRisk);
      return quick(board, points, streak, grace) + line * dread;
    };
    return { quick, full };
  };
}

/** @type {(edition: Edition, prospects: Prospects) => Aim} */
const learnedPoints = (edition, prospects) => (score, handsAfter) => {
  const [tier, later] = [tierAt(edition, score), handsAfter ? Math.min(1, (handsAfter + 1) / 4) : 0];
  /** @type {(isQuick: boolean) => Costing} */
  const costing = (isQuick) => (board, points, streak, grace) =>
    -points - later * prospects.estimate(board, tier, streak, grace, isQuick);
  return { quick: costing(true), full: costing(false) };
};
