/** Judges one hand of a run. A mark states only what has been worked out exactly. */

import { countEmpty } from "../rules/board.js";
import { HAND_SIZE } from "../rules/deal.js";
import { rateHand } from "./accuracy.js";
import { lessonFrom } from "./lessons.js";
import { outcomeOfPlan, stepsOfPlan } from "./plan-outcome.js";

/** @import {Placement} from "../rules/position.js" */
/** @import {Lesson, Way} from "./lessons.js" */
/** @import {Planner, VisiblePosition} from "./planner.js" */

/**
 * @typedef {object} Mark
 * @property {"blunder" | "risky" | "costly" | "bad-luck"} kind
 * @property {number} step How many of the hand's placements come before it.
 * @property {number} cost For ranking the hands of one run.
 * @property {Placement[]} better The coach's sequence from there; none for bad luck.
 * @property {string[]} stranded The pieces that never get room, after a blunder or in an unlucky hand. For a finished
 *   hand, those that have a spot after the coach's sequence and none after the player's.
 * @property {Lesson} [lesson] Every costly hand has one.
 * @property {number} [coachDanger] For a risky hand, the danger that the coach's sequence leaves.
 *
 * @typedef {object} Verdict
 * @property {number | null} danger The chance that the next hand could not be placed, if this one was finished and
 *   the deal is not fair.
 * @property {number | null} rating From 0 to 1, or null if the player made no choice that could matter.
 * @property {Mark | null} mark
 *
 * @typedef {VisiblePosition & {lines: number}} Played A position of the run, with the lines cleared so far.
 */

/** A hand is risky if it leaves at least this danger, and the coach's sequence leaves at most half as much. */
const RISKY_DANGER = 0.01;
/** A hand that rates this well has nothing to teach. */
const GOOD_RATING = 0.95;

/**
 * @param {Planner} planner
 * @param {Played[]} positions The position when the hand was dealt, and after each of its placements.
 * @returns {Verdict}
 */
export function judgeHand(planner, positions) {
  if (positions.length > HAND_SIZE) return judgeFinished(planner, positions);
  const lost = positions.findIndex((visible) => !planner.isPlaceable(visible));
  if (lost < 0) return { danger: null, rating: rateUnfinished(planner, positions), mark: null };
  const stranded = planner.stranded(positions[lost]);
  if (lost === 0)
    return { danger: null, rating: null, mark: { kind: "bad-luck", step: 0, cost: 0, better: [], stranded } };
  const better = planner.plan(positions[lost - 1]).placements;
  return {
    danger: null,
    rating: 0,
    mark: { kind: "blunder", step: lost - 1, cost: Infinity, better, stranded },
  };
}

/** @type {(planner: Planner, positions: Played[]) => number | null} As if the coach finished it. */
function rateUnfinished(planner, positions) {
  if (positions.length === 1) return null;
  const [coachs, yours] = [positions[0], positions[positions.length - 1]].map((visible) =>
    outcomeOfPlan(planner.edition, visible, planner.plan(visible).placements),
  );
  return rateHand(planner, positions[0], yours, coachs).rating;
}

/** @type {(start: Played, after: Played[]) => Way} */
function wayThrough(start, after) {
  const end = after[after.length - 1];
  const isSwept = after.some(({ board }) => countEmpty(board) === board.length);
  return { ...end, points: end.score - start.score, lines: end.lines - start.lines, isSwept };
}

/** @type {(planner: Planner, positions: Played[]) => Verdict} */
function judgeFinished(planner, [dealt, ...after]) {
  const { edition } = planner;
  const better = planner.plan(dealt).placements;
  const planned = stepsOfPlan(edition, dealt, better).map(({ position }) => position);
  const [yours, coachs] = [wayThrough(dealt, after), wayThrough({ ...dealt, lines: 0 }, planned)];
  const { rating, cost } = rateHand(planner, dealt, yours, coachs);
  const danger = edition.rules.fair_deal ? null : planner.danger(yours);
  const coachDanger = danger !== null && danger >= RISKY_DANGER ? planner.danger(coachs) : undefined;
  const isRisky = coachDanger !== undefined && coachDanger <= Number(danger) / 2;
  const lesson = isRisky || rating < GOOD_RATING ? lessonFrom(planner, dealt, yours, coachs) : undefined;
  if (!isRisky && !lesson) return { danger, rating, mark: null };
  const shutOutAnyway = planner.shutOut({ board: coachs.board, score: yours.score });
  const stranded = danger === null ? [] : planner.shutOut(yours).filter((id) => !shutOutAnyway.includes(id));
  /** @type {Mark} */
  const mark = { kind: "costly", step: 0, cost, better, stranded, lesson };
  if (!isRisky) return { danger, rating, mark };
  // The exact danger counts where the estimate saw less.
  const exactCost = Math.cbrt(Number(danger)) - Math.cbrt(coachDanger);
  return { danger, rating, mark: { ...mark, kind: "risky", cost: Math.max(cost, exactCost), coachDanger } };
}
