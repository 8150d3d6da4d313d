/** A position, and the placement that leads from one to the next. */

import { countEmpty, emptyBoard, fillAndClear, fits, fitsAnywhere } from "./board.js";
import { drawHand, HAND_SIZE } from "./deal.js";

/** @import {Edition} from "./edition.js" */

/**
 * @typedef {[slot: number, row: number, col: number]} Placement
 *
 * @typedef {object} Position
 * @property {string} board
 * @property {(string | null)[]} hand
 * @property {number} drawn
 * @property {number} score
 * @property {number} streak
 * @property {number} lines
 * @property {number} placements
 * @property {number} calm Placements in a row that left the board mostly empty: Zen's measure.
 *
 * @typedef {object} Outcome What one placement did.
 * @property {Position} position
 * @property {Placement} placement
 * @property {string} piece
 * @property {number} points
 * @property {number[]} rows
 * @property {number[]} cols
 * @property {string[]} dealt
 */

const CALM_PERCENT_EMPTY = 70;

/**
 * @param {Edition} edition
 * @param {number} seed
 * @returns {Position}
 */
export const startingPosition = (edition, seed) => ({
  board: emptyBoard(edition),
  hand: drawHand(edition, seed, 0, 0),
  drawn: HAND_SIZE,
  score: 0,
  streak: 0,
  lines: 0,
  placements: 0,
  calm: 0,
});

/**
 * Makes a placement, or returns null if it is illegal.
 * @param {Edition} edition
 * @param {number} seed
 * @param {Position} before
 * @param {Placement} placement
 * @returns {Outcome | null}
 */
export function place(edition, seed, before, placement) {
  const [slot, row, col] = placement;
  const pieceId = before.hand[slot];
  if (!pieceId) return null;
  const piece = edition.pieces[pieceId];
  if (!fits(edition, before.board, piece, row, col)) return null;

  const { board, rows, cols } = fillAndClear(edition, before.board, piece, row, col);
  const lines = rows.length + cols.length;
  const streak = lines ? before.streak + 1 : 0;
  const bonus = lines ? edition.spec.line_bonus[lines - 1] * Math.min(streak, edition.spec.streak_cap) : 0;
  const points = piece.offsets.length + bonus;
  const score = before.score + points;
  const hand = before.hand.map((held, index) => (index === slot ? null : held));
  const dealt = hand.some(Boolean) ? [] : drawHand(edition, seed, before.drawn, score);
  const isCalm = countEmpty(board) * 100 >= board.length * CALM_PERCENT_EMPTY;
  const position = {
    board,
    hand: dealt.length ? dealt : hand,
    drawn: before.drawn + dealt.length,
    score,
    streak,
    lines: before.lines + lines,
    placements: before.placements + 1,
    calm: isCalm ? before.calm + 1 : 0,
  };
  return { position, placement, piece: pieceId, points, rows, cols, dealt };
}

/**
 * @param {Edition} edition
 * @param {Pick<Position, "board" | "hand">} position
 */
export const isOver = (edition, { board, hand }) =>
  !hand.some((piece) => piece && fitsAnywhere(edition, board, edition.pieces[piece]));
