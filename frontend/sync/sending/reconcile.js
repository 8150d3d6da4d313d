/** Brings what this browser holds of a run into step with the server's log, losing no placement. */

import { isAssisted } from "../../engine/rules/run.js";
import { moveOntoLog, sortAgainst } from "../branches.js";
import { continuationOf } from "../chains.js";
import { noteHelp } from "../help.js";
import { derivedRunId, randomCommandId } from "../ids.js";
import { logEndOf } from "../replica.js";
import { openRun, RefusedError, UNKNOWN_AGE } from "./opening.js";

/** @import {Replica} from "../replica.js" */
/** @import {RunStore} from "../run-store.js" */
/** @import {Command, Request, Session} from "../types.js" */

/**
 * The server's whole log, and the session that it leads to.
 * @param {Request} request
 * @param {RunStore} store
 * @param {string} run
 * @param {Command[]} held The start of the log as this browser remembers it, to spare fetching that again.
 * @returns {Promise<{session: Session, log: Command[]}>}
 */
export async function fetchLog(request, store, run, held = store.archive.read(run)) {
  // The last held command is fetched again, as proof that the server has the same history.
  const log = held.slice(0, -1);
  for (;;) {
    const session = await openRun(request, { run, since: log.length });
    for (const command of session.commands ?? []) log.push({ ...command, prev: log.at(-1)?.id ?? "" });
    if (log[held.length - 1]?.id !== held.at(-1)?.id) return fetchLog(request, store, run, []);
    if (!session.more && !(await sendLateHelp(request, store, session))) return { session, log };
  }
}

/**
 * For a match that has ended elsewhere while help waited here. The server takes it if it came before the end.
 * @param {Request} request
 * @param {RunStore} store
 * @param {Session} session
 * @returns {Promise<boolean>} Whether the log has grown.
 */
async function sendLateHelp(request, store, { run, seq, last, live, match }) {
  const hints = store.outbox.list(run).filter(({ op }) => op === "hint");
  if (!match || !live.over || isAssisted(live) || hints.length === 0) return false;
  const made = Math.max(0, Date.now() - Math.min(...hints.map(whenMade)));
  const hint = { seq: seq + 1, prev: last, id: randomCommandId(), op: "hint", age: UNKNOWN_AGE, made };
  const reply = await request({ type: "command", run, ...hint });
  if (reply.type === "refused" && reply.code !== "run_over") throw new RefusedError(reply);
  return reply.type === "accepted";
}

/** @param {Command} command */
const whenMade = ({ made, at }) => made ?? at ?? Date.now();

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
  const hint = losing.flat().find(({ op }) => op === "hint");
  if (hint && !forks.some(({ fork }) => fork.summary.fork?.rescued)) noteHelp(store, replica, whenMade(hint));
  const hasLost = !isShownKept || orphans.length > 0 || illegal.length > 0;
  return { forks, hasLost, hasParted: forks.length > 0 || moved.length > 0 };
}
