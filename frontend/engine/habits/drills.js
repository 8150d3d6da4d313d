/** Makes a puzzle of a hand that showed a habit. It is kept only if the habit is what stands in the way. */

import { playGreedily } from "../solver/greedy.js";
import { Dice } from "../solver/model-play.js";
import { solve } from "../solver/solver.js";
import { colOf, OverBudget, pieceOf, rowOf, Tree } from "../solver/tree.js";
import { biggestPiece, SIGNS, wayOf } from "./habits.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Task} from "../solver/task.js" */
/** @import {Comparison, Habit, Way} from "./habits.js" */
/** @typedef {{more: string[], lines: number}} Drill The pieces after the hand, and the lines to clear. With 0, all must fit. */

const WAYS_SAMPLED = 48;
const HANDS_TRIED = 24;
const MOVES_PER_SEARCH = 20_000;
/** Ways that show the habit must solve it at most this often, and the others at least twice as often. */
const MOST_WITH_HABIT = 0.2;
/** Where the goal does not name the habit, dropping the habit must be enough this often. */
const LEAST_WITHOUT = 0.3;

/** @type {(edition: Edition, way: Way, drill: Drill) => boolean} It may throw OverBudget. */
function leadsToGoal(edition, way, { more, lines }) {
  if (lines && way.lines >= lines) return true;
  if (more.length === 0) return !lines;
  /** @type {Task} */
  const task = {
    board: way.board,
    pieces: more,
    kind: lines ? "lines" : "fit",
    lines: lines - way.lines,
  };
  return solve(new Tree(edition, task, { left: MOVES_PER_SEARCH })) !== null;
}

/**
 * Ways to place the whole hand, by ever more careless players.
 * @type {(comparison: Comparison, dice: Dice) => Way[]}
 */
function sampleWays({ planner: { edition }, dealt }, dice) {
  const tree = new Tree(edition, { board: dealt.board, pieces: dealt.hand, kind: "fit" });
  return Array.from({ length: WAYS_SAMPLED }, (_, index) =>
    playGreedily(tree, () => dice.below(4 * (index + 8)) / 16),
  )
    .filter(({ solved }) => solved)
    .map(({ moves }) =>
      moves.map((move) => /** @type {Placement} */ ([pieceOf(move), rowOf(move), colOf(move)])),
    )
    .map((moves) => wayOf(edition, dealt, moves));
}

/** @type {(habit: Habit, comparison: Comparison, dice: Dice) => Generator<Drill>} The plainest first. */
function* candidates(habit, { planner, dealt, yours, coachs }, dice) {
  if (habit === "lines" || habit === "combo") {
    if (coachs.lines > yours.lines) yield { more: [], lines: coachs.lines };
  } else if (habit === "room") {
    const big = biggestPiece(planner, dealt.score);
    for (const count of [1, 2, 3]) yield { more: Array(count).fill(big), lines: 0 };
  } else {
    for (let tried = 0; tried < HANDS_TRIED; tried++) {
      // A dot would fill any hole.
      const more = dice
        .deal(planner.edition, 3)
        .filter((id) => planner.edition.pieces[id].offsets.length > 1);
      yield { more, lines: 0 };
      // On a roomy board anything fits, and lines are what the habit costs.
      for (const extra of [1, 2])
        yield { more: more.slice(0, 2), lines: Math.max(yours.lines, coachs.lines) + extra };
    }
  }
}

/**
 * The coach's moves lead to its goal, the player's own do not, and other ways with the habit seldom do.
 * @param {Habit} habit
 * @param {Comparison} comparison Of a whole hand.
 * @param {number} seed
 * @returns {Generator<void, Drill | null>} It pauses after each puzzle that it tries.
 */
export function* drillFor(habit, comparison, seed) {
  if (habit === "haste") return { more: [], lines: 0 };
  const { edition } = comparison.planner;
  const dice = new Dice(seed);
  const ways = [comparison.yours, comparison.coachs, ...sampleWays(comparison, dice)];
  const withHabit = ways.filter((yours) => SIGNS[habit]({ ...comparison, yours }));
  const without = ways.filter((way) => !withHabit.includes(way));
  const least = habit === "holes" || habit === "scatter" ? LEAST_WITHOUT : 0;
  for (const drill of candidates(habit, comparison, dice)) {
    const solves = (/** @type {Way} */ way) => leadsToGoal(edition, way, drill);
    const rate = (/** @type {Way[]} */ some) => some.filter(solves).length / some.length;
    try {
      if (solves(comparison.coachs) && !solves(comparison.yours)) {
        const despite = rate(withHabit);
        if (despite <= MOST_WITH_HABIT && rate(without) >= Math.max(least, 2 * despite)) return drill;
      }
    } catch (error) {
      if (!(error instanceof OverBudget)) throw error;
    }
    yield;
  }
  return null;
}
