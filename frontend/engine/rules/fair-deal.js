/**
 * The fair deal: a hand that no order can place gives way to one that some order can.
 * Searches count their steps, and fair_deal.py counts the same ones, so both engines give up at the same point.
 * Squares are the bits of a bigint here.
 */

import { drawHand, HAND_SIZE, roll, tierAt } from "./deal.js";

/** @import {Edition} from "./edition.js" */
/** @typedef {{id: string, offsets: bigint[], mask: bigint, turned: bigint, anchors: bigint}} Shape */

const REDRAWS = 12;
const MOST_STEPS = 200_000;

/** @param {number[]} squares */
const maskOf = (squares) => squares.reduce((mask, square) => mask | (1n << BigInt(square)), 0n);

/** @param {Edition} edition */
function masksOf({ size, pieces, regions }) {
  const shapes = Object.values(pieces).map(({ id, offsets, height, width }) => {
    let anchors = 0n;
    for (let row = height; row <= size; row++)
      anchors = (anchors << BigInt(size)) | BigInt((2 << (size - width)) - 1);
    const turned = maskOf(offsets.map((offset) => Math.max(...offsets) - offset));
    return { id, offsets: offsets.map(BigInt), mask: maskOf(offsets), turned, anchors };
  });
  return {
    shapes: Object.fromEntries(shapes.map((shape) => [shape.id, shape])),
    regions: regions.map(({ squares }) => maskOf(squares)),
  };
}

/** @type {WeakMap<Edition["pieces"], ReturnType<typeof masksOf>>} */
const knownMasks = new WeakMap();

/**
 * `settle` gives what a clear leaves, where that is not just the rest. It may keep notes in the bits above the board's.
 * @type {(edition: Edition, seed: number, drawn: number, score: number, board: string,
 *   settle?: (filled: bigint, hit: bigint) => bigint) => string[]}
 */
export function fairHand(edition, seed, drawn, score, board, settle) {
  const masks = knownMasks.get(edition.pieces) ?? masksOf(edition);
  knownMasks.set(edition.pieces, masks);
  const { shapes, regions } = masks;
  const filled = BigInt(`0b${[...board].reduce((bits, mark) => (mark === "." ? 0 : 1) + bits, "")}`);
  let stepsLeft = MOST_STEPS;

  /** @type {(filled: bigint, shape: Shape) => bigint} */
  function spotsOf(filled, { offsets, anchors }) {
    stepsLeft -= offsets.length;
    return anchors & ~offsets.reduce((blocked, offset) => blocked | (filled >> offset), 0n);
  }

  /** @param {bigint} filled */
  function cleared(filled) {
    stepsLeft -= regions.length;
    const left = regions.reduce(
      (left, region) => ((filled & region) === region ? left & ~region : left),
      filled,
    );
    return settle && left !== filled ? settle(filled, filled ^ left) : left;
  }

  /** @type {(filled: bigint, shape: Shape, spots: bigint) => bigint} Those where the piece fills a region. */
  function clearing(filled, { offsets, turned }, spots) {
    stepsLeft -= regions.length;
    const beyond = ~offsets.reduce((reach, offset) => reach | (spots << offset), filled);
    let found = 0n;
    for (const region of regions) {
      if (region & beyond) continue;
      let covering = spots;
      for (let gaps = region & ~filled; gaps && covering; gaps &= gaps - 1n) {
        stepsLeft--;
        covering &= (turned * (gaps & -gaps)) >> offsets[offsets.length - 1];
      }
      found |= covering;
    }
    return found;
  }

  /** @type {(filled: bigint, hand: Shape[]) => boolean} */
  function placesAll(filled, hand) {
    const spots = hand.map((shape) => spotsOf(filled, shape));
    return hand.some((shape, index) => {
      let untried = spots[index];
      if (!untried || hand.indexOf(shape) < index) return false;
      const rest = hand.filter((_, other) => other !== index);
      if (rest.length === 0) return true;
      // Only a clear can make room for the last piece.
      if (rest.length === 1 && !spots[1 - index]) untried = clearing(filled, shape, untried);
      for (; untried && stepsLeft > 0; untried &= untried - 1n)
        if (placesAll(cleared(filled | (shape.mask * (untried & -untried))), rest)) return true;
      return false;
    });
  }

  /** @type {(one: Shape, other: Shape) => number} */
  const bySize = (one, other) => one.offsets.length - other.offsets.length;
  /** @param {string[]} hand */
  const canPlace = (hand) =>
    placesAll(
      filled,
      hand.map((id) => shapes[id]).sort((one, other) => bySize(other, one)),
    );

  const own = drawHand(edition, seed, drawn, score);
  if (canPlace(own)) return own;
  stepsLeft = MOST_STEPS;
  for (let redraw = 0; redraw < REDRAWS; redraw++) {
    const hand = drawHand(edition, roll(seed, drawn), redraw * HAND_SIZE, score);
    if (canPlace(hand)) return hand;
  }

  // The smallest pieces come first, so a tier with a single square has its answer at once.
  const tier = tierAt(edition, score);
  const pool = edition.rules.pieces
    .flatMap(({ id, weights }) => (weights[tier] ? shapes[id] : []))
    .sort(bySize);

  /**
   * `hopeful` leaves out the pieces that are known to have no room.
   * @type {(filled: bigint, hopeful: Shape[], count: number) => string[] | undefined}
   */
  function placesSome(filled, hopeful, count) {
    const spots = hopeful.map((shape) => spotsOf(filled, shape));
    const fitting = hopeful.filter((_, index) => spots[index]);
    if (count === 1) return fitting[0] && [fitting[0].id];
    for (const [index, { id, mask }] of hopeful.entries()) {
      for (let untried = spots[index]; untried && stepsLeft > 0; untried &= untried - 1n) {
        const landed = filled | (mask * (untried & -untried));
        const left = cleared(landed);
        const rest = placesSome(left, left === landed ? fitting : pool, count - 1);
        if (rest) return [id, ...rest];
      }
    }
  }

  stepsLeft = MOST_STEPS;
  return placesSome(filled, pool, HAND_SIZE) ?? own;
}
