/** Searches the orders and spots of a hand on a stage. A way ends when the hand is placed, or the last gem is collected. */

import { lowestBit, startsIn } from "../bits.js";
import { copyOf, landOn } from "./state.js";

/** @import {Placement} from "../../rules/position.js" */
/** @import {Held, State} from "./state.js" */

/**
 * @typedef {{state: State, rest: Held[], placements: Placement[], cost: number}} Way `rest` is still in hand.
 * @typedef {(state: State, lines: number, rest: Held[]) => number} Costing Lower is better.
 * @typedef {{costOf: Costing, width: number, allows?: (state: State, rest: Held[]) => boolean,
 *   sees?: (held: Held, row: number, col: number) => boolean}} Terms
 */

/** @type {(way: Pick<Way, "state" | "rest">) => boolean} */
export const isFinished = ({ state, rest }) => state.wanted === 0 || rest.length === 0;

/** @type {(state: State, hand: Held[]) => boolean} Whether some order places every piece, or wins first. */
export function canFinish(state, hand) {
  if (isFinished({ state, rest: hand })) return true;
  const after = copyOf(state);
  return hand.some((held) => {
    const rest = hand.filter((other) => other !== held);
    for (let row = (state.board.length >> 1) - held.shape.height; row >= 0; row--)
      for (let starts = startsIn(state.board, held.shape, row); starts; starts &= starts - 1) {
        landOn(state, held, row, lowestBit(starts), after);
        if (canFinish(after, rest)) return true;
      }
    return false;
  });
}

/**
 * Tries one piece on every spot, and keeps the cheapest different states in `best`, cheapest first.
 * @type {(terms: Terms, parent: Way, held: Held, best: Way[], after: State) => void}
 */
export function extend({ costOf, width, allows, sees }, parent, held, best, after) {
  const { board } = parent.state;
  const rest = parent.rest.filter((other) => other !== held);
  for (let row = 0; row <= (board.length >> 1) - held.shape.height; row++)
    for (let starts = startsIn(board, held.shape, row); starts; starts &= starts - 1) {
      const col = lowestBit(starts);
      if (sees && !sees(held, row, col)) continue;
      const lines = landOn(parent.state, held, row, col, after);
      const cost = costOf(after, lines, rest);
      if (best.length === width && cost >= best[width - 1].cost) continue;
      let place = best.length;
      while (place > 0 && best[place - 1].cost > cost) place--;
      const twin = place > 0 && best[place - 1].cost === cost ? best[place - 1] : null;
      if (twin?.state.board.every((bits, line) => bits === after.board[line])) continue;
      if (allows && !allows(after, rest)) continue;
      const state = copyOf(after, best.length === width ? best.pop()?.state : undefined);
      best.splice(place, 0, { state, rest, placements: [...parent.placements, [held.slot, row, col]], cost });
    }
}

/**
 * The cheapest of the shortest ways that win, or else of the longest ways that it finds.
 * @type {(terms: Terms, state: State, hand: Held[]) => Way[]}
 */
export function beamSearch(terms, state, hand) {
  const after = copyOf(state);
  /** @type {Way[]} */
  let ways = [{ state, rest: hand, placements: [], cost: 0 }];
  while (!isFinished(ways[0])) {
    /** @type {Map<number, Way[]>} By the slots still to play. */
    const beams = new Map();
    for (const way of ways)
      for (const held of way.rest) {
        const slots = way.rest.reduce((mask, { slot }) => mask ^ (1 << slot), 1 << held.slot);
        const best = beams.get(slots) ?? [];
        beams.set(slots, best);
        extend(slots ? terms : { ...terms, width: 2 * terms.width }, way, held, best, after);
      }
    const longer = [...beams.values()].flat();
    if (longer.length === 0) break;
    const winning = longer.filter((way) => way.state.wanted === 0);
    ways = winning.length > 0 ? winning : longer;
  }
  return ways;
}
