/** A position, and the placement that leads from one to the next. */

import { countEmpty, EMPTY, fillAndClear, fits, fitsAnywhere } from "./board.js";
import { HAND_SIZE } from "./deal.js";
import { goalOf, handAfter, meetsGoal, startOf } from "./setup.js";
import { thingRules } from "./thing-rules.js";
import "./things.js"; // scripts/bundle.js leaves this one import out of the game page.

/** @import {Edition} from "./edition.js" */
/** @import {Region} from "./regions.js" */
/** @import {PuzzleOutcome, Setup} from "./setup.js" */
/** @import {Effects, Things} from "./things.js" */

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
 * @property {number[]} targets The board indexes that a setup's goal has still to collect.
 * @property {number} [grace] How many more placements may clear nothing and keep the streak. Only with a `streak_grace`.
 * @property {Things} [things] Only where the goal is gems.
 *
 * @typedef {object} Outcome What one placement did.
 * @property {Position} position
 * @property {Placement} placement
 * @property {string} piece
 * @property {number} points
 * @property {Region[]} cleared
 * @property {string[]} dealt
 * @property {boolean} swept Whether it left the board empty.
 * @property {Effects} [effects] Only where the position has things.
 */

const CALM_PERCENT_EMPTY = 70;

/**
 * @param {Edition} edition
 * @param {number} seed
 * @param {Setup | null} [setup]
 * @returns {Position}
 */
export function startingPosition(edition, seed, setup = null) {
  const start = startOf(edition, setup);
  const { board, things } = start;
  const hand = handAfter(edition, seed, setup, 0, 0, board, things);
  if (things) things.carried = thingRules.carried(edition, seed, setup, 0, hand);
  const drawn = hand.filter(Boolean).length;
  const grace = edition.rules.streak_grace ? { grace: 0 } : {};
  return { ...start, hand, drawn, score: 0, streak: 0, lines: 0, placements: 0, calm: 0, ...grace };
}

/**
 * Makes a placement, or returns null if it is illegal.
 * @param {Edition} edition
 * @param {number} seed
 * @param {Position} before
 * @param {Placement} placement
 * @param {Setup | null} [setup]
 * @returns {Outcome | null}
 */
export function place(edition, seed, before, placement, setup = null) {
  const [slot, row, col] = placement;
  const pieceId = before.hand[slot];
  if (!pieceId) return null;
  const piece = edition.pieces[pieceId];
  if (!fits(edition, before.board, piece, row, col)) return null;

  const plain = fillAndClear(edition, before.board, piece, row, col);
  const { cleared } = plain;
  const landing = before.things && thingRules.land(edition, before, placement, cleared);
  const { board } = landing ?? plain;
  const things = landing?.things;
  const lines = cleared.length;
  const { line_bonus, streak_cap, streak_grace, sweep_bonus = 0 } = edition.rules;
  const { grace = 0 } = before;
  const empty = countEmpty(board);
  const swept = empty === board.length;
  const streak = lines ? before.streak + 1 : grace && before.streak;
  const bonus = lines ? line_bonus[lines - 1] * Math.min(streak, streak_cap) : 0;
  const points = piece.offsets.length + bonus + (swept ? sweep_bonus : 0);
  const score = before.score + points;
  let hand = before.hand.map((held, index) => (index === slot ? null : held));
  /** @type {string[]} */
  let dealt = [];
  if (!hand.some(Boolean)) {
    hand = handAfter(edition, seed, setup, before.drawn, score, board, things);
    if (things) things.carried = thingRules.carried(edition, seed, setup, before.drawn, hand);
    dealt = hand.filter((held) => held !== null);
  }
  const isCalm = empty * 100 >= board.length * CALM_PERCENT_EMPTY;
  const position = {
    board,
    hand,
    drawn: before.drawn + dealt.length,
    score,
    streak,
    lines: before.lines + lines,
    placements: before.placements + 1,
    calm: isCalm ? before.calm + 1 : 0,
    targets: landing?.targets ?? before.targets.filter((square) => board[square] !== EMPTY),
    ...(streak_grace ? { grace: lines ? streak_grace : grace && grace - 1 } : {}),
    ...(things && { things }),
  };
  return {
    position,
    placement,
    piece: pieceId,
    points,
    cleared,
    dealt,
    swept,
    ...(landing && { effects: landing.effects }),
  };
}

/**
 * @param {Edition} edition
 * @param {Pick<Position, "board" | "hand">} position
 */
export const isOver = (edition, { board, hand }) =>
  !hand.some((piece) => piece && fitsAnywhere(edition, board, edition.pieces[piece]));

/**
 * @param {Edition} edition
 * @param {Setup | null} setup
 * @param {Position} position
 * @param {number} [hands] How long a match lasts.
 * @returns {{over: boolean, outcome: PuzzleOutcome}} Only a run with a goal has an outcome.
 */
export function endingAt(edition, setup, position, hands = Infinity) {
  if (setup && meetsGoal(setup, position)) return { over: true, outcome: "solved" };
  const over = position.placements === HAND_SIZE * hands || isOver(edition, position);
  return { over, outcome: over && goalOf(setup) ? "failed" : "" };
}
