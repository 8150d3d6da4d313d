/** The exact solver: a depth-first search that skips only what is proved hopeless or has failed before. */

import { meetsGoal } from "../../rules/setup.js";
import { appealOf } from "./greedy.js";
import { taskAt } from "./task.js";
import { OverBudget, placementOf, Tree } from "./tree.js";

/** @import {Edition} from "../../rules/edition.js" */
/** @import {Placement, Position} from "../../rules/position.js" */
/** @import {Setup} from "../../rules/setup.js" */

/**
 * @typedef {object} Limits On what counts as a solution. Each may depend only on the state at its depth.
 * @property {number} [moves] The most that it may take.
 * @property {(depth: number, moves: number[]) => number[]} [allowed] Those of the legal moves that it may use.
 * @property {(depth: number) => boolean} [through] It must pass through such a state.
 *
 * @typedef {{verdict: "solvable", placements: Placement[]} | {verdict: "unsolvable" | "unknown"}} Answer
 */

const HINT_BUDGET = 3_000_000;
const SHORTENING_BUDGET = 300_000;
/** Above any move, so that one number can hold a move and its appeal. */
const MOVE_RANGE = 1 << 13;

/**
 * A solution's moves, or null if there is none.
 * @param {Tree} tree
 * @param {Limits} limits
 */
export function solve(tree, { moves: last = tree.height, allowed, through } = {}) {
  /** @type {Set<string>} */
  const seen = new Set();

  /** @type {(depth: number, passed: boolean) => number[] | null} */
  function search(depth, passed) {
    if (tree.isHopeless(depth, last)) return null;
    const known = seen.size;
    if (seen.add(tree.key(depth, Number(passed))).size === known) return null;
    const legal = tree.moves(depth);
    const moves = allowed ? allowed(depth, legal) : legal;
    for (const move of depth + 1 < last ? bestFirst(tree, depth, moves) : moves) {
      tree.play(depth, move);
      const passes = passed || Boolean(through?.(depth + 1));
      if (tree.isSolved(depth + 1)) {
        if (passes) return [move];
        continue;
      }
      const rest = search(depth + 1, passes);
      if (rest) return [move, ...rest];
    }
    return null;
  }

  return search(0, !through);
}

/**
 * Finds solutions sooner, and finds those that look sensible.
 * @type {(tree: Tree, depth: number, moves: number[]) => number[]}
 */
function bestFirst(tree, depth, moves) {
  tree.budget.left -= moves.length;
  return moves
    .map((move) => appealOf(tree, depth, move) * MOVE_RANGE + move)
    .sort((a, b) => b - a)
    .map((rated) => rated % MOVE_RANGE);
}

/**
 * A solution for hints: the shortest, unless proving that takes too long.
 * @param {Edition} edition
 * @param {Setup} setup
 * @param {Position} position
 * @returns {Answer}
 */
export function answerFor(edition, setup, position, left = HINT_BUDGET) {
  if (meetsGoal(setup, position)) return { verdict: "solvable", placements: [] };
  const tree = new Tree(edition, taskAt(edition, setup, position), { left });
  let best = null;
  try {
    let found = solve(tree);
    tree.budget.left = SHORTENING_BUDGET;
    for (; found; found = solve(tree, { moves: found.length - 1 })) best = found;
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    if (!best) return { verdict: "unknown" };
  }
  return best ? { verdict: "solvable", placements: best.map(placementOf) } : { verdict: "unsolvable" };
}
