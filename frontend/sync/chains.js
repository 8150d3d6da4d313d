/** Commands form a tree through `seq` and `prev`. These follow it forwards. */

/** @import {Command} from "./types.js" */

/** @param {Command[]} commands */
export function childrenFinder(commands) {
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
