/**
 * Solves a puzzle from the other end: it chooses the lines, packs pieces into their gaps, and leaves the order of play
 * until last. Each gap has few ways to be filled, where an open board has hundreds of moves. It never counts on the room
 * that a clear makes, so finding nothing proves nothing.
 */

import { countBits, isLine, lowestBit } from "../coach/bits.js";
import { gapsIn, including } from "./region-bounds.js";
import { colOf, moveOf, OverBudget, pieceOf, rowOf } from "./tree.js";

/** @import {Region} from "../rules/regions.js" */
/** @import {Tree} from "./tree.js" */

/**
 * @typedef {object} Plan Lines to complete.
 * @property {number} rows A bit for each.
 * @property {number} cols
 * @property {number[]} [others] For each row, the bits that are wanted besides.
 * @property {number} gaps Their empty squares.
 */

/** @param {number} lines From the first to the last, with those between. */
const spanOf = (lines) => (lines ? 32 - Math.clz32(lines) - lowestBit(lines) : 0);

/**
 * Every set of enough lines that the pieces might fill, the likeliest first.
 * @param {Tree} tree
 */
export function plansFor(tree) {
  const { size, boards } = tree;
  const { squares, inRow, inCol } = tree.supply(tree.unplaced[0], tree.height);
  /** @type {Plan[]} */
  const plans = [];

  /** @type {(from: number, wanted: number, plan: Plan) => void} */
  function extend(from, wanted, plan) {
    if (--tree.budget.left < 0) throw new OverBudget();
    const { rows, cols, gaps } = plan;
    if (gaps > squares) return;
    // A clear takes a square from each line that it crosses, unless one piece completes them all.
    if (rows && cols && !tree.shapes.some((s) => s?.height >= spanOf(rows) && s.width >= spanOf(cols)))
      return;
    if (wanted === 0) return void plans.push(plan);
    for (let line = from; line + wanted <= 2 * size; line++) {
      const [filled, isRow] = [boards[0][line], line < size];
      if (size - countBits(filled) > (isRow ? inRow : inCol)) continue;
      const next = isRow
        ? { rows: rows | (1 << line), cols, gaps: gaps + size - countBits(filled) }
        : { rows, cols: cols | (1 << (line - size)), gaps: gaps + size - countBits(filled | rows) };
      extend(line + 1, wanted - 1, next);
    }
  }

  extend(0, tree.linesWanted, { rows: 0, cols: 0, gaps: 0 });
  /** @param {Plan} plan Pieces hang over the edges of lines that lie apart, and few packings suit a cross. */
  const awkwardness = ({ rows, cols }) => spanOf(rows) + spanOf(cols) + (rows && cols ? size : 0);
  return plans.sort((a, b) => awkwardness(a) - awkwardness(b) || a.gaps - b.gaps);
}

/**
 * Where more than lines clear: every set of regions of one kind that the pieces might fill and that meets the goal.
 * @type {(tree: Tree, regions: Region[]) => Plan[]}
 */
export function regionPlansFor(tree, regions) {
  const { size, kind, linesWanted } = tree;
  const [board, targets] = [tree.boards[0], kind === "collect" ? tree.targets[0] : tree.boards[0]];
  const { squares } = tree.supply(tree.unplaced[0], tree.height);
  /** @type {Plan[]} */
  const plans = [];

  /** @type {(left: Region[], count: number, others: number[], gaps: number) => void} */
  function extend(left, count, others, gaps) {
    if (--tree.budget.left < 0) throw new OverBudget();
    if (gaps > squares) return;
    if (kind === "lines" ? count === linesWanted : others.every((bits, row) => !(targets[row] & ~bits))) {
      const rows = others.reduce(
        (rows, bits, row) => (countBits(bits) === size ? rows | (1 << row) : rows),
        0,
      );
      plans.push({ rows, cols: 0, others, gaps });
      // A sweep may need more regions, to be rid of the pieces that come too early.
      if (kind !== "sweep") return;
    }
    for (const [index, region] of left.entries())
      extend(left.slice(index + 1), count + 1, including(others, size, region), gaps + gapsIn(board, region));
  }

  for (const sort of new Set(
    [...regions.filter((region) => !isLine(region)), ...regions].map(({ kind }) => kind),
  )) {
    const alike = regions.filter((region) => region.kind === sort);
    extend(alike, 0, Array(size).fill(0), 0);
  }
  return plans.sort((a, b) => (kind === "sweep" ? b.gaps - a.gaps : a.gaps - b.gaps));
}

