/** Records that a match or daily game had help from outside its own page. */

import { randomCommandId } from "./ids.js";

/** @import {Replica} from "./replica.js" */
/** @import {RunStore} from "./run-store.js" */

/**
 * Logs a hint, unless help would cost the run nothing. It waits in the outbox, from where any page sends it.
 * It has no `at`, so the run does not become the current one.
 * @param {RunStore} store
 * @param {Replica} replica
 * @param {number} made When the help was had.
 * @returns {boolean} Whether it was logged.
 */
export function noteHelp(store, replica, made = Date.now()) {
  store.catchUp(replica);
  if (!replica.isPostable) return false;
  replica.extend({ ...replica.next, id: randomCommandId(), op: "hint", ms: Math.round(replica.ms), made });
  store.addNewest(replica);
  return true;
}
