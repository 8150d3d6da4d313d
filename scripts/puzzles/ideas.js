/**
 * Proofs that a solvable puzzle needs an idea. Most forbid the idea, and have the exact solver find nothing.
 * Where an idea is a thing to avoid, they also show that the greedy player falls for it.
 */

import { countBits, hasRoom } from "../../frontend/engine/coach/bits.js";
import { HAND_SIZE } from "../../frontend/engine/rules/deal.js";
import { appealOf, playGreedily } from "../../frontend/engine/solver/greedy.js";
import { solve } from "../../frontend/engine/solver/solver.js";
import { pieceOf } from "../../frontend/engine/solver/tree.js";

/** @import {Tree} from "../../frontend/engine/solver/tree.js" */
/** @typedef {(tree: Tree) => boolean} Idea */

const BIG_PIECE_SQUARES = 5;
/** By how many squares one line must be fuller than another for a player to notice. */
const CLEAR_LEAD = 2;
const ORDERS_OF_A_HAND = ["012", "021", "102", "120", "201", "210"].map((order) => [...order].map(Number));

/** @type {(tree: Tree, uses: (depth: number, move: number) => unknown) => boolean} Every solution has such a move. */
const needsMove = (tree, uses) =>
  !solve(tree, { allowed: (depth, moves) => moves.filter((move) => !uses(depth, move)) });

/** @type {(tree: Tree, isTrap: (depth: number) => boolean) => boolean} Greed leads to such a state; no solution does. */
function mustAvoid(tree, isTrap) {
  const { moves } = playGreedily(tree);
  // A last move that goes wrong is only a miss.
  const falls = moves.some((_, depth) => depth + 1 < tree.height && isTrap(depth + 1));
  return falls && !solve(tree, { through: isTrap });
}

/** @param {Int32Array} board A word for each row, of the empty squares that have no empty neighbour. */
function loneHoles(board) {
  const size = board.length >> 1;
  /** @param {number} row */
  const open = (row) => (row < 0 || row >= size ? 0 : ~board[row] & ((1 << size) - 1));
  return Array.from(
    { length: size },
    (_, row) => open(row) & ~((open(row) << 1) | (open(row) >> 1) | open(row - 1) | open(row + 1)),
  );
}

/** @type {Idea} */
export const finishesLine = (tree) => needsMove(tree, (depth, move) => tree.linesClearedBy(depth, move));

/** @type {Idea} A piece has no room at the start, and every solution places it. */
export const makesRoom = (tree) =>
  tree.shapes.some(
    (shape, piece) =>
      shape && !hasRoom(tree.boards[0], shape) && needsMove(tree, (_, move) => pieceOf(move) === piece),
  );

/** @type {(tree: Tree, depth: number, move: number, kind: string, number?: number) => boolean} */
export const clears = (tree, depth, move, kind, number) =>
  tree
    .regionsClearedBy(depth, move)
    .some((line) => line.kind === kind && line.number === (number ?? line.number));

/** @type {Idea} */
export const crosses = (tree) =>
  needsMove(tree, (depth, move) => clears(tree, depth, move, "row") && clears(tree, depth, move, "column"));

/** @type {Idea} Of the first hand's six orders only one works, and it is not left to right. */
export function hasOneOrder(tree) {
  if (tree.height < HAND_SIZE) return false;
  const working = ORDERS_OF_A_HAND.filter((order) =>
    solve(tree, {
      allowed: (depth, moves) => moves.filter((move) => depth >= HAND_SIZE || pieceOf(move) === order[depth]),
    }),
  );
  return working.length === 1 && working[0] !== ORDERS_OF_A_HAND[0];
}

