/** A puzzle's main grade. */

import { hasRoom, lowestBit } from "../coach/bits.js";

/** @import {Tree} from "./tree.js" */

/**
 * The exact chance of a solution from a player who picks evenly among all legal moves, every time.
 * @param {Tree} tree
 */
export function chanceByRandomPlay(tree) {
  /** @type {Map<string, number>} */
  const known = new Map();

  /** @type {(depth: number) => number} */
  function chanceAt(depth) {
    if (tree.kind === "fit" && depth === tree.height - 1)
      return Number(hasRoom(tree.boards[depth], tree.shapes[lowestBit(tree.unplaced[depth])]));
    if (tree.isHopeless(depth)) return 0;
    const key = tree.key(depth);
    let chance = known.get(key);
    if (chance !== undefined) return chance;
    const moves = tree.moves(depth);
    let sum = 0;
    for (const move of moves) {
      tree.play(depth, move);
      sum += tree.isSolved(depth + 1) ? 1 : chanceAt(depth + 1);
    }
    chance = sum && sum / moves.length;
    known.set(key, chance);
    return chance;
  }

  return chanceAt(0);
}
