/**
 * What an opponent wants from a hand, as a cost in points. Only arithmetic that every browser rounds alike is used
 * here, so there is no Math.exp.
 */

import { countBits, countFilled } from "../coach/bits.js";
import { isGrid } from "../coach/grid.js";
import { GridNetwork } from "../coach/grid-network.js";
import { heuristic } from "../coach/heuristic.js";
import { Patterns } from "../coach/patterns.js";
import { Prospects } from "../coach/prospects.js";
import { tierAt } from "../rules/deal.js";

/** @import {Shape} from "../coach/bits.js" */
/** @import {Costing} from "../coach/search.js" */
/** @import {Edition, EditionSpec} from "../rules/edition.js" */

/**
 * A quick cost guides the search, and a full one chooses among its finalists.
 * @typedef {(score: number, handsAfter: number) => {quick: Costing, full: Costing}} Aim
 * @typedef {(edition: Edition, shapes: Shape[], weights: Int8Array | null) => Aim} AimMaker
 */

/** All in single lines' worth of points. */
export const WORTH = {
  tidiness: 2,
  hand: 4,
  square: 0.1,
  nearLine: 0.05,
  nearPair: 0.1,
  streak: 0.7,
  neat: 1,
};

/** @type {(rules: EditionSpec, streak: number, grace: number) => number} What a combo should add to later clears. */
const comboWorth = ({ streak_cap }, streak, grace) =>
  WORTH.streak * Math.min(streak, streak_cap - 1) * (1 + grace);

/** @type {AimMaker} It takes what points there are and keeps a neat board, with no thought of the end. */
export function tidiness({ rules, size }, shapes) {
  const { quickEstimate } = heuristic(shapes, size);
  const line = rules.line_bonus[0] || 1;
  /** @type {Costing} */
  const cost = (board, points, streak, grace) =>
    line * (WORTH.tidiness * quickEstimate(board) - comboWorth(rules, streak, grace)) - points;
  return () => ({ quick: cost, full: cost });
}

/** @param {number} logRisk Close to the logistic function, where the risk is small. */
function chanceOf(logRisk) {
  let odds = Math.max(0, 1 + logRisk / 256);
  for (let step = 0; step < 8; step++) odds *= odds;
  return odds / (1 + odds);
}

/** @param {Int32Array} board Lines that are nearly full, and neighbours that one piece could finish together. */
function savedLines(board) {
  const size = board.length >> 1;
  let worth = 0;
  for (let line = 0; line < board.length; line++) {
    const near = countBits(board[line]) - size + 5;
    if (near <= 0) continue;
    worth += WORTH.nearLine * near;
    if (line % size)
      worth += WORTH.nearPair * Math.max(0, countBits(board[line] & board[line - 1]) - size + 5);
  }
  return worth;
}

/** @type {AimMaker} The coach's own judgement of a board, which counts for less as the end nears. */
export function points(edition, shapes, weights) {
  const { rules, size } = edition;
  if (weights && rules.fair_deal) return learnedPoints(edition, new Prospects(rules, shapes).load(weights));
  const plain = heuristic(shapes, size);
  const judge = weights
    ? (isGrid(edition) ? new GridNetwork(shapes) : new Patterns(shapes, size)).load(weights)
    : plain;
  const line = rules.line_bonus[0] || 1;
  return (_, handsAfter) => {
    const later = Math.min(1, handsAfter / 2);
    const life = WORTH.hand * handsAfter;
    /** @type {(board: Int32Array, streak: number, grace: number, logRisk: number) => number} */
    const toCome = (board, streak, grace, logRisk) =>
      later *
        (WORTH.square * countFilled(board) + savedLines(board) - WORTH.neat * plain.quickEstimate(board)) +
      Math.min(1, handsAfter) * comboWorth(rules, streak, grace) -
      life * chanceOf(logRisk);
    return {
      quick: (board, points, streak, grace) => -points - line * toCome(board, streak, grace, -256),
      full: (board, points, streak, grace) =>
        -points - line * toCome(board, streak, grace, judge.fullEstimate(board)),
    };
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