/** @type {Idea} Some marked square can only go with the emptier of its two lines. */
export function takesEmptierLine(tree) {
  if (tree.kind !== "collect") return false;
  const { size, boards, targets } = tree;
  for (let row = 0; row < size; row++)
    for (let col = 0; col < size; col++) {
      const rowLead = countBits(boards[0][row]) - countBits(boards[0][size + col]);
      if (!((targets[0][row] >> col) & 1) || Math.abs(rowLead) < CLEAR_LEAD) continue;
      /** @type {(depth: number, move: number) => unknown} */
      const takesIt = (depth, move) => {
        const [byRow, byCol] = [
          clears(tree, depth, move, "row", row),
          clears(tree, depth, move, "column", col),
        ];
        return (targets[depth][row] >> col) & 1 && (rowLead > 0 ? byCol && !byRow : byRow && !byCol);
      };
      if (needsMove(tree, takesIt)) return true;
    }
  return false;
}

/** @type {Idea} A big piece of a later hand has room at the start, and has it throughout every solution. */
export const savesBigSpace = (tree) =>
  tree.shapes.some(
    (shape, piece) =>
      piece >= HAND_SIZE &&
      shape.squares >= BIG_PIECE_SQUARES &&
      hasRoom(tree.boards[0], shape) &&
      mustAvoid(
        tree,
        (depth) => Boolean((tree.unplaced[depth] >> piece) & 1) && !hasRoom(tree.boards[depth], shape),
      ),
  );

/** @type {Idea} No solution makes a lone hole. The greedy player does, and ends with a line that lacks only that. */
export function leavesNoLoneHole(tree) {
  const { size, boards } = tree;
  const old = loneHoles(boards[0]);
  /** @param {number} depth */
  const newHoles = (depth) => loneHoles(boards[depth]).map((holes, row) => holes & ~old[row]);
  const end = playGreedily(tree).moves.length;
  /** @param {number} line */
  const lacksOne = (line) => countBits(boards[end][line]) === size - 1;
  const earlier = newHoles(Math.max(0, end - 1));
  const lasting = newHoles(end).map((holes, row) => holes & earlier[row]);
  const spoilsLine = lasting.some((holes, row) =>
    Array.from({ length: size }).some(
      (_, col) => (holes >> col) & 1 && (lacksOne(row) || lacksOne(size + col)),
    ),
  );
  return spoilsLine && mustAvoid(tree, (depth) => newHoles(depth).some(Boolean));
}

/** @type {Idea} The first move can clear a line, and no solution's does. */
export function holdsBack(tree) {
  const clearing = tree.moves(0).filter((move) => tree.linesClearedBy(0, move));
  return clearing.length > 0 && !solve(tree, { allowed: (depth, moves) => (depth ? moves : clearing) });
}

/** @type {Idea} Neither rows alone nor columns alone can empty the board. */
export const sweepsBothWays = (tree) =>
  tree.kind === "sweep" &&
  needsMove(tree, (depth, move) => clears(tree, depth, move, "row")) &&
  needsMove(tree, (depth, move) => clears(tree, depth, move, "column"));

/** @type {Idea} The first hand can be placed whole, but each of its best-looking plans loses. */
export function looksAhead(tree) {
  if (tree.height <= HAND_SIZE) return false;
  let [plans, highest] = [/** @type {number[][]} */ ([]), -1];
  /** @type {(plan: number[], appeal: number) => void} */
  function extend(plan, appeal) {
    const depth = plan.length;
    for (const move of tree.moves(depth)) {
      const total = appeal + appealOf(tree, depth, move);
      tree.play(depth, move);
      if (depth + 1 < HAND_SIZE) extend([...plan, move], total);
      else if (total > highest) [plans, highest] = [[[...plan, move]], total];
      else if (total === highest) plans.push([...plan, move]);
    }
  }
  extend([], 0);
  /** @param {number[]} plan */
  const wins = (plan) =>
    solve(tree, { allowed: (depth, moves) => (depth < HAND_SIZE ? [plan[depth]] : moves) });
  return plans.length > 0 && !plans.some(wins);
}

const LESSONS = [
  makesRoom,
  crosses,
  holdsBack,
  takesEmptierLine,
  savesBigSpace,
  leavesNoLoneHole,
  hasOneOrder,
];

/** @type {Idea} */
export function needsSeveral(tree) {
  let needed = 0;
  return [...LESSONS, sweepsBothWays, looksAhead].some((idea) => idea(tree) && ++needed === 3);
}
