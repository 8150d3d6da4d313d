/** Where a held piece is previewed. Pure geometry, in squares. */

import { fits, spotsFor } from "../engine/rules/board.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Edition, Piece} from "../engine/rules/edition.js" */

/** How far a drag reaches for a legal spot when the nearest is blocked. */
export const FORGIVENESS = 0.75;

/** @type {(value: number, most: number) => number} */
export const clamp = (value, most) => Math.max(0, Math.min(most, value));

/** @type {(edition: Edition, piece: Piece, spot: Spot) => Spot} */
export const ontoBoard = ({ size }, { height, width }, { row, col }) => ({
  row: clamp(row, size - height),
  col: clamp(col, size - width),
});

/** @type {(edition: Edition, piece: Piece, square: Spot) => Spot} */
export const centredOn = (edition, piece, { row, col }) =>
  ontoBoard(edition, piece, { row: row - ((piece.height - 1) >> 1), col: col - ((piece.width - 1) >> 1) });

/**
 * The legal spot closest to a point, if there is one within reach.
 * @param {Edition} edition
 * @param {string} board
 * @param {Piece} piece
 * @param {Spot} point
 */
export function nearestFit(edition, board, piece, point, reach = Infinity) {
  let [nearest, least] = [/** @type {Spot | null} */ (null), reach + 1e-6];
  for (const spot of spotsFor(edition, board, piece)) {
    const distance = Math.hypot(spot.row - point.row, spot.col - point.col);
    if (distance < least) [nearest, least] = [spot, distance];
  }
  return nearest;
}

/**
 * The spot for a dragged piece, or null if its centre is off the board.
 * @param {Edition} edition
 * @param {string} board
 * @param {Piece} piece
 * @param {Spot} centre In squares from the board's top-left corner, with fractions.
 */
export function draggedTo(edition, board, piece, centre) {
  // The frame counts as board: a single square is still in reach of an edge spot there.
  const margin = FORGIVENESS - 0.5;
  if ([centre.row, centre.col].some((along) => along < -margin || along > edition.size + margin)) return null;
  const exact = ontoBoard(edition, piece, {
    row: centre.row - piece.height / 2,
    col: centre.col - piece.width / 2,
  });
  const nearest = { row: Math.round(exact.row), col: Math.round(exact.col) };
  if (fits(edition, board, piece, nearest.row, nearest.col)) return nearest;
  return nearestFit(edition, board, piece, exact, FORGIVENESS) ?? nearest;
}

/**
 * The legal spot after or before this one in reading order, going round at the ends.
 * @param {Edition} edition
 * @param {string} board
 * @param {Piece} piece
 * @param {Spot} from
 * @param {1 | -1} direction
 * @returns {Spot | undefined}
 */
export function nextFit(edition, board, piece, from, direction) {
  const spots = [...spotsFor(edition, board, piece)];
  if (direction < 0) spots.reverse();
  return spots.find(({ row, col }) => (row - from.row || col - from.col) * direction > 0) ?? spots[0];
}
