/** Chooses the run that a page opens on: the server's, unless this browser holds something newer. */

import { logEndOf, Replica } from "./replica.js";

/** @import {Setup} from "../engine/rules/setup.js" */
/** @import {RunStore} from "./run-store.js" */
/** @import {Boot, EndlessStart, Scope} from "./types.js" */

/** At `/`. game/pages/game.py has the same. */
const ENDING_STAYS_MS = 60 * 60 * 1000;

/**
 * Whether an address leaves it open which run is meant.
 * @param {Scope} scope
 */
const isOpenEnded = (scope) => !("run" in scope || "seed" in scope || scope.setup?.pieces);

/** @type {(scope: Scope) => boolean} Going to a run's or an edition's address is choosing it; merely resuming is not. */
const isChosen = (scope) => Object.keys(scope).length > 0;

/**
 * An address that asks for a game to play passes over an ending. `/` keeps the last one for a while.
 * @param {Replica} replica
 * @param {Scope} scope
 */
export const isOldEnding = ({ run, touched }, scope) =>
  run.over && isOpenEnded(scope) && (isChosen(scope) || Date.now() - touched > ENDING_STAYS_MS);

/**
 * The run that a tab showed before it was reloaded, unless its address names one.
 * @param {RunStore} store
 * @param {Scope} scope
 * @param {string} [shown]
 */
export const reloadedRun = (store, scope, shown) =>
  shown && !scope.run && store.list(scope).some(({ summary }) => summary.run === shown)
    ? store.load(shown)
    : null;

/**
 * @param {RunStore} store
 * @param {Boot} boot
 * @param {number} askedAt When the page was requested. The session's `age` was measured after that, so in a
 *   close call this browser's own latest choice wins.
 * @param {string} [shown] The run that this tab showed, if it has been reloaded.
 */
export function resumeRun(store, { session, scope, offered }, askedAt, shown) {
  const now = store.correctTimes();
  const servedTouched = session.age === undefined ? 0 : askedAt - session.age;
  const own = reloadedRun(store, scope, shown);
  const held = own ?? newerRun(store, scope, servedTouched);
  let replica = held && held.id !== session.run ? held : served(store, session);
  // The server has judged the endings that it knows of.
  if (!own && !session.live.over && isOldEnding(replica, scope))
    replica = Replica.fresh(offered ?? session, { mode: session.mode, setup: session.setup });
  if (replica.id === session.run) replica.touched = Math.max(replica.touched, servedTouched);
  if (isChosen(scope) || replica.touched === 0) replica.touched = now;
  return replica;
}

/**
 * @param {RunStore} store
 * @param {Scope} scope
 * @param {number} servedTouched
 */
function newerRun(store, scope, servedTouched) {
  const latest = store.list(scope).find(({ summary }) => summary.allows.local_resume);
  const replica = latest && latest.touched > servedTouched ? store.load(latest.summary.run) : null;
  if (!replica?.run.over || !isOpenEnded(scope)) return replica;
  const isKnownToServer = replica.owner !== "" && replica.pending.length === 0;
  return isKnownToServer || isOldEnding(replica, scope) ? null : replica;
}

/**
 * The latest run that this browser holds on a setup, or else a new one. One that is dealt gets another deal.
 * @param {RunStore} store
 * @param {Required<Boot>["offered"]} edition
 * @param {Setup} setup
 * @param {EndlessStart} [start] Makes a new run an endless puzzle.
 */
export function runOnSetup(store, edition, setup, start) {
  if (!setup.pieces) return Replica.fresh(edition, { setup });
  const [held] = store.list({ edition: edition.rules.id, setup });
  return (held && store.load(held.summary.run)) || Replica.fresh(edition, { seed: 0, setup, ...start });
}

/**
 * @param {RunStore} store
 * @param {string} run
 * @param {Boot["session"] | null} session
 */
export const runToReview = (store, run, session) =>
  session?.run === run ? served(store, session) : store.load(run);

/**
 * @param {RunStore} store
 * @param {Boot["session"]} session
 */
function served(store, session) {
  const held = store.load(session.run);
  if (!held) {
    const replica = Replica.of(session);
    store.catchUp(replica);
    return replica;
  }
  held.ms = Math.max(held.ms, session.ms);
  if (held.includes(session.seq, session.last)) {
    const confirmed = held.confirm(session.seq);
    held.rebase(logEndOf(session), held.pending);
    store.settle(held, confirmed);
  } else if (held.pending.length === 0 && session.seq >= held.confirmed.seq)
    held.rebase(logEndOf(session), []);
  if (session.age === undefined) held.owner = "";
  return held;
}
