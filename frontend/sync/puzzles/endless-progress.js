/** The endless runs that this browser knows of: its own, and those that the server has told it about. */

import { compareStarts, NEWCOMER, orderOfPlay, standingFrom } from "./endless-standing.js";
import { FIRST_TRY, markOf, SOLVED } from "./puzzle-marks.js";
import { firstStanding, laterSolveOf } from "./upgrade.js";

/** @import {Run} from "../../engine/rules/run.js" */
/** @import {Result, Standing, Try} from "./endless-standing.js" */
/** @import {Replica} from "../replica.js" */
/** @import {RunStore} from "../run-store.js" */
/** @import {SafeStorage} from "../storage.js" */
/** @import {EndlessStart, Summary} from "../types.js" */
/** @typedef {{before: Standing, recent: Try[]}} Known `before` sums up the tries that are older than these. */

const KEY = "endless-tries";
const TRIES_KEPT = 200;

/** @type {(summary: Summary) => EndlessStart | null} Null unless it is an endless puzzle. */
export const endlessStartOf = ({ level, first_tries }) => (level ? { level, first_tries } : null);

/** @type {(run: Run, mark: number) => Result} */
function resultOf(run, mark) {
  if (mark === FIRST_TRY) return "first-try";
  if (mark) return laterSolveOf(run);
  if (run.over) return "failed";
  return run.practice || run.hints + run.undos > 0 ? "spoilt" : "open";
}

/** @type {(tried?: Try) => number} */
const markIn = (tried) =>
  tried?.result === "first-try" ? FIRST_TRY : tried?.result.startsWith("solved") ? SOLVED : 0;

export class EndlessProgress {
  #storage;

  /** @param {SafeStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Known} */
  get #known() {
    return this.#storage.get(KEY) ?? { before: firstStanding(this.#storage), recent: [] };
  }

  get standing() {
    const { before, recent } = this.#known;
    return standingFrom(recent, before);
  }

  get hasBegun() {
    const { before, recent } = this.#known;
    return recent.length > 0 || before.best > 0 || compareStarts(before, NEWCOMER) !== 0;
  }

  /**
   * The held puzzle that the player is at, if it is unfinished.
   * @param {RunStore} store
   */
  openIn(store) {
    const { standing } = this;
    const { latest } = standing;
    const begun = (latest?.result === "open" || latest?.result === "spoilt") && store.load(latest.run);
    const isWaiting = (/** @type {Replica} */ { next, id, summary }) =>
      next.seq === 1 &&
      !this.#known.recent.some(({ run }) => run === id) &&
      compareStarts(summary, standing) === 0;
    return begun || heldIn(store).find(isWaiting);
  }

  /**
   * @param {Pick<Replica, "id" | "summary" | "run" | "next" | "pending">} replica
   * @param {number} [mark] The best that it is known to have had, as a solve can be undone.
   */
  note({ id, summary, run, next, pending }, mark = 0) {
    const [start, seq] = [endlessStartOf(summary), next.seq - 1];
    const { before, recent } = this.#known;
    const held = recent.find((tried) => tried.run === id);
    // Of a run that it has never heard of, the server's word will come with the right times.
    if (!start || summary.practice || (held ? held.seq >= seq : pending.length === 0)) return;
    // After all that it was played after, whatever this clock says.
    const last = Math.max(0, ...recent.map(({ until }) => until));
    const until = Math.max(pending.at(-1)?.at ?? Date.now(), last + 1);
    const result = resultOf(run, Math.max(mark, markIn(held), markOf(run)));
    const tried = { run: id, ...start, result, seq, began: held?.began ?? until, until };
    this.#save(before, [...recent.filter((other) => other !== held), tried]);
  }

  /**
   * Notes the moves that were made in a tab or a release that did not.
   * @param {RunStore} store
   */
  catchUp(store) {
    for (const replica of heldIn(store).reverse()) this.note(replica, store.notesOf(replica.id).solved);
  }

  /**
   * Nothing known is forgotten, so an old page or a restored server takes nothing away.
   * @param {Known} served
   */
  mergeFromServer(served) {
    const own = this.#known;
    const since = (/** @type {Standing} */ { latest }) => latest?.began ?? 0;
    // A first standing has no time. It is needed only while the server knows of no run.
    const isOwnLater = since(own.before) > since(served.before) || served.recent.length === 0;
    const before = isOwnLater ? own.before : served.before;
    const tries = new Map(own.recent.map((tried) => [tried.run, tried]));
    for (const tried of served.recent) {
      const held = tries.get(tried.run);
      const isAhead = held && held.seq > tried.seq && !markIn(tried);
      tries.set(tried.run, isAhead ? { ...held, began: tried.began } : tried);
    }
    const best = Math.max(this.standing.best, served.before.best);
    const later = [...tries.values()].filter(({ began }) => began > since(before));
    this.#save({ ...before, best }, later);
  }

  /** @type {(before: Standing, tries: Try[]) => void} */
  #save = (before, tries) => {
    tries.sort(orderOfPlay);
    this.#storage.set(KEY, {
      before: standingFrom(tries.slice(0, -TRIES_KEPT), before),
      recent: tries.slice(-TRIES_KEPT),
    });
  };
}

/**
 * The endless runs that count, the one last chosen or moved in first.
 * @param {RunStore} store
 */
const heldIn = (store) =>
  store.all().flatMap(({ summary }) => (summary.level && !summary.practice && store.load(summary.run)) || []);
