/** Brings what this browser holds of a run into step with the server's log, losing no placement. */

import { isAssisted } from "../../engine/rules/run.js";
import { moveOntoLog, sortAgainst } from "../branches.js";
import { continuationOf } from "../chains.js";
import { noteHelp } from "../help.js";
import { derivedRunId } from "../ids.js";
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
    if (!session.more && !(await sendLostHelp(request, store, session, log))) return { session, log };
  }
}

/**
 * Reports help that lost to moves from elsewhere, and has no placement to be kept with. The server counts it
 * against any result that came after it. An ended match takes it itself, and otherwise a practice run does.
 * @param {Request} request
 * @param {RunStore} store
 * @param {Session} session
 * @param {Command[]} log
 * @returns {Promise<boolean>} Whether the log has grown.
 */
async function sendLostHelp(request, store, session, log) {
  const { run, seq, last, live, match, edition, revision, seed, setup } = session;
  const isOwn = Boolean(match) && live.over && !isAssisted(live);
  const [help] = sortAgainst(log, store.outbox.list(run))
    .losing.filter((branch) => isOwn || branch.every(({ op }) => op !== "place"))
    .flat()
    .filter((command) => isHelp(command) && !log.some(({ id }) => id === command.id))
    .sort((one, other) => whenMade(one) - whenMade(other));
  if (!help || live.practice) return false;
  /** @param {object} message */
  const send = async (message) => {
    const reply = await request({ ...message, age: UNKNOWN_AGE });
    if (reply.type === "refused" && !["run_over", "limit"].includes(reply.code))
      throw new RefusedError(reply);
    return reply.type !== "refused";
  };
  const hint = () => ({ id: help.id, op: "hint", made: Math.max(0, Date.now() - whenMade(help)) });
  if (isOwn) return send({ type: "command", ...hint(), run, seq: seq + 1, prev: last });
  const practice = { run: derivedRunId(`${run} ${help.id}`), edition, revision, seed, setup, practice: true };
  if (await send({ type: "open", ...practice }))
    await send({ type: "command", ...hint(), run: practice.run, seq: 1, prev: "" });
  return false;
}

/** @param {Command} command */
const isHelp = ({ op }) => op === "hint" || op === "undo";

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
