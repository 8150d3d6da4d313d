/** The deal: which piece draw number k brings, given the seed and the score. */

/** @import {Edition} from "./edition.js" */

export const HAND_SIZE = 3;

/**
 * @param {number} seed
 * @param {number} draw
 */
export function roll(seed, draw) {
  let mixed = (seed + Math.imul(draw + 1, 0x9e3779b9)) | 0;
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/**
 * @param {Edition} edition
 * @param {number} score
 */
export const tierAt = (edition, score) => edition.rules.tiers.filter((from) => score >= from).length - 1;

/**
 * @param {Edition} edition
 * @param {number} seed
 * @param {number} draw
 * @param {number} score
 */
export function drawPiece(edition, seed, draw, score) {
  const totals = edition.runningTotals[tierAt(edition, score)];
  // The product can pass 2 ** 53, where ordinary numbers round.
  const pick = Number((BigInt(roll(seed, draw)) * BigInt(totals[totals.length - 1])) >> 32n);
  return edition.rules.pieces[totals.findIndex((total) => total > pick)].id;
}

/**
 * @param {Edition} edition
 * @param {number} seed
 * @param {number} drawn
 * @param {number} score
 */
export const drawHand = (edition, seed, drawn, score) =>
  Array.from({ length: HAND_SIZE }, (_, slot) => drawPiece(edition, seed, drawn + slot, score));