/**
 * Flips a move's squares on a board.
 * @type {(tree: Tree, board: Int32Array, move: number) => void}
 */
function flip({ shapes, size }, board, move) {
  const [{ rows, cols }, row, col] = [shapes[pieceOf(move)], rowOf(move), colOf(move)];
  for (let down = 0; down < rows.length; down++) board[row + down] ^= rows[down] << col;
  for (let right = 0; right < cols.length; right++) board[size + col + right] ^= cols[right] << row;
}

/** @type {(tree: Tree, board: Int32Array, move: number) => boolean} */
export function fitsOn({ shapes }, board, move) {
  const [{ rows }, row, col] = [shapes[pieceOf(move)], rowOf(move), colOf(move)];
  for (let down = 0; down < rows.length; down++) if (board[row + down] & (rows[down] << col)) return false;
  return true;
}

/**
 * Offers each way to fill a plan's gaps, until one is taken.
 * @template T
 * @param {Tree} tree
 * @param {Plan} plan
 * @param {(moves: number[], packed: Int32Array) => T | null} take Gets the board with those moves on it, uncleared.
 * @returns {T | null}
 */
export function pack(tree, plan, take) {
  const { size, shapes, budget } = tree;
  const board = tree.boards[0].slice();
  const wanted = board.map((_, row) =>
    (plan.rows >> row) & 1 ? (1 << size) - 1 : plan.cols | (plan.others?.[row] ?? 0),
  );
  const largestFirst = [...shapes.keys()]
    .filter((piece) => shapes[piece])
    .sort((a, b) => shapes[b].squares - shapes[a].squares);
  /** @type {number[]} */
  const moves = [];

  /** Goes across the lines and not along them, so that a misfit shows within a piece or two. */
  function firstGap() {
    for (let col = 0; col < size; col++) {
      const gaps = plan.rows & ~board[size + col];
      if (gaps) return [lowestBit(gaps), col];
    }
    let row = 0;
    while (!(wanted[row] & ~board[row])) row++;
    return [row, lowestBit(wanted[row] & ~board[row])];
  }

  /** @param {number} move */
  function gapsFilledBy(move) {
    const [{ rows }, row, col] = [shapes[pieceOf(move)], rowOf(move), colOf(move)];
    let filled = 0;
    for (let down = 0; down < rows.length; down++)
      filled += countBits((rows[down] << col) & wanted[row + down]);
    return filled;
  }

  /** @type {(unused: number, gaps: number, spare: number) => T | null} `spare` squares may land outside the lines. */
  function fill(unused, gaps, spare) {
    if (gaps === 0) return take(moves, board);
    const [gapRow, gapCol] = firstGap();
    const tried = new Set();
    for (const piece of largestFirst) {
      const shape = shapes[piece];
      if (!((unused >> piece) & 1) || tried.has(shape)) continue;
      // Like pieces can swap places, except in a cross, where it matters which comes last.
      if (!plan.rows || !plan.cols) tried.add(shape);
      if (--budget.left < 0) throw new OverBudget();
      for (let square = 0; square < shape.squares; square++) {
        const [row, col] = [gapRow - shape.downs[square], gapCol - shape.rights[square]];
        if (row < 0 || col < 0 || row + shape.height > size || col + shape.width > size) continue;
        const move = moveOf(piece, row, col);
        if (!fitsOn(tree, board, move)) continue;
        const filled = gapsFilledBy(move);
        const wasted = shape.squares - filled;
        if (wasted > spare) continue;
        flip(tree, board, move);
        moves.push(move);
        const taken = fill(unused & ~(1 << piece), gaps - filled, spare - wasted);
        if (taken) return taken;
        moves.pop();
        flip(tree, board, move);
      }
    }
    return null;
  }

  const { squares } = tree.supply(tree.unplaced[0], tree.height);
  return fill(tree.unplaced[0], plan.gaps, tree.kind === "sweep" ? 0 : squares - plan.gaps);
}
