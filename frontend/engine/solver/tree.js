/**
 * A puzzle's tree of moves, walked in place. Depth 0 is the start, and a move made at one depth writes the next.
 * A move is one number: its piece's place in the deal, its row and its column.
 */

import {
  countCleared,
  countFilled,
  land,
  lowestBit,
  regionsCleared,
  shapesOf,
  startsIn,
  toBits,
} from "../coach/bits.js";
import { HAND_SIZE } from "../rules/deal.js";
import { boundsHold, mayClear, mayCover, supplyOf } from "./bounds.js";
import { mayClearRegions, mayCoverRegions } from "./region-bounds.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Region} from "../rules/regions.js" */
/** @import {Shape} from "../coach/bits.js" */
/** @import {Supply} from "./bounds.js" */
/** @import {Task} from "./task.js" */

/** @typedef {{left: number}} Budget Moves that may still be tried. Unlike a clock, it is the same everywhere. */

export class OverBudget extends Error {}

/** @type {(piece: number, row: number, col: number) => number} */
export const moveOf = (piece, row, col) => (piece << 8) | (row << 4) | col;
/** @param {number} move */
export const pieceOf = (move) => move >> 8;
/** @param {number} move */
export const rowOf = (move) => (move >> 4) & 15;
/** @param {number} move */
export const colOf = (move) => move & 15;
/** @type {(move: number) => Placement} */
export const placementOf = (move) => [pieceOf(move) % HAND_SIZE, rowOf(move), colOf(move)];

/** @type {WeakMap<Edition, Record<string, Shape>>} */
const shapesByEdition = new WeakMap();

/** @param {Edition} edition */
function shapesById(edition) {
  const shapes =
    shapesByEdition.get(edition) ??
    Object.fromEntries(shapesOf(edition).map((shape) => [edition.rules.pieces[shape.index].id, shape]));
  shapesByEdition.set(edition, shapes);
  return shapes;
}

export class Tree {
  /**
   * @param {Edition} edition
   * @param {Task} task
   * @param {Budget} budget
   */
  constructor(edition, { board, pieces, kind, lines = 0, targets = [] }, budget = { left: Infinity }) {
    const { size } = edition;
    const byId = shapesById(edition);
    this.size = size;
    /** Null where rows and columns are all that clears. */
    this.regions = boundsHold(edition) ? null : edition.regions;
    this.kind = kind;
    this.linesWanted = lines;
    this.budget = budget;
    /** An empty slot has none, and is never read. */
    this.shapes = pieces.map((id) => byId[id ?? ""]);
    this.height = pieces.filter(Boolean).length;
    const depths = Array.from({ length: this.height + 1 }, () => 0);
    this.boards = depths.map((_, depth) => (depth ? new Int32Array(2 * size) : toBits(size, board)));
    /** For trying a move without playing it. */
    this.spare = this.boards[0].slice();
    this.targets = kind === "collect" ? depths.map(() => new Int32Array(size)) : [];
    /** Lines cleared since the start. */
    this.lines = [...depths];
    /** A bit for each piece that is not yet placed. */
    this.unplaced = [...depths];
    for (const [place, id] of pieces.entries()) if (id) this.unplaced[0] |= 1 << place;
    for (const square of targets) this.targets[0][Math.floor(square / size)] |= 1 << (square % size);
    /** @type {Map<number, Supply>[]} By moves allowed, and then by pieces unplaced. */
    this.supplies = [];
  }

  /**
   * Every legal move, by slot and then in reading order.
   * @param {number} depth
   */
  moves(depth) {
    const [board, unplaced] = [this.boards[depth], this.unplaced[depth]];
    /** @type {number[]} */
    const moves = [];
    if (!unplaced) return moves;
    const first = lowestBit(unplaced);
    for (let piece = first; piece < first - (first % HAND_SIZE) + HAND_SIZE; piece++) {
      if (!((unplaced >> piece) & 1)) continue;
      const shape = this.shapes[piece];
      for (let row = 0; row <= this.size - shape.height; row++)
        for (let starts = startsIn(board, shape, row); starts; starts &= starts - 1)
          moves.push(moveOf(piece, row, lowestBit(starts)));
    }
    // Listing moves costs about as much as making a few.
    this.budget.left -= 4 + (moves.length >> 2);
    return moves;
  }

