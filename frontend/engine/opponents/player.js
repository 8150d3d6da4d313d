/**
 * A model player. It is given what a person sees and never the seed, so it knows no piece to come. It always takes the
 * best that it has found, and errs only by overlooking spots and by planning few pieces.
 */

import { countTouching, hasRoom, shapesOf, toBits } from "../coach/bits.js";
import { emptySequence, emptySlots, extend, fullSearch, placementsOf, slotsLeft } from "../coach/search.js";
import { HAND_SIZE, roll } from "../rules/deal.js";

/** @import {Shape} from "../coach/bits.js" */
/** @import {VisiblePosition} from "../coach/planner.js" */
/** @import {Hand, Sequence, Sight, Terms} from "../coach/search.js" */
/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */
/** @import {Style} from "./styles.js" */

/** @typedef {(visible: VisiblePosition, handsAfter: number) => Placement[]} Player Its next moves, within this hand. */

/** @type {(edition: Edition, style: Style, weights?: Int8Array | null) => Player} */
export function playerWith(edition, style, weights = null) {
  const { rules, size } = edition;
  const shapes = shapesOf(edition);
  const shapeOf = new Map(rules.pieces.map(({ id }, index) => [id, shapes[index]]));
  const aim = style.aim(edition, shapes, weights);

  return ({ board, hand: ids, score, streak, grace }, handsAfter) => {
    const start = emptySequence(toBits(size, board), streak, grace);
    const held = ids.map((id) => shapeOf.get(id ?? "") ?? null);
    const first = held.findIndex((shape) => shape && hasRoom(start.board, shape));
    if (first < 0) return [];
    const hand = style.isInOrder ? held.map((shape, slot) => (slot === first ? shape : null)) : held;
    const length = Math.min(style.plans, hand.filter(Boolean).length);
    const { quick, full } = aim(score, handsAfter);
    const glance = roll(glanceAt(start.board, held, score), style.luck ?? 0);

    /** @type {Sequence[]} */
    let found = [];
    // Like a person, it looks harder when it sees no way on.
    for (let notices = style.notices; found[0]?.length !== length; notices *= 2) {
      const sees = notices < 100 ? sightOf(glance, notices, start.board, hand, style) : undefined;
      found = longestPlans({ rules, costOf: quick, sees }, start, hand, length, style.width);
      if (!sees) break;
    }
    if (length === HAND_SIZE && found[0].length < length && style.notices >= 100) {
      const { whole, richest } = fullSearch({ rules, costOf: quick }, start, hand, style.width);
      found = whole.length > 0 ? whole : [richest];
    }
    const costs = found.map((each) => full(each.board, each.points, each.streak, each.grace));
    return placementsOf(found[costs.indexOf(Math.min(...costs))]);
  };
}

/** @type {(board: Int32Array, hand: Hand, score: number) => number} What it overlooks follows from the position alone. */
export const glanceAt = (board, hand, score) =>
  hand.reduce((mixed, shape) => roll(mixed, shape?.index ?? -2), board.reduce(roll, score));

/** @type {(glance: number, notices: number, board: Int32Array, hand: Hand, style: Style) => Sight} */
function sightOf(glance, notices, board, hand, { plans }) {
  const size = board.length >> 1;
  const seen = new Int32Array(HAND_SIZE * size);
  for (const [slot, shape] of hand.entries())
    for (let row = 0; shape && row <= size - shape.height; row++)
      for (let col = 0; col <= size - shape.width; col++) {
        if (roll(glance, (slot * size + row) * size + col) % 1000 >= notices * 10) continue;
        // With no plan for the next piece, nobody leaves one floating in the open.
        if (plans > 1 || countTouching(board, shape, row, col) > 0) seen[slot * size + row] |= 1 << col;
      }
  return (slot, row) => seen[slot * size + row];
}

/**
 * The best plans of this many pieces, or of as many as it found room for.
 * @type {(terms: Terms, start: Sequence, hand: Hand, length: number, width: number) => Sequence[]}
 */
function longestPlans(terms, start, hand, length, width) {
  let beams = new Map([[emptySlots(hand), [start]]]);
  for (let step = 1; step <= length; step++) {
    /** @type {typeof beams} By the slots that they have emptied. */
    const longer = new Map();
    for (const [placed, parents] of beams)
      for (const slot of slotsLeft(hand, placed)) {
        const best = longer.get(placed | (1 << slot)) ?? [];
        const shape = /** @type {Shape} */ (hand[slot]);
        for (const parent of parents)
          extend(terms, parent, slot, shape, best, step === HAND_SIZE ? 2 * width : width);
        if (best.length > 0) longer.set(placed | (1 << slot), best);
      }
    if (longer.size === 0) break;
    beams = longer;
  }
  return [...beams.values()].flat();
}
