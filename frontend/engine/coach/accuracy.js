/** How close a player came to the coach. docs/contributing/engines.md gives the method. */

import { toBits } from "./bits.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Mode} from "../rules/run.js" */
/** @import {Planner, VisiblePosition} from "./planner.js" */

/** This many single clears stand for an ordinary hand's points, and for a combo's worth where none was learned. */
const COMBO_CLEARS = 3;
/** In ranking hands, the weight of a loss that is only expected, where the coach scored no more. */
const UNSEEN_SHARE = 0.1;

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
export function rateHand(planner, dealt, yours, coachs) {
  const { edition, mode, judge } = planner;
  if (isRatedByPoints(edition, mode)) {
    const { line_bonus, streak_cap } = edition.rules;
    const clearsWorth = (/** @type {number} */ streak) =>
      COMBO_CLEARS * line_bonus[0] * Math.min(streak + 1, streak_cap);
    // Estimates compare only within one tier, so both are made at the score that the hand began with.
    const [yoursLater, coachsLater] = [yours, coachs].map(
      (end) => planner.pointsToCome({ ...end, score: dealt.score }) ?? clearsWorth(end.streak),
    );
    const scale = yours.score - dealt.score + clearsWorth(dealt.streak);
    // Points that were there to take teach more than an estimate, so that counts only so far.
    const cost = Math.max(
      0,
      coachs.score -
        yours.score +
        Math.min(coachsLater - yoursLater, Math.max(0, yours.score - coachs.score) + scale),
    );
    return { rating: scale / (scale + cost), cost: coachs.score > yours.score ? cost : cost * UNSEEN_SHARE };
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
