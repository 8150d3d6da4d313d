/** What a sequence gains, as the chance of losing that it would be worth. */

import { countFilled } from "./bits.js";

/** @import {EditionSpec} from "../rules/edition.js" */
/** @import {Mode} from "../rules/run.js" */
/** @import {Costing} from "./search.js" */

/** What staying alive is worth, where points are worth playing for. */
const LIFE_POINTS = 60_000;
/** A fair deal replaces a hand that would end the run, so a crowded board only costs chances to score. */
const FAIR_LIFE_POINTS = 1000;
/** What ending the hand on a streak is worth, for each step that the next clear would be multiplied. */
const STREAK_POINTS = 5;
/** What a square left on the board will earn in a later clear. It makes the coach save lines up for a streak. */
const SQUARE_POINTS = 3;
/** In Zen, the risk that is worth taking to leave one square fewer, so that the next hand can stay calm too. */
const CALM_RISK_PER_SQUARE = 1e-4;

/** @type {(rules: EditionSpec, mode: Mode) => Costing} */
export function rewardFor({ streak_cap, sweep_bonus, fair_deal }, mode) {
  if (mode === "zen") return (board) => -CALM_RISK_PER_SQUARE * countFilled(board);
  const life = fair_deal ? FAIR_LIFE_POINTS : LIFE_POINTS;
  // Where nothing multiplies, points follow from survival and only break ties.
  if (streak_cap === 1) return (_, points) => (sweep_bonus || fair_deal ? points / life : points * 1e-12);
  return (board, points, streak, grace) => {
    // Each move of grace makes a streak likelier to go on, and so to multiply many more clears.
    const carried = STREAK_POINTS * Math.min(streak, streak_cap - 1) * (1 + grace) ** 2;
    return (points + carried + SQUARE_POINTS * countFilled(board)) / life;
  };
}
