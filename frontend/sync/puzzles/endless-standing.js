/**
 * Where a player stands in endless puzzles. It follows from the set of their runs, whatever order those became
 * known in. game/puzzles/endless.py is the server's copy.
 */

/** @import {EndlessStart} from "../types.js" */
/**
 * @typedef {keyof typeof LEVEL_STEPS} Result A spoilt run is open, but no first try. In format 2 a solve with help
 *   cost a level.
 * @typedef {EndlessStart & {run: string, result: Result, seq: number, began: number, until: number}} Try
 *   An endless run with at least one command. `until` is when its latest was made.
 * @typedef {EndlessStart & {best: number, latest: Try | null}} Standing `latest` is the try that led here.
 */

const LEVELS = 20;
/** @type {Standing} */
export const NEWCOMER = { level: 3, first_tries: 0, best: 0, latest: null };

const LEVEL_STEPS = { failed: -2, spoilt: 0, "solved-in-format-2": -1, solved: 0, open: 0, "first-try": 1 };
const RESULTS = Object.keys(LEVEL_STEPS);

/** @type {(one: EndlessStart, other: EndlessStart) => number} */
export const compareStarts = (one, other) => one.level - other.level || one.first_tries - other.first_tries;

/** @type {(one: Try, other: Try) => number} */
export const orderOfPlay = (one, other) =>
  one.began - other.began ||
  compareStarts(one, other) ||
  RESULTS.indexOf(one.result) - RESULTS.indexOf(other.result) ||
  one.until - other.until;

/** @type {(start: EndlessStart, result: Result) => EndlessStart} Where that result leads. */
const ending = ({ level, first_tries }, result) => ({
  level: Math.max(1, Math.min(level + LEVEL_STEPS[result], LEVELS)),
  first_tries: result === "first-try" ? first_tries + 1 : result === "open" ? first_tries : 0,
});

/** @type {(standing: Standing, tried: Try) => boolean} */
function leadsTo(standing, tried) {
  const { latest } = standing;
  if (compareStarts(standing, tried) === 0) return true;
  // The player skipped a failed puzzle, and went back to it later.
  return (
    latest !== null &&
    ["spoilt", "solved", "solved-in-format-2"].includes(latest.result) &&
    latest.until > tried.began &&
    compareStarts(ending(latest, "failed"), tried) === 0
  );
}

/**
 * A puzzle that was made for another standing, in a stale tab or on another device, can only raise it.
 * @type {(standing: Standing, tried: Try) => Standing}
 */
function standingAfter(standing, tried) {
  const reached = ending(tried, tried.result);
  const best = Math.max(standing.best, tried.first_tries, reached.first_tries);
  const counts = compareStarts(reached, standing) > 0 || leadsTo(standing, tried);
  return counts ? { ...reached, best, latest: tried } : { ...standing, best };
}

/** @type {(tries: Try[], before?: Standing) => Standing} */
export const standingFrom = (tries, before = NEWCOMER) =>
  [...tries].sort(orderOfPlay).reduce(standingAfter, before);
