/** The exact solver: a depth-first search that skips only what is proved hopeless or has failed before. */

import { meetsGoal } from "../rules/setup.js";
import { appealOf } from "./greedy.js";
import { fitsOn, pack, plansFor, regionPlansFor } from "./packing.js";
import { taskAt } from "./task.js";
import { OverBudget, pieceOf, placementOf, Tree } from "./tree.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement, Position} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */

/**
 * @typedef {object} Limits On what counts as a solution. Each may depend only on the state at its depth.
 * @property {number} [moves] The most that it may take.
 * @property {(depth: number, moves: number[]) => number[]} [allowed] Those of the legal moves that it may use.
 * @property {(depth: number) => boolean} [through] It must pass through such a state.
 *
 * @typedef {{verdict: "solvable", placements: Placement[]} | {verdict: "unsolvable" | "unknown"}} Answer
 */

const HINT_BUDGET = 5_000_000;
/** Each search, and the most of the budget that it gets. The first settles nearly every puzzle of the game's own. */
const SEARCHES = /** @type {const} */ ([
  [solve, 0.04],
  [solveByPacking, 0.2],
  [solveByWidening, 0.36],
  [solve, 1],
]);
/** What each set of lines may cost at first, and by what factor that grows with each round. */
const [FIRST_ALLOWANCE, GROWTH] = [1000, 4];
const WIDENING = 1.4;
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
 * On an open board, `solve` can spend its whole budget after one bad first move. This tries only the few best-looking
 * moves of each state, and then more and more of them.
 * @param {Tree} tree
 */
export function solveByWidening(tree) {
  for (let width = 2; ; width = Math.ceil(width * WIDENING)) {
    let isWhole = true;
    /** @type {(depth: number, moves: number[]) => number[]} */
    const allowed = (depth, moves) => {
      const kept = [];
      for (const move of bestFirst(tree, depth, moves)) {
        tree.play(depth, move);
        if (tree.isSolved(depth + 1)) return [move];
        if (!tree.isHopeless(depth + 1) && kept.push(move) === width) break;
      }
      isWhole &&= kept.length < width;
      return kept;
    };
    const found = solve(tree, { allowed });
    if (found || isWhole) return found;
  }
}

/**
 * For `lines`, and any clearing with boxes, where nothing on an open board says which lines are meant. The sets of lines take turns, so that a
 * hopeless one cannot spend the whole budget.
 * @param {Tree} tree
 * @returns {number[] | undefined} Never null, since it proves nothing.
 */
export function solveByPacking(tree) {
  const { budget, kind, regions } = tree;
  let plans = [
    ...(regions && kind !== "fit" ? regionPlansFor(tree, regions) : []),
    ...(kind === "lines" ? plansFor(tree).filter(({ rows, cols }) => !regions || (rows && cols)) : []),
  ];
  for (let allowance = FIRST_ALLOWANCE; plans.length > 0; allowance *= GROWTH) {
    const unsettled = [];
    for (const plan of plans) {
      const keptBack = Math.max(budget.left - allowance, 0);
      budget.left -= keptBack;
      const found = unlessOverBudget(() => pack(tree, plan, (moves, packed) => inOrder(tree, moves, packed)));
      budget.left += keptBack;
      if (found || budget.left < 0) return found ?? undefined;
      if (found === undefined) unsettled.push(plan);
    }
    plans = unsettled;
  }
}

/**
 * A solution made of a packing's moves. A piece that has none goes to the best-looking place out of their way.
 * @type {(tree: Tree, packing: number[], packed: Int32Array) => number[] | null}
 */
function inOrder(tree, packing, packed) {
  const used = new Set(packing.map(pieceOf));
  /** @type {(depth: number, moves: number[]) => number[]} */
  const allowed = (depth, moves) => {
    const aside = moves.filter((move) => !used.has(pieceOf(move)) && fitsOn(tree, packed, move));
    return [...packing.filter((move) => moves.includes(move)), ...bestFirst(tree, depth, aside).slice(0, 1)];
  };
  return solve(tree, { allowed });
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
export function answerFor(edition, setup, position, budget = HINT_BUDGET) {
  if (meetsGoal(setup, position)) return { verdict: "solvable", placements: [] };
  const tree = new Tree(edition, taskAt(edition, setup, position));
  let left = budget;
  for (const [search, share] of SEARCHES) {
    const allowance = Math.min(budget * share, left);
    tree.budget.left = allowance;
    const found = unlessOverBudget(() => search(tree));
    left -= allowance - tree.budget.left;
    if (found) return { verdict: "solvable", placements: shortened(tree, found).map(placementOf) };
    if (found === null) return { verdict: "unsolvable" };
  }
  return { verdict: "unknown" };
}

/** @type {(tree: Tree, solution: number[]) => number[]} */
function shortened(tree, solution) {
  tree.budget.left = SHORTENING_BUDGET;
  for (let best = solution; ; ) {
    const shorter = unlessOverBudget(() => solve(tree, { moves: best.length - 1 }));
    if (!shorter) return best;
    best = shorter;
  }
}

/** @param {() => number[] | null | undefined} search */
function unlessOverBudget(search) {
  try {
    return search();
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}
