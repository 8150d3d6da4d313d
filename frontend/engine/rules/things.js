/**
 * The things of a setup whose goal is gems: ice, rocks, fireworks, keys, locks, and gems that arrive on pieces.
 * Each lies on a filled square, so where a piece fits and which regions it fills are as in any game.
 */

import { EMPTY } from "./board.js";
import { drawHand, roll } from "./deal.js";
import { fairHand } from "./fair-deal.js";
import { thingRules } from "./thing-rules.js";

/** @import {Edition} from "./edition.js" */
/** @import {Placement, Position} from "./position.js" */
/** @import {Region} from "./regions.js" */
/** @import {Setup} from "./setup.js" */

/**
 * @typedef {object} Things Squares are board indexes, rising. The gems on the board are the position's `targets`.
 * @property {number[]} ice
 * @property {number[]} rocks
 * @property {number[]} fireworks
 * @property {number[]} keys
 * @property {number[]} locks
 * @property {(number | null)[]} carried For each slot, which of its piece's `offsets` holds a gem, counted from 0.
 * @property {number} collected How many gems, so far.
 *
 * @typedef {object} Effects What a placement did to the things, as board indexes.
 * @property {number[]} landed The gem that the piece brought, if any.
 * @property {number[]} fired Fireworks. Each was set off by a region, or by one before it.
 * @property {number[]} emptied Every tile that left the board.
 * @property {number[]} held Every tile that was hit and stayed: ice, rocks and locks.
 * @property {number[]} cracked Ice that is now a plain tile.
 * @property {number[]} gems Those collected.
 * @property {number[]} keys Those collected.
 * @property {number[]} unlocked Locks that opened.
 */

/** @type {(rows: string[]) => {targets: number[], things: Things}} From a setup's `things`. */
export function readThings(rows) {
  /** @param {string} letters */
  const marked = (letters) =>
    [...rows.join("")].flatMap((mark, square) => (letters.includes(mark) ? square : []));
  const [targets, ice, rocks, fireworks, keys, locks] = ["GJT", "IJ", "R", "F", "K", "LT"].map(marked);
  return { targets, things: { ice, rocks, fireworks, keys, locks, carried: [], collected: 0 } };
}

/**
 * The edition with the odds that this setup is dealt at.
 * @type {(edition: Edition, setup: Setup | null) => Edition}
 */
function dealerOf(edition, setup) {
  const percent = setup?.big_percent;
  if (!percent) return edition;
  let total = 0;
  const pieces = edition.rules.pieces.map((piece) => {
    const { length } = edition.pieces[piece.id].offsets;
    const share = (length > 3 ? percent : 100) * (length > 4 ? percent : 100);
    return { ...piece, weights: [(piece.weights[1] ?? piece.weights[0]) * share] };
  });
  const runningTotals = [
    pieces.map(({ weights }) => {
      total += weights[0];
      return total;
    }),
  ];
  return { ...edition, rules: { ...edition.rules, tiers: [0], pieces }, runningTotals };
}

/**
 * @type {(edition: Edition, seed: number, setup: Setup | null, drawn: number, score: number, board: string,
 *   things: Things) => string[]}
 */
export function handAmongThings(edition, seed, setup, drawn, score, board, things) {
  const dealer = dealerOf(edition, setup);
  if (!edition.rules.fair_deal) return drawHand(dealer, seed, drawn, score);
  // The things change with each clear, so the bits above a board's squares say which of these it has.
  const states = [things];
  const area = BigInt(board.length);
  return fairHand(dealer, seed, drawn, score, board, (filled, hit) => {
    const squares = [...hit.toString(2)].reverse().flatMap((bit, square) => (bit === "1" ? square : []));
    const after = strike(edition, states[Number(filled >> area)], squares);
    const left = after.gone.reduce((mask, square) => mask & ~(1n << BigInt(square)), filled % (1n << area));
    return left | (BigInt(states.push(after.things) - 1) << area);
  });
}

/**
 * The gems on a hand whose first draw is number `drawn`.
 * @type {(edition: Edition, seed: number, setup: Setup | null, drawn: number, hand: Position["hand"]) => Things["carried"]}
 */
export const carriedBy = (edition, seed, setup, drawn, hand) =>
  hand.map((piece, slot) => {
    const rolled = roll(~seed, drawn + slot);
    return piece && rolled % 100 < (setup?.gem_percent ?? 0)
      ? Math.floor(rolled / 100) % edition.pieces[piece].offsets.length
      : null;
  });

/**
 * Clears these squares, and those around each firework on the way. A square is hit once, however often it is reached.
 * @param {Edition} edition
 * @param {Things} before
 * @param {number[]} squares
 */
function strike({ size }, before, squares) {
  const reached = new Set(squares);
  for (const square of reached) {
    if (!before.fireworks.includes(square)) continue;
    for (const middle of [square - size, square, square + size])
      for (const near of [middle - 1, middle, middle + 1])
        if (near >= 0 && near < size * size && Math.abs((near % size) - (square % size)) < 2)
          reached.add(near);
  }
  const hit = [...reached];
  const keys = without(before.keys, hit);
  const locks = keys.length ? before.locks : [];
  const [ice, fireworks] = [without(before.ice, hit), without(before.fireworks, hit)];
  const gone = without(hit, [...before.ice, ...before.rocks, ...locks]);
  return { things: { ...before, ice, fireworks, keys, locks }, hit, gone };
}

/**
 * Lands a piece that fits and fills the regions `cleared`. It deals nothing, so it needs no seed.
 * @param {Edition} edition
 * @param {Pick<Position, "board" | "hand" | "targets" | "things">} before One that has things.
 * @param {Placement} placement
 * @param {Region[]} cleared
 * @returns {{board: string, targets: number[], things: Things, effects: Effects}}
 */
export function landAmongThings(edition, before, [slot, row, col], cleared) {
  const had = /** @type {Things} */ (before.things);
  const piece = edition.pieces[/** @type {string} */ (before.hand[slot])];
  const covered = piece.offsets.map((offset) => row * edition.size + col + offset);
  const squares = [...before.board].map((mark, square) => (covered.includes(square) ? piece.hue : mark));
  const { things, hit, gone } = strike(
    edition,
    had,
    cleared.flatMap((region) => region.squares),
  );
  const landed = covered.filter((_, index) => index === had.carried[slot]);
  const present = [...before.targets, ...landed].sort((one, other) => one - other);
  const effects = {
    landed,
    fired: among(hit, had.fireworks),
    emptied: gone.filter((square) => squares[square] !== EMPTY),
    held: without(hit, gone),
    cracked: among(had.ice, hit),
    gems: among(present, gone),
    keys: among(had.keys, hit),
    unlocked: without(had.locks, things.locks),
  };
  for (const square of gone) squares[square] = EMPTY;
  things.carried = had.carried.map((held, index) => (index === slot ? null : held));
  things.collected += effects.gems.length;
  return { board: squares.join(""), targets: without(present, gone), things, effects };
}

/** @type {(squares: number[], others: number[]) => number[]} */
const among = (squares, others) => squares.filter((square) => others.includes(square));

/** @type {(squares: number[], others: number[]) => number[]} */
const without = (squares, others) => squares.filter((square) => !others.includes(square));

Object.assign(thingRules, {
  read: readThings,
  hand: handAmongThings,
  carried: carriedBy,
  land: landAmongThings,
});
