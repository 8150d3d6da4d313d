/** Tells whether a run is simply ahead of the server, which needs none of reconcile.js. */

import { logEndOf } from "../replica.js";

/** @import {Replica} from "../replica.js" */
/** @import {RunStore} from "../run-store.js" */
/** @import {Session} from "../types.js" */

/**
 * The usual case, which needs no log: the server is somewhere on this tab's own chain.
 * @param {RunStore} store
 * @param {Replica} replica
 * @param {Session} session
 * @returns {boolean} Whether that settled everything.
 */
export function reconcileQuickly(store, replica, session) {
  if (!replica.includes(session.seq, session.last)) return false;
  const confirmed = replica.confirm(session.seq);
  const isWhole = replica.rebase(logEndOf(session), replica.pending);
  store.settle(replica, confirmed);
  const hasLog = (store.archive.read(replica.id)[session.seq - 1]?.id ?? "") === session.last;
  return isWhole && hasLog && !hasOtherBranches(store, replica);
}

/**
 * Whether the outbox holds commands, perhaps a closed tab's, that are off this tab's chain.
 * @param {RunStore} store
 * @param {Replica} replica
 */
export const hasOtherBranches = (store, replica) =>
  store.outbox
    .list(replica.id)
    .some(({ seq, id }) => seq <= replica.confirmed.seq || !replica.includes(seq, id));
