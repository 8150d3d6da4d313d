/** Judges one hand of a stage by its goal. A mark states only what has been worked out exactly. */

import { HAND_SIZE } from "../../rules/deal.js";
import { lessonFrom } from "../lessons.js";
import { stepsOfPlan } from "../plan-outcome.js";

/** @import {Things} from "../../rules/things.js" */
/** @import {Lesson, Way} from "../lessons.js" */
/** @import {Verdict} from "../verdicts.js" */
/** @import {StagePlanner} from "./planner.js" */
/** @import {VisibleStage} from "./state.js" */

/**
 * @typedef {keyof typeof FOR_GEMS | "wins"} StageLessonKind
 * @typedef {VisibleStage & {lines: number}} Played A position of the run, with the lines cleared so far.
 */

/** A hand that leaves this much more work than the coach's rates a half. */
const HALF_RATING_WORK = 5;
const GOOD_RATING = 0.85;

/** @satisfies {Record<string, (things: Things) => number>} The first count that the coach beats gives the lesson. */
const FOR_GEMS = {
  gems: ({ collected }) => collected,
  keys: ({ keys }) => -keys.length,
  ice: ({ ice }) => -ice.length,
};

/** @type {(planner: StagePlanner, dealt: Played, yours: Played, coachs: Played) => Lesson | undefined} */
function lessonOf({ plain }, dealt, yours, coachs) {
  for (const [kind, count] of Object.entries(FOR_GEMS)) {
    const [start, fewer, more] = [dealt, yours, coachs].map(({ things }) =>
      count(/** @type {Things} */ (things)),
    );
    if (more > fewer)
      return { kind: /** @type {StageLessonKind} */ (kind), yours: fewer - start, coachs: more - start };
  }
  /** @type {(end: Played, lines: number) => Way} */
  const wayTo = (end, lines) => ({ ...end, lines, points: 0, isSwept: false });
  return lessonFrom(plain, dealt, wayTo(yours, yours.lines - dealt.lines), wayTo(coachs, coachs.lines));
}

/**
 * @param {StagePlanner} planner
 * @param {Played[]} positions The position when the hand was dealt, and after each of its placements.
 * @param {number} goal How many gems win.
 * @returns {Verdict} It has no danger, which is worked out only for boards where every tile clears.
 */
export function judgeStageHand(planner, positions, goal) {
  const [dealt, made, yours] = [positions[0], positions.length - 1, positions[positions.length - 1]];
  const isWon = (/** @type {VisibleStage} */ { things }) => Number(things?.collected) >= goal;
  const isPlayedOut = made === HAND_SIZE || isWon(yours);
  const lost = isPlayedOut ? -1 : positions.findIndex((visible) => !planner.canFinish(visible, goal));
  if (lost >= 0) {
    const step = Math.max(0, lost - 1);
    const better = lost ? planner.plan(positions[step], goal).placements : [];
    const kind = lost ? "blunder" : "bad-luck";
    const cost = lost ? Infinity : 0;
    return { danger: null, rating: lost ? 0 : null, mark: { kind, step, cost, better, stranded: [] } };
  }
  if (!isPlayedOut || made === 0) return { danger: null, rating: null, mark: null };

  const better = planner.plan(dealt, goal).placements;
  const coachs = stepsOfPlan(planner.edition, dealt, better)[better.length - 1].position;
  const cost = Math.max(0, planner.costAt(yours, goal) - planner.costAt(coachs, goal) + made - better.length);
  const rating = isWon(yours) && !isWon(coachs) ? 1 : HALF_RATING_WORK / (HALF_RATING_WORK + cost);
  /** @type {Lesson | undefined} */
  let lesson;
  if (isWon(coachs) && (!isWon(yours) || better.length < made))
    lesson = { kind: "wins", coachs: better.length };
  else if (rating < GOOD_RATING) lesson = lessonOf(planner, dealt, yours, coachs);
  return {
    danger: null,
    rating,
    mark: lesson ? { kind: "costly", step: 0, cost, better, stranded: [], lesson } : null,
  };
}
