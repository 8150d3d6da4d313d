/** Brings what this browser holds of a run into step with the server's log, losing no placement. */

import { isAssisted } from "../../engine/rules/run.js";
import { continuationOf, moveOntoLog, sortAgainst } from "../branches.js";
import { derivedRunId } from "../ids.js";
import { logEndOf } from "../replica.js";

/** @import {Replica} from "../replica.js" */
/** @import {RunStore} from "../run-store.js" */
/** @import {Command, Session} from "../types.js" */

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

/**
 * The server's history wins. What continues its position becomes pending, and what lost to it becomes a fork.
 * @param {RunStore} store
 * @param {Replica} replica
 * @param {Session} session
 * @param {Command[]} log
 * @returns {{forks: {fork: Replica, placements: number}[], hasLost: boolean, hasParted: boolean}}
 *   `hasParted` if the server's history was another than the one played here.
 */
export function reconcile(store, replica, session, log) {
  const { id } = replica;
  const unsent = store.outbox.list(id);
  const played = [...replica.pending, ...store.archive.read(id), ...unsent];
  // A result that was reached here owes nothing to a hint or an undo elsewhere.
  const isUnaided =
    replica.pending.length > 0 && replica.run.over && replica.holdsResult && !isAssisted(replica.run);
  const held = isUnaided ? played : moveOntoLog(log, played);
  const moved = held.filter((command, index) => command !== played[index]);
  for (const command of moved) store.outbox.add(id, command);
  const { losing, orphans } = sortAgainst(log, held);
  const forks = losing.flatMap((branch) => {
    const placements = branch.filter(({ op }) => op === "place").length;
    const [{ seq, id: first }] = branch;
    if (placements === 0) return [];
    const fork = store.addFork(replica, derivedRunId(`${id} ${seq} ${first}`), log.slice(0, seq - 1), branch);
    return [{ fork, placements }];
  });

  const { seq, last } = replica.confirmed;
  const isShownKept =
    seq === 0 || [...log, ...played].some((command) => command.seq === seq && command.id === last);
  const chain = continuationOf(session.seq, session.last, held);
  replica.rebase(logEndOf(session), chain);
  const illegal = chain.slice(replica.pending.length);
  store.archive.write(id, log);
  store.save(replica);
  const logged = [...unsent, ...moved].filter((command) => log[command.seq - 1]?.id === command.id);
  const outdated = played.filter((command, index) => command !== held[index]);
  for (const command of [...logged, ...outdated, ...losing.flat(), ...orphans, ...illegal])
    store.outbox.remove(id, command);
  const hasLost = !isShownKept || orphans.length > 0 || illegal.length > 0;
  return { forks, hasLost, hasParted: forks.length > 0 || moved.length > 0 };
}
