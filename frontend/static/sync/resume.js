/** Chooses the run that a page opens on: the server's, unless this browser holds something newer. */

import { randomRunId } from "./ids.js";
import { logEndOf, Replica } from "./replica.js";

/** @import {Setup} from "../rules/setup.js" */
/** @import {RunStore} from "./run-store.js" */
/** @import {Boot, EndlessStart} from "./types.js" */

/**
 * @param {RunStore} store
 * @param {Boot} boot
 * @param {number} askedAt When the page was requested. The session's `age` was measured after that, so in a
 *   close call this browser's own latest choice wins.
 */
export function resumeRun(store, { session, scope }, askedAt) {
  const now = store.correctTimes();
  const servedTouched = session.age === undefined ? 0 : askedAt - session.age;
  // Whether a race is still on is for the server to say.
  const latest = store.list(scope).find(({ confirmed }) => !confirmed.run.race);
  const isNewer = latest && latest.summary.run !== session.run && latest.touched > servedTouched;
  const replica = (isNewer && store.load(latest.summary.run)) || served(store, session);
  if (replica.id === session.run) replica.touched = Math.max(replica.touched, servedTouched);
  // Going to a run's or an edition's address is choosing it; merely resuming is not.
  if (Object.keys(scope).length > 0 || replica.touched === 0) replica.touched = now;
  return replica;
}

/**
 * The latest run that this browser holds on a setup, or else a new one.
 * @param {RunStore} store
 * @param {Required<Boot>["offered"]} edition
 * @param {Setup} setup
 * @param {EndlessStart} [start] Makes a new run an endless puzzle.
 */
export function runOnSetup(store, { revision, rules }, setup, start) {
  const [held] = store.list({ edition: rules.id, setup });
  const summary = {
    run: randomRunId(),
    edition: rules.id,
    revision,
    seed: 0,
    setup,
    ...start,
    practice: false,
  };
  return (held && store.load(held.summary.run)) || new Replica({ ...summary, mode: "standard" }, rules);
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
