/** Brings what this browser holds of a run into line with the server's log, losing no placement. */

import { lineFrom, sortAgainst } from "./branches.js";
import { derivedRunId } from "./ids.js";
import { pointOf } from "./replica.js";

/** @import {Replica} from "./replica.js" */
/** @import {Shelf} from "./shelf.js" */
/** @import {Command, Session} from "./types.js" */

/**
 * The usual case, which needs no log: the server is somewhere on this tab's own line.
 * @param {Shelf} shelf
 * @param {Replica} replica
 * @param {Session} session
 * @returns {boolean} Whether that settled everything.
 */
export function reconcileQuickly(shelf, replica, session) {
  if (!replica.passes(session.seq, session.last)) return false;
  const confirmed = replica.confirm(session.seq);
  const isWhole = replica.rebase(pointOf(session), replica.pending);
  shelf.settle(replica, confirmed);
  const hasLog = (shelf.archive.read(replica.id)[session.seq - 1]?.id ?? "") === session.last;
  return isWhole && hasLog && !hasStrays(shelf, replica);
}

/**
 * Whether the outbox holds commands, perhaps a closed tab's, that are off this tab's line.
 * @param {Shelf} shelf
 * @param {Replica} replica
 */
export const hasStrays = (shelf, replica) =>
  shelf.outbox
    .list(replica.id)
    .some(({ seq, id }) => seq <= replica.confirmed.seq || !replica.passes(seq, id));

/**
 * The server's history wins. What continues it becomes pending, and what it beat becomes a fork.
 * @param {Shelf} shelf
 * @param {Replica} replica
 * @param {Session} session
 * @param {Command[]} log
 * @returns {{forks: {fork: Replica, placements: number}[], hasLost: boolean}}
 */
export function reconcile(shelf, replica, session, log) {
  const { id } = replica;
  const unsent = shelf.outbox.list(id);
  const held = [...replica.pending, ...shelf.archive.read(id), ...unsent];
  const { beaten, orphans } = sortAgainst(log, held);
  const forks = beaten.flatMap((branch) => {
    const placements = branch.filter(({ op }) => op === "place").length;
    const [{ seq, id: first }] = branch;
    if (placements === 0) return [];
    const fork = shelf.addFork(replica, derivedRunId(`${id} ${seq} ${first}`), log.slice(0, seq - 1), branch);
    return [{ fork, placements }];
  });

  const { seq, last } = replica.confirmed;
  const isShownKept =
    seq === 0 || [...log, ...held].some((command) => command.seq === seq && command.id === last);
  const line = lineFrom(session.seq, session.last, held);
  replica.rebase(pointOf(session), line);
  const illegal = line.slice(replica.pending.length);
  shelf.archive.write(id, log);
  shelf.save(replica);
  const logged = unsent.filter((command) => log[command.seq - 1]?.id === command.id);
  for (const command of [...logged, ...beaten.flat(), ...orphans, ...illegal])
    shelf.outbox.remove(id, command);
  return { forks, hasLost: !isShownKept || orphans.length > 0 || illegal.length > 0 };
}
