/** The grid search's answer, as the sequence that the planner works with. */

import { follow, isSame } from "../search.js";
import { toGrid } from "./grid.js";

/** @import {EditionSpec} from "../../rules/edition.js" */
/** @import {Effort, GridSearch} from "./search.js" */
/** @import {Hand, Sequence} from "../search.js" */

/** @type {Effort} Open boards are all about as safe, and there its tidiness takes a clear that a player would expect. */
const EFFORT = { firsts: 81, pairs: 16, finalists: 48, margin: 0.4, tidiness: 0.02 };

/**
 * The safest way to place the whole hand, in the order that scores most. Null if there is no way.
 * @param {GridSearch} search
 * @param {EditionSpec} rules
 * @param {Sequence} start
 * @param {Hand} hand
 */
export function safestOnGrid(search, rules, start, hand) {
  const pieces = hand.filter((shape) => shape !== null).map(({ index }) => index);
  const best = search.run(toGrid(start.board), pieces, EFFORT);
  if (best < 0) return null;
  const [found, ...others] = ordersOf(search.spotsOf(best, pieces.length)).map((spots) => {
    const left = [...hand];
    /** @type {Sequence | null} */
    let sequence = start;
    for (const { shape, row, col } of spots) {
      const slot = left.indexOf(shape);
      left[slot] = null;
      sequence &&= follow(rules, sequence, slot, shape, row, col);
    }
    return sequence;
  });
  let richest = /** @type {Sequence} */ (found);
  for (const other of others)
    if (other && other.points > richest.points && isSame(other.board, richest.board)) richest = other;
  return richest;
}

/** @type {<Item>(items: Item[]) => Item[][]} The given order comes first. */
const ordersOf = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, index) =>
        ordersOf(items.filter((_, other) => other !== index)).map((rest) => [item, ...rest]),
      );
