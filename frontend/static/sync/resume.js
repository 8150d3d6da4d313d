/** Chooses the run that a page opens on: the server's, unless this browser holds something newer. */

import { pointOf, Replica } from "./replica.js";

/** @import {Shelf} from "./shelf.js" */
/** @import {Boot} from "./types.js" */

/**
 * @param {Shelf} shelf
 * @param {Boot} boot
 * @param {number} askedAt When the page was requested. The session's `age` was measured after that, so in a
 *   close call this browser's own latest choice wins.
 */
export function resumeRun(shelf, { session, scope }, askedAt) {
  const servedTouched = session.age === undefined ? 0 : askedAt - session.age;
  const [latest] = shelf.list(scope);
  const isNewer = latest && latest.header.run !== session.run && latest.touched > servedTouched;
  const replica = (isNewer && shelf.load(latest.header.run)) || served(shelf, session);
  if (replica.id === session.run) replica.touched = Math.max(replica.touched, servedTouched);
  // Going to a run's or an edition's address is choosing it; merely resuming is not.
  if (Object.keys(scope).length > 0 || replica.touched === 0) replica.touched = Date.now();
  return replica;
}

/**
 * @param {Shelf} shelf
 * @param {string} run
 * @param {Boot["session"] | null} session
 */
export const runToReview = (shelf, run, session) =>
  session?.run === run ? served(shelf, session) : shelf.load(run);

/**
 * @param {Shelf} shelf
 * @param {Boot["session"]} session
 */
function served(shelf, session) {
  const held = shelf.load(session.run);
  if (!held) {
    const replica = Replica.of(session);
    shelf.catchUp(replica);
    return replica;
  }
  held.ms = Math.max(held.ms, session.ms);
  if (held.passes(session.seq, session.last)) {
    const confirmed = held.confirm(session.seq);
    held.rebase(pointOf(session), held.pending);
    shelf.settle(held, confirmed);
  } else if (held.pending.length === 0 && session.seq >= held.confirmed.seq)
    held.rebase(pointOf(session), []);
  if (session.age === undefined) held.owner = "";
  return held;
}
