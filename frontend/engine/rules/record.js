/** A player's record in one edition. It only grows, and two records merge by maximum and union. */

import { crossingOf } from "./regions.js";
import { isAssisted } from "./run.js";

/** @import {Edition} from "./edition.js" */
/** @import {Outcome} from "./position.js" */
/** @import {Run} from "./run.js" */

/**
 * @typedef {object} PlayerRecord
 * @property {number} best
 * @property {number} best_fresh The best score of a run that was fresh and unassisted when it got there.
 * @property {Record<string, number>} mode_bests
 * @property {string[]} stars Sorted.
 * @property {number[]} finished Seeds taken to an ending.
 * @property {number[]} clean Those of them with an ending that counts toward the three-runs star.
 */

export const CLEAN_RUNS_FOR_STAR = 3;

/**
 * The points that three of the stars ask for. Their ids name the usual ones.
 * @param {Edition} edition
 * @returns {Record<string, number>}
 */
export function starScores({ rules }) {
  const [clean, lower, higher] = rules.star_scores ?? [100, 300, 600];
  return { "three-runs": clean, "score-300": lower, "score-600": higher };
}

/** @type {PlayerRecord} */
export const EMPTY_RECORD = { best: 0, best_fresh: 0, mode_bests: {}, stars: [], finished: [], clean: [] };

/** @param {Pick<Run, "setup">} run Bests, stars and finished seeds come from plain games alone. */
export const countsForRecord = (run) => !run.setup;

/**
 * The record after any command.
 * @param {Edition} edition
 * @param {PlayerRecord} record
 * @param {Run} run The run after the command.
 * @param {Outcome | null} outcome
 */
export function advanceRecord(edition, record, run, outcome) {
  if (!outcome || !countsForRecord(run)) return record;
  const { score } = run.position;
  const needed = starScores(edition);
  const unaided = !run.practice && !isAssisted(run);
  const isClean = run.over && unaided && score >= needed["three-runs"] && !record.finished.includes(run.seed);
  const measure = run.rewound ? 0 : modeMeasure(run);
  return mergeRecords(record, {
    best: score,
    best_fresh: unaided ? score : 0,
    mode_bests: measure ? { [run.mode]: measure } : {},
    stars: starsFor(outcome, needed),
    finished: run.over ? [run.seed] : [],
    clean: isClean ? [run.seed] : [],
  });
}

/**
 * @param {PlayerRecord} one
 * @param {PlayerRecord} other
 * @returns {PlayerRecord}
 */
export function mergeRecords(one, other) {
  const clean = union(one.clean, other.clean);
  const modeBests = { ...one.mode_bests };
  for (const [mode, best] of Object.entries(other.mode_bests))
    modeBests[mode] = Math.max(best, modeBests[mode] ?? 0);
  return {
    best: Math.max(one.best, other.best),
    best_fresh: Math.max(one.best_fresh, other.best_fresh),
    mode_bests: modeBests,
    stars: union(one.stars, other.stars, clean.length >= CLEAN_RUNS_FOR_STAR ? ["three-runs"] : []).sort(),
    finished: union(one.finished, other.finished),
    clean,
  };
}

/**
 * The number whose highest value is the run's mode's own best.
 * @param {Pick<Run, "mode" | "position">} run
 */
export function modeMeasure({ mode, position }) {
  if (mode === "zen") return position.calm;
  return mode === "hunt" ? position.streak : position.score;
}

/**
 * @template T
 * @param {T[][]} lists
 */
const union = (...lists) => [...new Set(lists.flat())];

/** @type {(outcome: Outcome, needed: Record<string, number>) => string[]} */
function starsFor({ position, cleared }, needed) {
  const earned = {
    "first-piece": true,
    "first-line": cleared.length >= 1,
    double: cleared.length >= 2,
    cross: crossingOf(cleared),
    "score-300": position.score >= needed["score-300"],
    "score-600": position.score >= needed["score-600"],
    "ten-lines": position.lines >= 10,
  };
  return Object.entries(earned).flatMap(([star, reached]) => (reached ? [star] : []));
}
