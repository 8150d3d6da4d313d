/** How close a player came to the coach. docs/playing/coach.md gives the method. */

import { toBits } from "./bits.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Mode} from "../rules/run.js" */
/** @import {Planner, VisiblePosition} from "./planner.js" */

/** A combo that is still going is worth what it adds to this many single clears. */
const COMBO_CLEARS = 3;

/**
 * Where every hand fits, a crowded board costs little, and so hands are rated by their points.
 * @type {(edition: Edition, mode: Mode) => boolean}
 */
export const isRatedByPoints = ({ rules }, mode) => Boolean(rules.fair_deal) && mode !== "zen";

/**
 * @param {Planner} planner
 * @param {VisiblePosition} dealt
 * @param {VisiblePosition} yours Where the player's moves led.
 * @param {VisiblePosition} coachs
 * @returns {{rating: number, cost: number}} The rating is from 0 to 1. Costs compare only within one run.
 */
export function rateHand({ edition, mode, judge }, dealt, yours, coachs) {
  const { line_bonus, streak_cap } = edition.rules;
  if (isRatedByPoints(edition, mode)) {
    const [got, best] = [yours, coachs].map(
      ({ score, streak }) =>
        score - dealt.score + COMBO_CLEARS * line_bonus[0] * Math.min(streak, streak_cap - 1),
    );
    return { rating: Math.min(1, got / best), cost: best - got };
  }
  // Estimates are logs of risks, so these are the risks' cube roots.
  const [taken, least] = [yours, coachs].map(({ board }) =>
    Math.exp(judge.fullEstimate(toBits(edition.size, board)) / 3),
  );
  return { rating: Math.min(1, least / taken), cost: taken - least };
}

/**
 * @param {(number | null)[]} hands
 * @returns {number | null} A whole percentage, which is 100 only if no hand fell short.
 */
export function runAccuracy(hands) {
  const counted = hands.filter((hand) => hand !== null);
  if (counted.length === 0) return null;
  return Math.floor((100 * counted.reduce((sum, hand) => sum + hand)) / counted.length);
}
