/** A match: a run that lasts a fixed number of hands, beside a rival's placements on the same deal. */

import { HAND_SIZE } from "./deal.js";
import { place, startingPosition } from "./position.js";

/** @import {Edition} from "./edition.js" */
/** @import {Placement} from "./position.js" */
/** @import {Op} from "./run.js" */

/**
 * @typedef {object} Rival It holds no name, so that a friend's can go while the match stays.
 * @property {"computer" | "friend" | "self"} kind
 * @property {Placement[]} moves
 * @property {string} [id] Which computer opponent it is.
 * @property {number} [rating] That opponent's, when the match began.
 *
 * @typedef {object} Match
 * @property {number} hands
 * @property {Rival | null} rival Null for the side that goes first, whose game the other will play against.
 */

/**
 * The start, and the position after each of the rival's moves. It throws if the rules refuse one.
 * @param {Edition} edition
 * @param {number} seed
 * @param {Match} match
 */
export function rivalPositions(edition, seed, { hands, rival }) {
  const positions = [startingPosition(edition, seed)];
  for (const [index, move] of (rival?.moves ?? []).entries()) {
    const outcome = index < HAND_SIZE * hands && place(edition, seed, positions[index], move);
    if (!outcome) throw new Error(`the rival's move ${index} is illegal`);
    positions.push(outcome.position);
  }
  return positions;
}

/**
 * The placements that stand at the end of a log, as far as a match goes.
 * @param {{op: Op, slot?: number, row?: number, col?: number}[]} log
 * @param {number} hands
 */
export function recordedMoves(log, hands) {
  /** @type {Placement[]} */
  const line = [];
  let cursor = 0;
  for (const { op, slot = 0, row = 0, col = 0 } of log) {
    if (op === "place" && `${line[cursor]}` !== `${[slot, row, col]}`)
      line.splice(cursor, line.length, [slot, row, col]);
    if (op === "restart") cursor = line.length = 0;
    else if (op !== "hint") cursor += op === "undo" ? -1 : 1;
  }
  return line.slice(0, Math.min(cursor, HAND_SIZE * hands));
}

/** @type {(own: number, theirs: number) => "won" | "lost" | "tied"} */
export const resultOf = (own, theirs) => (own === theirs ? "tied" : own > theirs ? "won" : "lost");
