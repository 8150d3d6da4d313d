/** Goes through a finished game for what is kept of it: its accuracy, what each habit cost, and an example of each. */

import { judgeHand } from "../coach/verdicts.js";
import { HAND_SIZE } from "../rules/deal.js";
import { drillFor } from "./drills.js";
import { habitsIn, NO_MARKS, wayOf } from "./habits.js";

/** @import {Planner} from "../coach/planner.js" */
/** @import {RunHistory} from "../coach/run-history.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Drill} from "./drills.js" */
/** @import {Comparison, Habit, Marks} from "./habits.js" */

/**
 * @typedef {object} Example
 * @property {number} move How many placements came before it.
 * @property {number} cost
 * @property {string} board
 * @property {(string | null)[]} hand
 * @property {Placement[]} yours
 * @property {Placement[]} better
 * @property {Marks} marks
 * @property {Drill | null} drill
 *
 * @typedef {object} Report Costs are in hundredths of one hand's rating.
 * @property {number | null} accuracy
 * @property {number} hands How many were rated.
 * @property {Partial<Record<Habit, {cost: number, hands: number, example: Example}>>} habits
 *
 * @typedef {{habit: Habit, example: Example, comparison: Comparison}} Slip
 */

/** Of each habit, this many of the costliest hands are tried for a puzzle. */
const TRIED_FOR_DRILL = 3;

/**
 * What a hand lost is shared equally among the habits that it shows.
 * @type {(planner: Planner, runHistory: RunHistory, hand: number) => Slip[]}
 */
function slipsIn(planner, { verdicts, positions, placements }, hand) {
  const { mark, rating = null } = verdicts[hand] ?? {};
  if (!mark || rating === null || rating === 1) return [];
  const move = hand * HAND_SIZE + mark.step;
  const [dealt, { better }, isLost] = [positions[move], mark, mark.kind === "blunder"];
  const yours = placements.slice(move, move + (isLost ? 1 : HAND_SIZE));
  const [own, coachs] = [yours, better].map((moves) => wayOf(planner.edition, dealt, moves));
  const comparison = { planner, dealt, yours: own, coachs };
  /** @type {[Habit, Marks][]} */
  const shown = isLost ? [["haste", NO_MARKS]] : habitsIn(comparison);
  const cost = Math.round((100 * (1 - rating)) / shown.length);
  const told = { move, cost, board: dealt.board, hand: dealt.hand, yours, better, drill: null };
  return shown.map(([habit, marks]) => ({ habit, comparison, example: { ...told, marks } }));
}

/** @type {(slips: Slip[]) => Generator<void, Example>} The costliest that makes a puzzle, or else the costliest. */
function* exampleOf(slips) {
  for (const { habit, comparison, example } of slips.slice(0, TRIED_FOR_DRILL)) {
    const drill = yield* drillFor(habit, comparison, example.move);
    if (drill) return { ...example, drill };
  }
  return slips[0].example;
}

/**
 * @param {Planner} planner
 * @param {RunHistory} runHistory It gets its verdicts.
 * @returns {Generator<void, Report>} It pauses after each small piece of work.
 */
export function* reportOn(planner, runHistory) {
  /** @type {Slip[]} */
  const slips = [];
  for (let hand = 0; hand < runHistory.handCount; hand++) {
    if (runHistory.hintedHands.has(hand)) continue;
    runHistory.verdicts[hand] = judgeHand(planner, runHistory.positionsOf(hand));
    slips.push(...slipsIn(planner, runHistory, hand));
    yield;
  }
  slips.sort((one, other) => other.example.cost - one.example.cost);
  /** @type {Report["habits"]} */
  const habits = {};
  for (const habit of new Set(slips.map((slip) => slip.habit))) {
    const own = slips.filter((slip) => slip.habit === habit);
    const cost = own.reduce((sum, { example }) => sum + example.cost, 0);
    habits[habit] = { cost, hands: own.length, example: yield* exampleOf(own) };
  }
  const hands = runHistory.verdicts.filter((verdict) => typeof verdict?.rating === "number").length;
  return { accuracy: runHistory.accuracy, hands, habits };
}
