/** How a match goes: what of the rival's game may be seen after each move, and the hand in which it turned. */

import { HAND_SIZE } from "../../engine/rules/deal.js";
import { isOver, place, startingPosition } from "../../engine/rules/position.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome, Placement, Position} from "../../engine/rules/position.js" */

/**
 * @typedef {object} Side One player's game.
 * @property {Position[]} positions At the start, and after each move.
 * @property {Outcome[]} moves
 * @property {boolean} isStuck Whether it stops because no piece fits.
 *
 * @typedef {object} Sight What the player may see of the rival's game.
 * @property {string} board
 * @property {number} score
 * @property {Outcome[]} moves Those on show, in the rival's order.
 * @property {Outcome[]} settled The first of those, up to one that is still hidden. Only these have cleared lines.
 * @property {boolean} isStuck
 */

/**
 * @param {Edition} edition
 * @param {number} seed
 * @param {Placement[]} placements It stops at one that is illegal.
 * @returns {Side}
 */
export function replay(edition, seed, placements) {
  const positions = [startingPosition(edition, seed)];
  const moves = [];
  for (const placement of placements) {
    const outcome = place(edition, seed, positions[moves.length], placement);
    if (!outcome) break;
    moves.push(outcome);
    positions.push(outcome.position);
  }
  return { positions, moves, isStuck: isOver(edition, positions[moves.length]) };
}

/** @type {(edition: Edition, move: Outcome) => number[]} */
export const squaresOf = ({ pieces, size }, { piece, placement: [, row, col] }) =>
  pieces[piece].offsets.map((offset) => row * size + col + offset);

/**
 * The board with these moves' pieces on it, and nothing cleared.
 * @param {Edition} edition
 * @param {string} board
 * @param {Outcome[]} moves
 */
export function withPieces(edition, board, moves) {
  const squares = [...board];
  for (const move of moves)
    for (const square of squaresOf(edition, move)) squares[square] = edition.pieces[move.piece].hue;
  return squares.join("");
}

/**
 * The rival may have played a hand in another order. So that nobody sees where a piece went while they still hold
 * it, each piece that the player places shows the rival's from the same slot. Its lines, and their points, wait
 * for the pieces that the rival placed before it.
 * @param {Edition} edition
 * @param {Side} rival
 * @param {Pick<Position, "placements" | "hand">} own
 * @returns {Sight}
 */
export function sightOf(edition, rival, { placements, hand }) {
  const handStart = placements - (placements % HAND_SIZE);
  const moves = rival.moves.filter(
    ({ placement: [slot] }, index) =>
      index < handStart || (placements > handStart && index < handStart + HAND_SIZE && !hand[slot]),
  );
  const settled = moves.filter((move, index) => move === rival.moves[index]);
  const early = moves.slice(settled.length);
  const { board, score } = rival.positions[settled.length];
  return {
    board: withPieces(edition, board, early),
    score: early.reduce((sum, move) => sum + squaresOf(edition, move).length, score),
    moves,
    settled,
    isStuck: rival.isStuck && settled.length === rival.moves.length,
  };
}

/** @type {(side: Side) => Sight} All of it, once the player has no move left. */
export function wholeSight({ positions, moves, isStuck }) {
  const { board, score } = positions[moves.length];
  return { board, score, moves, settled: moves, isStuck };
}

/** @type {(side: Side, hands: number) => number} */
export const scoreAfter = ({ positions, moves }, hands) =>
  positions[Math.min(hands * HAND_SIZE, moves.length)].score;

/**
 * The player's lead at the start and after each hand that either side played in.
 * @param {Side} own
 * @param {Side} rival
 */
export function leadsOf(own, rival) {
  const hands = Math.ceil(Math.max(own.moves.length, rival.moves.length) / HAND_SIZE);
  return Array.from({ length: hands + 1 }, (_, hand) => scoreAfter(own, hand) - scoreAfter(rival, hand));
}

/**
 * The hand in which the winner came from behind for good. If they were never behind, or it is a tie, it is the
 * one that moved the gap most. A loser who ran out of room before that hand lost the match there.
 * @param {Side} own
 * @param {Side} rival
 * @returns {{hand: number, why: "stuck" | "overtook" | "swing"}} Hands count from 1.
 */
export function turningPoint(own, rival) {
  const leads = leadsOf(own, rival);
  const sign = Math.sign(leads[leads.length - 1]);
  const swings = leads.slice(1).map((lead, index) => lead - leads[index]);
  const gains = swings.map((swing) => (sign ? swing * sign : Math.abs(swing)));
  const lastBehind = leads.findLastIndex((lead) => lead * sign < 0);
  const overtook = leads.findIndex((lead, hand) => hand > lastBehind && lead * sign > 0);
  const hand = lastBehind >= 0 ? overtook : gains.indexOf(Math.max(...gains)) + 1;
  const loser = sign > 0 ? rival : own;
  const stuckIn = Math.floor(loser.moves.length / HAND_SIZE) + 1;
  if (sign && loser.isStuck && stuckIn <= hand) return { hand: stuckIn, why: "stuck" };
  return { hand: Math.max(1, hand), why: lastBehind >= 0 ? "overtook" : "swing" };
}

/**
 * One side's hand as a picture: its best move, just before the lines go, or else the board that the hand left.
 * @param {Edition} edition
 * @param {Side} side
 * @param {number} hand From 1.
 * @returns {{board: string, lit: number[], points: number, isStuck: boolean}}
 */
export function pictureOfHand(edition, side, hand) {
  const [from, to] = [(hand - 1) * HAND_SIZE, hand * HAND_SIZE];
  const points = scoreAfter(side, hand) - scoreAfter(side, hand - 1);
  const isStuck = side.isStuck && side.moves.length < to;
  const clears = side.moves.slice(from, to).filter(({ cleared }) => cleared.length > 0);
  const [best] = clears.sort((one, other) => other.points - one.points);
  if (!best || isStuck)
    return { board: side.positions[Math.min(to, side.moves.length)].board, lit: [], points, isStuck };
  const board = withPieces(edition, side.positions[side.moves.indexOf(best)].board, [best]);
  return { board, lit: best.cleared.flatMap(({ squares }) => squares), points, isStuck };
}
