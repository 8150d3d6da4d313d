/** A task is what is left of a puzzle. These turn the rules' setups into tasks, and back. */

import { boardRows } from "../rules/board.js";
import { startingPosition } from "../rules/position.js";
import { piecesToCome } from "../rules/setup.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Position} from "../rules/position.js" */
/** @import {Goal, Setup} from "../rules/setup.js" */

/**
 * @typedef {object} Task
 * @property {string} board
 * @property {(string | null)[]} pieces The hand's slots, and then the pieces to come.
 * @property {Exclude<Goal["kind"], "gems">} kind
 * @property {number} [lines] Still to clear.
 * @property {number[]} [targets] Board indexes still to collect.
 */

/** @type {(edition: Edition, setup: Setup, position?: Position) => Task} */
export function taskAt(edition, setup, position = startingPosition(edition, 0, setup)) {
  const { goal } = setup;
  if (!setup.pieces || goal.kind === "gems")
    throw new RangeError("The solver needs a setup that lists its pieces.");
  return {
    board: position.board,
    pieces: [...position.hand, ...piecesToCome({ setup, position })],
    kind: goal.kind,
    lines: goal.kind === "lines" ? goal.lines - position.lines : 0,
    targets: position.targets,
  };
}

/** @type {(edition: Edition, task: Task) => Setup} */
export function setupOf(edition, { board, pieces, kind, lines = 0, targets = [] }) {
  const { size } = edition;
  /** @type {[number, number][]} */
  const squares = targets.map((square) => [Math.floor(square / size), square % size]);
  const goal = kind === "lines" ? { kind, lines } : kind === "collect" ? { kind, squares } : { kind };
  return { board: boardRows(edition, board), pieces: pieces.filter((id) => id !== null), goal };
}
