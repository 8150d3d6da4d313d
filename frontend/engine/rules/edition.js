/** An edition: the board size, pieces, odds and scoring that one engine plays. The server has checked it. */

import { regionsOf } from "./regions.js";

/** @import {Region} from "./regions.js" */

/**
 * @typedef {{id: string, shape: string[], weights: number[]}} PieceSpec
 *
 * @typedef {object} EditionSpec
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {number} size
 * @property {number[]} line_bonus
 * @property {number} streak_cap
 * @property {number[]} tiers
 * @property {PieceSpec[]} pieces
 * @property {number} [boxes] The side of a box.
 * @property {number} [streak_grace]
 * @property {number} [sweep_bonus]
 * @property {boolean} [fair_deal]
 * @property {number[]} [star_scores] Read it through `starScores`.
 *
 * @typedef {object} Piece
 * @property {string} id
 * @property {string[]} shape
 * @property {number} height
 * @property {number} width
 * @property {string} hue The letter that this piece's family leaves on the board.
 * @property {number[]} offsets Its squares as board indexes, when its box is at the top left.
 *
 * @typedef {object} Edition
 * @property {EditionSpec} rules
 * @property {string} id
 * @property {number} size
 * @property {Record<string, Piece>} pieces
 * @property {Region[]} regions
 * @property {number[][]} runningTotals For each tier, the weights added up from the top of the list.
 */

const HUES = "abcdefghijklmnopqrstuvwxyz";

/** @param {string} pieceId */
const familyOf = (pieceId) => pieceId.split("-")[0];

/**
 * @param {EditionSpec} rules
 * @returns {Edition}
 */
export function buildEdition(rules) {
  const { id, size } = rules;
  const families = [...new Set(rules.pieces.map((piece) => familyOf(piece.id)))];
  const pieces = rules.pieces.map(({ id, shape }) => ({
    id,
    shape,
    height: shape.length,
    width: shape[0].length,
    hue: HUES[families.indexOf(familyOf(id)) % HUES.length],
    offsets: shape.flatMap((text, row) =>
      [...text].flatMap((mark, col) => (mark === "#" ? [row * size + col] : [])),
    ),
  }));
  const runningTotals = rules.tiers.map((_, tier) => {
    let total = 0;
    return rules.pieces.map((piece) => {
      total += piece.weights[tier];
      return total;
    });
  });
  return {
    rules,
    id,
    size,
    pieces: Object.fromEntries(pieces.map((piece) => [piece.id, piece])),
    regions: regionsOf(rules),
    runningTotals,
  };
}
