/**
 * The casual model player, by whom stages are graded. It has the opponents' faults and their liking for a neat board,
 * and is drawn to the gems. Changing it changes every grade, so tune a stage to it and never it to a stage.
 */

import { hasRoom, shapesOf } from "../../frontend/engine/coach/bits.js";
import { heuristic } from "../../frontend/engine/coach/estimates/heuristic.js";
import { extend } from "../../frontend/engine/coach/stage/search.js";
import { copyOf, heldIn, stateOf } from "../../frontend/engine/coach/stage/state.js";
import { otherRegionsOf, workLeft } from "../../frontend/engine/coach/stage/work.js";
import { TIDY_WORTH } from "../../frontend/engine/opponents/aims.js";
import { glanceAt } from "../../frontend/engine/opponents/player.js";
import { roll } from "../../frontend/engine/rules/deal.js";

/** @import {Costing, Terms, Way} from "../../frontend/engine/coach/stage/search.js" */
/** @import {Edition} from "../../frontend/engine/rules/edition.js" */
/** @import {StagePlayer} from "./games.js" */

/** The percentage of spots that it sees. If it sees none, it looks at them all. */
const NOTICES = 50;
/** Where clearing a line is worth 1: a gem's work, a piece in hand that is left with no spot, and the last gem. */
const [GEM_WORTH, STRANDED_COST, WIN_WORTH] = [2, 10, 1000];

/** @type {(edition: Edition) => StagePlayer} It thinks about one piece at a time. */
export function casualPlayer(edition) {
  const { size, rules } = edition;
  const [shapes, others] = [shapesOf(edition), otherRegionsOf(edition)];
  const shapeOf = new Map(rules.pieces.map(({ id }, index) => [id, shapes[index]]));
  const { quickEstimate } = heuristic(shapes, size);

  /** @type {Costing} */
  function costOf(state, lines, rest) {
    if (state.wanted === 0) return -WIN_WORTH;
    let cost = GEM_WORTH * workLeft(state, others) + TIDY_WORTH * quickEstimate(state.board) - lines;
    for (const { shape } of rest) if (!hasRoom(state.board, shape)) cost += STRANDED_COST;
    return cost;
  }

  return (visible, goal) => {
    const [state, rest] = [stateOf(size, visible, goal), heldIn(shapeOf, visible)];
    const hand = rest.map(({ shape }) => shape);
    const glance = glanceAt(state.board, hand, visible.score);
    /** @type {Terms["sees"]} */
    const noticed = ({ slot }, row, col) => roll(glance, (slot * size + row) * size + col) % 100 < NOTICES;
    const [start, after] = [{ state, rest, placements: [], cost: 0 }, copyOf(state)];
    /** @type {Way[]} */
    const best = [];
    for (const sees of [noticed, undefined]) {
      for (const held of rest) extend({ costOf, width: 1, sees }, start, held, best, after);
      if (best.length > 0) break;
    }
    return best[0].placements;
  };
}
