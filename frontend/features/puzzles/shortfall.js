/** What a failed try lacked, and the squares that show it. */

import { EMPTY } from "../../engine/rules/board.js";
import { squaresOfRegions } from "../../engine/rules/regions.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Region} from "../../engine/rules/regions.js" */
/** @import {Setup} from "../../engine/rules/setup.js" */

/**
 * @typedef {object} Shortfall
 * @property {number} count Of lines, gems, squares or pieces, as the goal counts.
 * @property {number[]} shown The squares that matter, as board indexes.
 * @property {number[]} gaps Those of them that wanted filling.
 * @property {number[]} blockers Those of them that wanted clearing.
 */

/** More would light up most of the board, and show nothing. */
const MOST_LINES_SHOWN = 4;

/** @type {(board: string, squares: number[]) => number[]} */
const emptyAmong = (board, squares) => squares.filter((square) => board[square] === EMPTY);

/** @type {(board: string, regions: Region[]) => Region[]} */
const fullestFirst = (board, regions) =>
  [...regions].sort((a, b) => emptyAmong(board, a.squares).length - emptyAmong(board, b.squares).length);

/**
 * The squares under a piece of the hand, where it comes nearest to fitting.
 * @param {Edition} edition
 * @param {Position} position
 */
function nearestFit({ size, pieces }, { board, hand }) {
  /** @type {number[]} */
  let nearest = [];
  let fewest = Infinity;
  for (const { offsets, height, width } of hand.flatMap((id) => (id ? pieces[id] : []))) {
    for (let row = 0; row + height <= size; row++) {
      for (let col = 0; col + width <= size; col++) {
        const squares = offsets.map((offset) => row * size + col + offset);
        const blocked = squares.length - emptyAmong(board, squares).length;
        if (blocked < fewest) [nearest, fewest] = [squares, blocked];
      }
    }
  }
  return nearest;
}

/** @type {(edition: Edition, setup: Setup, position: Position) => Shortfall} */
export function shortfallOf(edition, { goal, pieces = [] }, position) {
  const { board, targets } = position;
  const isFilled = (/** @type {number} */ square) => board[square] !== EMPTY;
  if (goal.kind === "sweep") {
    const left = [...Array(board.length).keys()].filter(isFilled);
    return { count: left.length, shown: left, gaps: [], blockers: left };
  }
  if (goal.kind === "fit") {
    const shown = nearestFit(edition, position);
    const count = pieces.length - position.placements;
    return { count, shown, gaps: emptyAmong(board, shown), blockers: shown.filter(isFilled) };
  }
  const count = goal.kind === "lines" ? goal.lines - position.lines : targets.length;
  const regions = fullestFirst(board, edition.regions);
  const wanted =
    goal.kind === "lines"
      ? regions.slice(0, count)
      : targets.flatMap((gem) => regions.find(({ squares }) => squares.includes(gem)) ?? []);
  const shown = [
    ...new Set([...squaresOfRegions([...new Set(wanted)].slice(0, MOST_LINES_SHOWN)), ...targets]),
  ];
  return { count, shown, gaps: emptyAmong(board, shown), blockers: [] };
}
