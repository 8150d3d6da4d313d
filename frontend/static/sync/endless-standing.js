/**
 * Where a player stands in endless puzzles. A setup's seed deals nothing, so an endless run's holds the level and
 * the first tries in a row that it began with. game/puzzles/endless.py reads the same from the logged runs.
 */

import { FIRST_TRY, markOf, UNSOLVED } from "./puzzle-marks.js";

/** @import {Mark} from "./puzzle-marks.js" */
/** @import {Replica} from "./replica.js" */
/** @import {SafeStorage} from "./storage.js" */
/** @import {Summary} from "./types.js" */
/** @typedef {{level: number, streak: number, best: number}} Standing */
/** @typedef {Standing & {run: string, isOpen: boolean}} Latest `isOpen` while the latest run has no result. */
/** @typedef {Latest & {mark: Mark, runs: string[]}} Stored */

export const LEVELS = 20;
const FIRST_LEVEL = 2;
/** By mark. They balance where a little over half of the puzzles are solved at the first try. */
const LEVEL_STEPS = [-2, -1, 1];
const SEEDS_PER_STREAK = 32;
const LONGEST_STREAK = 2 ** 16 - 1;
const FIRST_SEED = 2 ** 32 - SEEDS_PER_STREAK * (LONGEST_STREAK + 1);
const RUNS_REMEMBERED = 100;
const KEY = "endless";

/** @param {Pick<Summary, "seed" | "setup">} summary */
export const isEndless = ({ seed, setup }) => Boolean(setup) && seed >= FIRST_SEED;

/** @param {{level: number, streak: number}} standing */
export const seedAt = ({ level, streak }) =>
  FIRST_SEED + Math.min(streak, LONGEST_STREAK) * SEEDS_PER_STREAK + level;

/** @param {number} seed */
const standingIn = (seed) => ({
  level: Math.min((seed - FIRST_SEED) % SEEDS_PER_STREAK, LEVELS - 1),
  streak: Math.floor((seed - FIRST_SEED) / SEEDS_PER_STREAK),
});

/** @type {(before: {level: number, streak: number}, mark: Mark) => {level: number, streak: number}} */
const standingAfter = ({ level, streak }, mark) => ({
  level: Math.max(0, Math.min(level + LEVEL_STEPS[mark], LEVELS - 1)),
  streak: mark === FIRST_TRY ? streak + 1 : 0,
});

export class EndlessStanding {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Stored} */
  get now() {
    const first = {
      level: FIRST_LEVEL,
      streak: 0,
      best: 0,
      run: "",
      isOpen: false,
      mark: UNSOLVED,
      runs: [],
    };
    return this.#storage.get(KEY) ?? first;
  }

  /** What the next puzzle begins with. To move on from an open one is to leave it unsolved. */
  get next() {
    const { now } = this;
    return now.isOpen ? standingAfter(now, UNSOLVED) : { level: now.level, streak: now.streak };
  }

  /**
   * Only the latest run counts: an earlier one, opened again from History, changes nothing.
   * @param {Pick<Replica, "id" | "summary" | "run" | "next">} replica An endless run.
   */
  note({ id, summary, run, next }) {
    const { now } = this;
    const isNew = id !== now.run;
    if (summary.practice || (isNew && (next.seq > 1 || now.runs.includes(id)))) return;
    if (!isNew && now.mark !== UNSOLVED) return;
    const mark = markOf(run);
    const before = standingIn(summary.seed);
    const isOpen = !run.outcome;
    const isSpoilt = run.hints + run.undos + run.restarts > 0;
    const { level, streak } = isOpen
      ? { ...before, ...(isSpoilt && { streak: 0 }) }
      : standingAfter(before, mark);
    const runs = isNew ? [...now.runs, id].slice(-RUNS_REMEMBERED) : now.runs;
    this.#storage.set(KEY, { level, streak, best: Math.max(now.best, streak), run: id, isOpen, mark, runs });
  }

  /**
   * @param {Latest & {mark: Mark}} served
   * @param {boolean} hasUnsent Whether this browser has endless moves that the server lacks.
   */
  mergeFromServer(served, hasUnsent) {
    const { now } = this;
    // Runs made offline may arrive out of order, so among this browser's own it knows best which is the latest.
    const isAhead = hasUnsent || !served.run || (served.run !== now.run && now.runs.includes(served.run));
    this.#storage.set(KEY, { ...now, ...(!isAhead && served), best: Math.max(now.best, served.best) });
  }
}
