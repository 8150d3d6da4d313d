/** Whether a puzzle can be solved, and how hard it is for model players. */

import { startingPosition } from "../rules/position.js";
import { chanceByRandomPlay } from "../solver/chance.js";
import { playGreedily } from "../solver/greedy.js";
import { Dice } from "../solver/model-play.js";
import { answerFor } from "../solver/solver.js";
import { taskAt } from "../solver/task.js";
import { OverBudget, Tree } from "../solver/tree.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */

/**
 * @typedef {object} Solvable
 * @property {"solvable"} verdict
 * @property {Placement[]} placements
 * @property {number} chance Of solving it by random moves. It is never 0.
 * @property {"easy" | "medium" | "hard" | "very-hard"} level
 *
 * @typedef {Solvable | {verdict: "unsolvable" | "unknown"}} Grade
 */

const EXACT_BUDGET = 300_000;
/** With no solution in this many random tries, the chance is very likely under one in a thousand. */
const TRIES = 3000;

/** @param {Tree} tree */
function chanceOf(tree) {
  try {
    tree.budget.left = EXACT_BUDGET;
    return chanceByRandomPlay(tree);
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
  } finally {
    tree.budget.left = Infinity;
  }
  const dice = new Dice(1);
  let solved = 0;
  for (let tries = 0; tries < TRIES; tries++)
    for (let depth = 0, moves = tree.moves(0); moves.length > 0; moves = tree.moves(++depth)) {
      tree.play(depth, moves[dice.below(moves.length)]);
      if (!tree.isSolved(depth + 1)) continue;
      solved++;
      break;
    }
  return (solved || 0.5) / TRIES;
}

/** @type {(chance: number, isPlain: boolean) => Solvable["level"]} A plain one needs no looking ahead. */
function levelOf(chance, isPlain) {
  if (chance >= (isPlain ? 0.01 : 0.2)) return "easy";
  if (isPlain || chance >= 0.02) return "medium";
  return chance >= 0.001 ? "hard" : "very-hard";
}

/** @type {(edition: Edition, setup: Setup, budget?: number) => Grade} */
export function gradeOf(edition, setup, budget) {
  const answer = answerFor(edition, setup, startingPosition(edition, 0, setup), budget);
  if (answer.verdict !== "solvable") return answer;
  const tree = new Tree(edition, taskAt(edition, setup));
  const chance = chanceOf(tree);
  return { ...answer, chance, level: levelOf(chance, playGreedily(tree).solved) };
}
