/** Boards for puzzles. Each is reached from an empty board by legal moves, so its hues are those of real pieces. */

import { EMPTY, emptyBoard, fillAndClear } from "../rules/board.js";
import { drawPiece, HAND_SIZE, roll } from "../rules/deal.js";
import { playGreedily } from "./greedy.js";
import { colOf, pieceOf, rowOf, Tree } from "./tree.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Budget} from "./tree.js" */

/** How many touching edges the careless player may overlook. */
const CARELESSNESS = 4;
/** What a move through the rules' own strings costs, in moves on bits. */
const COST_OF_RULES = 40;

export class Dice {
  /** @param {number} seed */
  constructor(seed) {
    this.seed = seed;
    this.rolls = 0;
  }

  /** @param {number} bound */
  below(bound) {
    return roll(this.seed, this.rolls++) % bound;
  }

  /** @type {<T>(items: T[]) => T} */
  pick(items) {
    return items[this.below(items.length)];
  }

  /** @type {<T>(items: T[]) => T[]} */
  shuffled(items) {
    const rest = [...items];
    return items.map(() => rest.splice(this.below(rest.length), 1)[0]);
  }

  /** @type {(edition: Edition, count: number) => string[]} At the odds of the edition's last tier. */
  deal(edition, count) {
    return Array.from({ length: count }, () => drawPiece(edition, this.seed, this.rolls++, Infinity));
  }
}

/** @type {(tree: Tree, dice: Dice) => ReturnType<typeof playGreedily>} */
export const playCarelessly = (tree, dice) => playGreedily(tree, () => dice.below(CARELESSNESS * 8) / 8);

/**
 * The board after each hand of a careless player's games, without end.
 * @param {Edition} edition
 * @param {Dice} dice
 * @param {Budget} budget
 * @returns {Generator<string, never>}
 */
export function* boardsFromPlay(edition, dice, budget) {
  for (let board = emptyBoard(edition); ; ) {
    const pieces = dice.deal(edition, HAND_SIZE);
    const { moves, solved } = playCarelessly(new Tree(edition, { board, pieces, kind: "fit" }, budget), dice);
    for (const move of moves)
      ({ board } = fillAndClear(
        edition,
        board,
        edition.pieces[pieces[pieceOf(move)]],
        rowOf(move),
        colOf(move),
      ));
    budget.left -= COST_OF_RULES * HAND_SIZE;
    yield board;
    if (!solved) board = emptyBoard(edition);
  }
}

/**
 * Random pieces that fill these squares, and no other, as far as the edition's pieces can.
 * @param {Edition} edition
 * @param {Dice} dice
 * @param {Iterable<number>} squares
 */
export function tile(edition, dice, squares) {
  const { size } = edition;
  const open = new Set(squares);
  const tiles = [];
  for (const first of [...open].sort((a, b) => a - b)) {
    if (!open.has(first)) continue;
    const fitting = Object.values(edition.pieces).filter(({ offsets, width }) => {
      const col = (first % size) - offsets[0];
      return (
        col >= 0 && col + width <= size && offsets.every((offset) => open.has(first - offsets[0] + offset))
      );
    });
    if (!fitting.length) continue;
    // The larger of two picks, or dots would fill most of it.
    const [one, other] = [dice.pick(fitting), dice.pick(fitting)];
    const piece = one.offsets.length > other.offsets.length ? one : other;
    const corner = first - piece.offsets[0];
    for (const offset of piece.offsets) open.delete(corner + offset);
    tiles.push({ piece, row: Math.floor(corner / size), col: corner % size });
  }
  return tiles;
}

/**
 * Ordinary play almost never nears an empty board. This player builds a few lines and nothing else, and stops short:
 * the pieces that would fill their gaps often sweep the board.
 * @param {Edition} edition
 * @param {Dice} dice
 * @param {number} count How many pieces to keep back.
 * @param {Budget} budget
 */
export function nearSweep(edition, dice, count, budget) {
  /** @param {number} width */
  const band = (width) => {
    const first = dice.below(edition.size - width + 1);
    return Array.from({ length: width }, (_, line) => first + line);
  };
  const [rows, cols] = dice.shuffled([band(2 + dice.below(2)), band(dice.below(3))]);
  const { size } = edition;
  /** @type {Set<number>} In the order in which the pieces are cut. */
  const planned = new Set();
  for (let along = 0; along < size; along++) {
    for (const row of rows) planned.add(row * size + along);
    for (const col of cols) planned.add(along * size + col);
  }
  const tiles = dice.shuffled(tile(edition, dice, planned));
  let board = emptyBoard(edition);
  for (const { piece, row, col } of tiles.slice(count))
    ({ board } = fillAndClear(edition, board, piece, row, col));
  const gaps = [...planned].filter((square) => board[square] === EMPTY);
  budget.left -= COST_OF_RULES * (tiles.length * 2 + 1);
  return { board, pieces: dice.shuffled(tile(edition, dice, gaps)).map(({ piece }) => piece.id) };
}
