/** The greedy player: it takes whatever looks best now, and never looks ahead. */

import { countBits, countTouching, land } from "../coach/bits.js";
import { colOf, pieceOf, rowOf } from "./tree.js";

/** @import {Tree} from "./tree.js" */

/** More than any piece's outline, so that a line outweighs any fit. */
const LINE = 128;
const TARGET = 32 * LINE;

/** @type {(tree: Tree, depth: number, move: number) => number} */
export const touchingEdges = (tree, depth, move) =>
  countTouching(tree.boards[depth], tree.shapes[pieceOf(move)], rowOf(move), colOf(move));

/**
 * How good a move looks: by marked squares cleared, then lines, then touching edges.
 * @param {Tree} tree
 * @param {number} depth
 * @param {number} move
 */
export function appealOf(tree, depth, move) {
  const lines = tree.linesClearedBy(depth, move);
  let collected = 0;
  if (lines && tree.kind === "collect") {
    land(tree.boards[depth], tree.shapes[pieceOf(move)], rowOf(move), colOf(move), tree.spare);
    for (const [row, bits] of tree.targets[depth].entries()) collected += countBits(bits & ~tree.spare[row]);
  }
  return collected * TARGET + lines * LINE + touchingEdges(tree, depth, move);
}

/**
 * Plays to the end, and leaves the states that it passed in the tree.
 * @param {Tree} tree
 * @param {() => number} whim Added to each move's appeal, to make a careless player.
 */
export function playGreedily(tree, whim = () => 0) {
  /** @type {number[]} */
  const moves = [];
  for (let depth = 0; ; depth++) {
    let [best, highest] = [-1, -1];
    for (const move of tree.moves(depth)) {
      const appeal = appealOf(tree, depth, move) + whim();
      if (appeal > highest) [best, highest] = [move, appeal];
      tree.budget.left--;
    }
    if (best < 0) return { moves, solved: false };
    tree.play(depth, best);
    moves.push(best);
    if (tree.isSolved(depth + 1)) return { moves, solved: true };
  }
}
