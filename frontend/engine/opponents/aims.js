/**
 * What an opponent wants from a hand, as a cost in points. Only arithmetic that every browser rounds alike is used
 * here, so there is no Math.exp.
 */

import { countBits } from "../coach/bits.js";
import { heuristic } from "../coach/estimates/heuristic.js";
import { Patterns } from "../coach/estimates/patterns.js";
import { Prospects } from "../coach/estimates/prospects.js";
import { isGrid } from "../coach/grid/grid.js";
import { GridNetwork } from "../coach/grid/network.js";
import { tierAt } from "../rules/deal.js";
import { nearestBuiltIn } from "./roster.js";

/** @import {Shape} from "../coach/bits.js" */
/** @import {Costing} from "../coach/search.js" */
/** @import {Edition, EditionSpec} from "../rules/edition.js" */

/**
 * A quick cost guides the search, and a full one chooses among its finalists.
 * @typedef {(score: number, handsAfter: number) => {quick: Costing, full: Costing}} Aim
 * @typedef {(edition: Edition, shapes: Shape[], weights: Int8Array | null) => Aim} AimMaker
 */

/**
 * @typedef {object} Worth Of each thing about a board, where clearing one line is worth 1.
 * @property {number} square A filled square, which a later clear will use.
 * @property {number} line Each square that brings a nearly full line nearer.
 * @property {number} pair The same for two neighbouring lines, counting only squares that both have filled.
 * @property {number} triple And for three.
 * @property {number} safe A fall of 1 in the log of the coach's risk.
 * @property {number} hand A hand still to come, which getting stuck would lose.
 * @property {number} combo A step of the combo.
 */

/** @type {Record<string, Worth>} Found by trial, on deals that the round robin does not use. */
const WORTHS = {
  classic: { square: 0.16, line: 0.02, pair: 0.08, triple: 0.15, safe: 0.55, hand: 12, combo: 0 },
  streak: { square: 0.36, line: 0.06, pair: 0.2, triple: 0.14, safe: 1.2, hand: 12, combo: 1.5 },
  grand: { square: 0.38, line: 0.05, pair: 0.25, triple: 0.14, safe: 2.1, hand: 15, combo: 1.7 },
  boxes: { square: 0.4, line: 0.04, pair: 0.15, triple: 0.22, safe: 1, hand: 15, combo: 1 },
};

export const TIDY_WORTH = 2;
const COMBO_WORTH = 0.7;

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
function savedLines(board, worth) {
  const size = board.length >> 1;
  const far = size - 5;
  let sum = 0;
  for (let line = 0; line < board.length; line++) {
    const filled = countBits(board[line]);
    if (line < size) sum += worth.square * filled;
    if (filled <= far) continue;
    sum += worth.line * (filled - far);
    if (line % size === 0) continue;
    const shared = board[line] & board[line - 1];
    sum += worth.pair * Math.max(0, countBits(shared) - far);
    if (line % size > 1) sum += worth.triple * Math.max(0, countBits(shared & board[line - 2]) - far);
  }
  return sum;
}

/** @type {AimMaker} The coach's judgement of a board, and the lines saved on it. Both count for less as the end nears. */
export function points(edition, shapes, weights) {
  const { rules, size } = edition;
  if (weights && rules.fair_deal) return learnedPoints(edition, new Prospects(rules, shapes).load(weights));
  const worth = WORTHS[nearestBuiltIn(rules)] ?? WORTHS.streak;
  const judge = weights
    ? (isGrid(edition) ? new GridNetwork(shapes) : new Patterns(shapes, size)).load(weights)
    : heuristic(shapes, size);
  const line = rules.line_bonus[0] || 1;
  return (_, handsAfter) => {
    const [later, combo] = [handsAfter / (handsAfter + 0.4), handsAfter ? worth.combo : 0];
    /** @type {(isQuick: boolean) => Costing} */
    const costing = (isQuick) => (board, points, streak, grace) => {
      const logRisk = isQuick ? judge.quickEstimate(board) : judge.fullEstimate(board);
      const gain = later * savedLines(board, worth) + combo * comboOf(rules, streak, grace);
      const dread = later * worth.safe * logRisk + worth.hand * handsAfter * chanceOf(logRisk);
      return line * (dread - gain) - points;
    };
    return { quick: costing(true), full: costing(false) };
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
