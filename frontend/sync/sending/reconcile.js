/** Brings what this browser holds of a run into step with the server's log, losing no placement. */

import { isAssisted } from "../../engine/rules/run.js";
import { moveOntoLog, sortAgainst } from "../branches.js";
import { continuationOf } from "../chains.js";
import { noteHelp } from "../help.js";
import { derivedRunId } from "../ids.js";
import { logEndOf } from "../replica.js";
import { openRun } from "./opening.js";

/** @import {Replica} from "../replica.js" */
/** @import {RunStore} from "../run-store.js" */
/** @import {Command, Request, Session} from "../types.js" */

/**
 * The server's whole log, and the session that it leads to.
 * @param {Request} request
 * @param {string} run
 * @param {Command[]} held The start of the log as this browser remembers it, to spare fetching that again.
 * @returns {Promise<{session: Session, log: Command[]}>}
 */
export async function fetchLog(request, run, held) {
  // The last held command is fetched again, as proof that the server has the same history.
  const log = held.slice(0, -1);
  for (;;) {
    const session = await openRun(request, { run, since: log.length });
    for (const command of session.commands ?? []) log.push({ ...command, prev: log.at(-1)?.id ?? "" });
    if (log[held.length - 1]?.id !== held.at(-1)?.id) return fetchLog(request, run, []);
    if (!session.more) return { session, log };
  }
}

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
    replica.pending.length > 0 && replica.run.over && replica.isRescuable && !isAssisted(replica.run);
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
  // Help was had, whichever moves won.
  if (losing.flat().some(({ op }) => op === "hint") && !forks.some(({ fork }) => fork.summary.fork?.rescued))
    noteHelp(store, replica);
  const hasLost = !isShownKept || orphans.length > 0 || illegal.length > 0;
  return { forks, hasLost, hasParted: forks.length > 0 || moved.length > 0 };
}
