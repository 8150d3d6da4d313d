/** What makes a puzzle itself: its id, and the board that no other puzzle may share. */

import { createHash } from "node:crypto";
import { EMPTY } from "../../frontend/engine/rules/board.js";

/** @import {Puzzle} from "../../frontend/engine/solver/mining.js" */

/** @param {string[]} board */
const withoutHues = (board) => board.map((row) => [...row].map((mark) => (mark === EMPTY ? EMPTY : "#")));

/**
 * It comes from the content, so dropping or moving one puzzle renames no other.
 * @type {(chapter: string, puzzle: Puzzle) => string}
 */
export function idOf(chapter, { edition, setup: { board, pieces, goal } }) {
  const content = JSON.stringify([edition, withoutHues(board), pieces, goal]);
  return `${chapter}-${createHash("sha256").update(content).digest("hex").slice(0, 5)}`;
}

/** @param {string[]} board The same text for all eight of its mirrors and turns. */
export function patternOf(board) {
  let grid = withoutHues(board);
  const views = [];
  for (let turn = 0; turn < 4; turn++) {
    grid = grid.map((_, col) => grid.map((row) => row[col]).reverse());
    views.push(grid.flat().join(""), [...grid].reverse().flat().join(""));
  }
  return views.sort()[0];
}
