/** Sorts the commands that a browser holds against a log. */

import { childrenFinder } from "./chains.js";

/** @import {Command} from "./types.js" */

/** @type {Partial<Record<Command["op"], number>>} How far each op that places nothing new moves along the undo line. */
const UNDO_STEPS = { hint: 0, undo: -1, redo: 1 };

/**
 * The `seq` that a branch can follow instead of its own parent: the last at which the log is at the same
 * position again, or the one at which it has been logged already.
 * @param {Command[]} log
 * @param {Command} root
 */
function laterParentOf(log, root) {
  let [parent, steps] = [root.seq - 1, 0];
  for (const { seq, id, op } of log.slice(parent)) {
    if (id === root.id || !(op in UNDO_STEPS)) break;
    steps += UNDO_STEPS[op] ?? 0;
    if (steps === 0) parent = seq;
  }
  return parent;
}

/**
 * Moves held commands past logged ones that left the position as it was, such as a hint. They keep their
 * ids, so every tab that holds them moves them alike.
 * @param {Command[]} log
 * @param {Command[]} held
 * @returns {Command[]} In the same order. Those that stay are the same objects.
 */
export function moveOntoLog(log, held) {
  /** @type {Map<string, Command>} */
  const moved = new Map();
  for (const branch of sortAgainst(log, held).losing) {
    const [root] = branch;
    const parent = laterParentOf(log, root);
    const distance = parent - (root.seq - 1);
    for (const command of distance > 0 ? branch : []) {
      const prev = command === root ? log[parent - 1].id : command.prev;
      moved.set(`${command.seq}:${command.id}`, { ...command, seq: command.seq + distance, prev });
    }
  }
  if (moved.size === 0) return held;
  // Where a branch's start is in the log already, its rest may have more to pass.
  return moveOntoLog(
    log,
    held.map((command) => moved.get(`${command.seq}:${command.id}`) ?? command),
  );
}

/**
 * @param {Command[]} log The server's whole log.
 * @param {Command[]} held
 * @returns {{losing: Command[][], orphans: Command[]}} Each branch that left the log before its end, first
 *   command first; and the commands that join nothing. The rest are in the log or continue it.
 */
export function sortAgainst(log, held) {
  /** @type {(seq: number) => string | undefined} */
  const idAt = (seq) => (seq === 0 ? "" : log[seq - 1]?.id);
  const missing = held.filter(({ seq, id }) => idAt(seq) !== id);
  const childrenOf = childrenFinder(missing);
  const parents = new Set(
    missing.filter(({ seq, prev }) => idAt(seq - 1) === prev).map(({ seq }) => seq - 1),
  );
  const branches = [...parents].flatMap((seq) =>
    childrenOf(seq, idAt(seq) ?? "").map((root) => {
      const branch = [root];
      for (const command of branch) branch.push(...childrenOf(command.seq, command.id));
      return branch;
    }),
  );
  const joined = new Set(branches.flat().map(({ seq, id }) => `${seq}:${id}`));
  return {
    losing: branches.filter(([root]) => root.seq <= log.length),
    orphans: missing.filter(({ seq, id }) => !joined.has(`${seq}:${id}`)),
  };
}
