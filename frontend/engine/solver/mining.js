/** Turns boards from model play into graded puzzles, for the journey and for endless play alike. */

import { countEmpty, EMPTY } from "../rules/board.js";
import { chanceByRandomPlay } from "./chance.js";
import { playGreedily } from "./greedy.js";
import { boardsFromPlay, nearSweep } from "./model-play.js";
import { solve } from "./solver.js";
import { setupOf } from "./task.js";
import { OverBudget, placementOf, Tree } from "./tree.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Setup} from "../rules/setup.js" */
/** @import {Dice} from "./model-play.js" */
/** @import {Task} from "./task.js" */
/** @import {Budget} from "./tree.js" */

/**
 * @typedef {object} Recipe
 * @property {Task["kind"]} kind
 * @property {number} pieces How many. A solution must need them all.
 * @property {[number, number]} [filled] The least and most of the board, in percent.
 * @property {boolean} [greedy] Whether the greedy player must solve it, or must fail.
 * @property {(tree: Tree, solution: number[]) => boolean} [accepts]
 * @property {number} effort The budget for one candidate. Those that need more are passed over.
 *
 * @typedef {{chance: number, greedy: boolean}} Grade
 * @typedef {{edition: string, setup: Setup, solution: Placement[], grade: Grade}} Puzzle
 */

const USUAL_FILL = [30, 62];
const DEALS_PER_BOARD = 4;
/** What making a candidate costs, before any search. */
const COST_OF_CANDIDATE = 60;

/**
 * Puzzles to a recipe, until the budget is spent.
 * @param {Edition} edition
 * @param {Recipe} recipe
 * @param {Dice} dice
 * @param {Budget} budget
 * @returns {Generator<Puzzle>}
 */
export function* minePuzzles(edition, recipe, dice, budget) {
  for (const { board, pieces } of positionsFor(edition, recipe, dice, budget)) {
    const allowance = Math.min(recipe.effort, budget.left);
    const own = { left: allowance };
    let puzzle = null;
    try {
      puzzle = puzzleFrom(edition, recipe, { board, pieces, kind: recipe.kind }, dice, own);
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
    }
    budget.left -= allowance - own.left + COST_OF_CANDIDATE;
    if (puzzle) yield puzzle;
  }
}

/** @type {(edition: Edition, recipe: Recipe, dice: Dice, budget: Budget) => Generator<{board: string, pieces: string[]}>} */
function* positionsFor(edition, { kind, pieces: count, filled }, dice, budget) {
  const [least, most] = filled ?? USUAL_FILL;
  // Model play is charged afterwards, so that it never stops within a hand.
  const playing = { left: Number.MAX_SAFE_INTEGER };
  const boards = boardsFromPlay(edition, dice, playing);
  while (budget.left > 0) {
    if (kind === "sweep") {
      const position = nearSweep(edition, dice, count, budget);
      if (position.pieces.length === count && countEmpty(position.board) < position.board.length)
        yield position;
      continue;
    }
    const before = playing.left;
    const board = boards.next().value;
    budget.left -= before - playing.left;
    const percent = 100 - (100 * countEmpty(board)) / board.length;
    if (percent < least || percent > most) continue;
    for (let deal = 0; deal < DEALS_PER_BOARD; deal++) yield { board, pieces: dice.deal(edition, count) };
  }
}

/** @type {(edition: Edition, recipe: Recipe, start: Task, dice: Dice, budget: Budget) => Puzzle | null} */
function puzzleFrom(edition, recipe, start, dice, budget) {
  const task =
    start.kind === "lines" || start.kind === "collect" ? sharpened(edition, start, dice, budget) : start;
  if (!task) return null;
  const tree = new Tree(edition, task, budget);
  const greedy = playGreedily(tree).solved;
  if (greedy !== (recipe.greedy ?? greedy)) return null;
  const solution = solve(tree);
  if (!solution || solve(tree, { moves: recipe.pieces - 1 })) return null;
  if (recipe.accepts && !recipe.accepts(tree, solution)) return null;
  const grade = { chance: chanceByRandomPlay(tree), greedy };
  return { edition: edition.id, setup: setupOf(edition, task), solution: solution.map(placementOf), grade };
}

/**
 * Raises the goal to the most lines that these pieces can clear. To collect, it marks a square in each of those lines.
 * @type {(edition: Edition, start: Task, dice: Dice, budget: Budget) => Task | null}
 */
function sharpened(edition, start, dice, budget) {
  const fewest = Math.ceil(start.pieces.length / 2);
  const tree = new Tree(edition, { ...start, kind: "lines", lines: fewest }, budget);
  let best = null;
  for (let found = solve(tree); found; found = solve(tree)) {
    best = found;
    tree.linesWanted = tree.lines[found.length] + 1;
  }
  if (!best || best.length < tree.height) return null;
  if (start.kind === "lines") return { ...start, lines: tree.linesWanted - 1 };

  /** @type {Set<number>} */
  const targets = new Set();
  for (const [depth, move] of best.entries()) {
    for (const { squares } of tree.regionsClearedBy(depth, move).sort((a, b) => a.number - b.number)) {
      const filled = squares.filter((square) => start.board[square] !== EMPTY);
      if (filled.length) targets.add(dice.pick(filled));
    }
    tree.play(depth, move);
  }
  return targets.size ? { ...start, targets: [...targets].sort((a, b) => a - b) } : null;
}
