/** Commands form a tree through `seq` and `prev`. These sort the ones a browser holds against a log. */

/** @import {Command} from "./types.js" */

/** @param {Command[]} commands */
function childrenFinder(commands) {
  /** @type {Map<string, Command[]>} */
  const children = new Map();
  for (const command of commands) {
    const parent = `${command.seq - 1}:${command.prev}`;
    const siblings = children.get(parent) ?? [];
    if (!siblings.some(({ id }) => id === command.id)) children.set(parent, [...siblings, command]);
  }
  return (/** @type {number} */ seq, /** @type {string} */ id) => children.get(`${seq}:${id}`) ?? [];
}

/**
 * The commands that continue from `seq` and `last`. Where there is a choice, the one listed first wins.
 * @param {number} seq
 * @param {string} last
 * @param {Command[]} commands
 */
export function continuationOf(seq, last, commands) {
  const childrenOf = childrenFinder(commands);
  const chain = [];
  for (let [next] = childrenOf(seq, last); next; [next] = childrenOf(next.seq, next.id)) chain.push(next);
  return chain;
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