  /** @type {(depth: number, move: number) => Region[]} */
  regionsClearedBy(depth, move) {
    return regionsCleared(this.boards[depth], this.shapes[pieceOf(move)], rowOf(move), colOf(move));
  }

  /** @type {(depth: number, move: number) => number} */
  linesClearedBy(depth, move) {
    return countCleared(this.boards[depth], this.shapes[pieceOf(move)], rowOf(move), colOf(move));
  }

  /**
   * @param {number} depth
   * @param {number} move
   */
  play(depth, move) {
    if (--this.budget.left < 0) throw new OverBudget();
    const [after, piece] = [this.boards[depth + 1], pieceOf(move)];
    const lines = land(this.boards[depth], this.shapes[piece], rowOf(move), colOf(move), after);
    this.lines[depth + 1] = this.lines[depth] + lines;
    this.unplaced[depth + 1] = this.unplaced[depth] & ~(1 << piece);
    if (this.kind !== "collect") return;
    for (let row = 0; row < this.size; row++)
      this.targets[depth + 1][row] = this.targets[depth][row] & after[row];
  }

  /** @param {number} depth At least 1, since only a move can meet a goal. */
  isSolved(depth) {
    if (this.kind === "fit") return depth === this.height;
    if (this.lines[depth] === this.lines[depth - 1]) return false;
    if (this.kind === "lines") return this.lines[depth] >= this.linesWanted;
    if (this.kind === "sweep") return countFilled(this.boards[depth]) === 0;
    return this.targets[depth].every((bits) => bits === 0);
  }

  /**
   * True only where the goal cannot be met by the last depth. False proves nothing.
   * @param {number} depth
   */
  isHopeless(depth, last = this.height) {
    if (depth >= last) return true;
    if (this.kind === "fit") return last < this.height;
    const [board, supply] = [this.boards[depth], this.supply(this.unplaced[depth], last - depth)];
    const { regions, budget } = this;
    if (this.kind === "lines") {
      const lines = this.linesWanted - this.lines[depth];
      return !(regions
        ? mayClearRegions(regions, board, lines, supply, budget)
        : mayClear(board, lines, supply));
    }
    const targets = this.kind === "sweep" ? board : this.targets[depth];
    return !(regions
      ? mayCoverRegions(regions, board, targets, supply, budget)
      : mayCover(board, targets, supply));
  }

  /** @type {(unplaced: number, moves: number) => Supply} */
  supply(unplaced, moves) {
    this.supplies[moves] ??= new Map();
    return this.supplies[moves].get(unplaced) ?? this.measureSupply(unplaced, moves);
  }

  /** @type {(unplaced: number, moves: number) => Supply} */
  measureSupply(unplaced, moves) {
    const shapes = this.shapes.filter((_, piece) => (unplaced >> piece) & 1);
    const supply = supplyOf(shapes, moves);
    this.supplies[moves].set(unplaced, supply);
    return supply;
  }

  /**
   * The whole state, not a hash of it, so that a search that remembers states stays exact.
   * @param {number} depth
   */
  key(depth, extra = 0) {
    const unplaced = this.unplaced[depth];
    const words = [unplaced & 0xffff, unplaced >> 16, this.kind === "lines" ? this.lines[depth] : 0, extra];
    for (let row = 0; row < this.size; row++) words.push(this.boards[depth][row]);
    if (this.kind === "collect")
      for (let row = 0; row < this.size; row++) words.push(this.targets[depth][row]);
    return String.fromCharCode(...words);
  }
}
