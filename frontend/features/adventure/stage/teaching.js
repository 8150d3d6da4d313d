/** Which move shows best what a stage's newest thing does. */

import { forecastOf } from "../../../board/things/forecast.js";
import { EMPTY, spotsFor } from "../../../engine/rules/board.js";
import { isOver } from "../../../engine/rules/position.js";

/** @import {Edition} from "../../../engine/rules/edition.js" */
/** @import {Placement, Position} from "../../../engine/rules/position.js" */
/** @import {Effects, Things} from "../../../engine/rules/things.js" */
/** @typedef {"keys" | "fireworks" | "rocks" | "ice" | "gems"} Topic */

/** @type {Exclude<Topic, "gems">[]} The reverse of the order in which the worlds bring them. */
const NEWEST_FIRST = ["keys", "fireworks", "rocks", "ice"];

/** @type {(things: Things | undefined, hasCarriedGems: boolean) => Topic} */
export function topicOf(things, hasCarriedGems) {
  const newest = NEWEST_FIRST.find((topic) => things?.[topic].length);
  return !newest || (newest === "ice" && hasCarriedGems) ? "gems" : newest;
}

/** @type {(topic: Topic, position: Pick<Position, "targets" | "things">) => number[]} */
const squaresOf = (topic, { targets, things }) => (topic === "gems" ? targets : (things?.[topic] ?? []));

/** @type {(topic: Topic, before: Position, effects: Effects) => number[]} Where a move makes the thing act. */
export const usedBy = (topic, before, { gems, emptied, held }) =>
  topic === "gems"
    ? gems
    : squaresOf(topic, before).filter((square) => emptied.includes(square) || held.includes(square));

/**
 * A move that makes the thing act, or else the one that brings a line through it nearest to full.
 * @param {Edition} edition
 * @param {Position} position
 * @param {Topic} topic
 * @returns {{placement: Placement, squares: number[], gaps: number} | undefined} With the squares of the thing,
 *   and how many of that line's stay empty.
 */
export function teachingMove(edition, position, topic) {
  const moves = position.hand.flatMap((id, slot) =>
    [...(id ? spotsFor(edition, position.board, edition.pieces[id]) : [])].flatMap(({ row, col }) => {
      /** @type {Placement} */
      const placement = [slot, row, col];
      const after = forecastOf(edition, position, placement);
      const hand = position.hand.map((held, index) => (index === slot ? null : held));
      if (!after || (hand.some(Boolean) && isOver(edition, { board: after.board, hand }))) return [];
      const used = usedBy(topic, position, after.effects);
      if (used.length > 0) return [{ placement, squares: used, gaps: 0 }];
      const things = squaresOf(topic, after);
      return edition.regions.flatMap((region) => {
        const squares = things.filter((square) => region.squares.includes(square));
        const gaps = region.squares.filter((square) => after.board[square] === EMPTY).length;
        const helps = region.squares.some((square) => position.board[square] !== after.board[square]);
        return squares.length > 0 && helps ? [{ placement, squares, gaps }] : [];
      });
    }),
  );
  return moves.sort((one, other) => one.gaps - other.gaps || other.squares.length - one.squares.length)[0];
}
