/** The greedy player: it takes whatever looks best now, and never looks ahead. */

import { countBits } from "../coach/bits.js";
import { colOf, pieceOf, rowOf } from "./tree.js";

/** @import {Tree} from "./tree.js" */

/** More than any piece's outline, so that a line outweighs any fit. */
const LINE = 128;
const TARGET = 32 * LINE;

/** @type {(board: Int32Array, first: number, slices: Int32Array, shift: number) => number} */
function touchingEnds(board, first, slices, shift) {
  const farWall = 1 << ((board.length >> 1) - 1);
  let touching = 0;
  for (let slice = 0; slice < slices.length; slice++) {
    const [filled, bits] = [board[first + slice], slices[slice] << shift];
    touching += countBits(bits & ((filled << 1) | 1)) + countBits(bits & ((filled >> 1) | farWall));
  }
  return touching;
}

/** @type {(tree: Tree, depth: number, move: number) => number} The piece's edges that meet a wall or a filled square. */
export function touchingEdges(tree, depth, move) {
  const [board, shape] = [tree.boards[depth], tree.shapes[pieceOf(move)]];
  return (
    touchingEnds(board, rowOf(move), shape.rows, colOf(move)) +
    touchingEnds(board, tree.size + colOf(move), shape.cols, rowOf(move))
  );
}

/**
 * How good a move looks: by marked squares cleared, then lines, then touching edges.
 * @param {Tree} tree
 * @param {number} depth
 * @param {number} move
 */
export function appealOf(tree, depth, move) {
  const [rows, cols] = [tree.fullRows(depth, move), tree.fullCols(depth, move)];
  let collected = 0;
  if (tree.kind === "collect" && rows | cols)
    for (const [row, bits] of tree.targets[depth].entries())
      collected += countBits((rows >> row) & 1 ? bits : bits & cols);
  return collected * TARGET + (countBits(rows) + countBits(cols)) * LINE + touchingEdges(tree, depth, move);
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
