/** A setup: the board, pieces and goal that replace a run's empty board and seeded deal. The server checks it. */

import { countEmpty } from "./board.js";
import { HAND_SIZE } from "./deal.js";

/** @import {Position} from "./position.js" */

/**
 * @typedef {{kind: "fit"} | {kind: "lines", lines: number} | {kind: "sweep"}
 *   | {kind: "collect", squares: [row: number, col: number][]}} Goal
 * @typedef {{board: string[], pieces: string[], goal: Goal}} Setup
 * @typedef {"" | "solved" | "failed"} PuzzleOutcome
 */

/**
 * The last hand may be short, and those after it are empty.
 * @param {Setup} setup
 * @param {number} drawn
 * @returns {(string | null)[]}
 */
export const handAfter = ({ pieces }, drawn) =>
  Array.from({ length: HAND_SIZE }, (_, slot) => pieces[drawn + slot] ?? null);

/**
 * The board indexes to collect, rising.
 * @param {Setup} setup
 */
export const targetsOf = ({ board, goal }) =>
  goal.kind === "collect"
    ? [...new Set(goal.squares.map(([row, col]) => row * board.length + col))].sort((a, b) => a - b)
    : [];

/**
 * Only a placement can meet a goal, so a sweep may start on an empty board.
 * @param {Setup} setup
 * @param {Position} position
 */
export function meetsGoal({ pieces, goal }, { board, lines, placements, targets }) {
  if (goal.kind === "fit") return placements === pieces.length;
  if (goal.kind === "lines") return lines >= goal.lines;
  return goal.kind === "sweep" ? placements > 0 && countEmpty(board) === board.length : !targets?.length;
}

/**
 * The ids of the pieces not dealt yet. An ordinary run shows none.
 * @param {{setup?: Setup | null, position: Position}} run
 */
export const piecesToCome = ({ setup, position }) => setup?.pieces.slice(position.drawn) ?? [];

/**
 * The same for setups that play alike: hues, and the order of the squares to collect, do not count.
 * @param {Setup | null} [setup]
 */
export const setupKey = (setup) => {
  if (!setup) return "";
  const { board, pieces, goal } = setup;
  const squares = board.join("").replace(/[^.]/g, "#");
  return `${squares} ${pieces} ${goal.kind} ${goal.kind === "lines" ? goal.lines : targetsOf(setup)}`;
};
