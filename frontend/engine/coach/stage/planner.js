/**
 * Chooses how to play a hand on a stage: for the gems in few moves, and with room to go on. It never has the seed.
 * The estimate of the board's risk does not know that a rock stays.
 */

import { heuristic } from "../estimates/heuristic.js";
import { Planner } from "../planner.js";
import { beamSearch, canFinish, isFinished } from "./search.js";
import { copyOf, heldIn, landOn, stateOf } from "./state.js";
import { otherRegionsOf, workLeft } from "./work.js";

/** @import {Edition} from "../../rules/edition.js" */
/** @import {Placement} from "../../rules/position.js" */
/** @import {Plan} from "../planner.js" */
/** @import {Costing, Way} from "./search.js" */
/** @import {Held, State, VisibleStage} from "./state.js" */

const BEAM = 12;
/** The work that is worth a fall of 1 in the log of the risk. A fair deal needs a neat board only to clear quickly. */
const [ROOM_WORK, FAIR_ROOM_WORK] = [1, 0.3];
/** The work that running out of room throws away. */
const LOSS_WORK = 80;
const WON = -1000;

export class StagePlanner {
  #judge;
  #others;
  #roomWork;

  /**
   * @param {Edition} edition
   * @param {Int8Array | null} weights Its learned tables, if it has any.
   */
  constructor(edition, weights) {
    const { fair_deal } = edition.rules;
    this.edition = edition;
    /** For what does not depend on the things. Points never count on a stage, as in Zen. */
    this.plain = new Planner(edition, weights, "zen");
    this.#judge = fair_deal ? heuristic(this.plain.shapes, edition.size) : this.plain.judge;
    this.#others = otherRegionsOf(edition);
    this.#roomWork = fair_deal ? FAIR_ROOM_WORK : ROOM_WORK;
  }

  /**
   * Each later step is what would be advised on getting there. A whole plan places the hand, or stops where it wins.
   * @param {VisibleStage} visible
   * @param {number} goal How many gems win.
   * @returns {Plan}
   */
  plan(visible, goal) {
    let [state, rest] = this.#read(visible, goal);
    /** @type {Placement[]} */
    const placements = [];
    while (!isFinished({ state, rest })) {
      const [move] = this.#bestWay(state, rest).placements;
      if (!move) return { placements, isWhole: false };
      const [slot, row, col] = move;
      const [after, [held]] = [copyOf(state), rest.filter((each) => each.slot === slot)];
      landOn(state, held, row, col, after);
      [state, rest] = [after, rest.filter((each) => each !== held)];
      placements.push(move);
    }
    return { placements, isWhole: true };
  }

  /** @type {(visible: VisibleStage, goal: number) => boolean} Whether some order places the hand, or wins first. */
  canFinish(visible, goal) {
    return canFinish(...this.#read(visible, goal));
  }

  /** @type {(visible: VisibleStage, goal: number) => number} The work left, and more for a crowded board. 0 once won. */
  costAt(visible, goal) {
    const state = stateOf(this.edition.size, visible, goal);
    return state.wanted === 0 ? 0 : this.#fullCost(state) - this.#fullCost(emptied(state));
  }

  /** @type {(visible: VisibleStage, goal: number) => [State, Held[]]} */
  #read(visible, goal) {
    return [stateOf(this.edition.size, visible, goal), heldIn(this.plain.shapeOf, visible)];
  }

  /** @type {Costing} */
  #quickCost = (state) =>
    state.wanted === 0
      ? WON
      : workLeft(state, this.#others) + this.#roomWork * this.#judge.quickEstimate(state.board);

  /** @param {State} state */
  #fullCost(state) {
    const logRisk = this.#judge.fullEstimate(state.board);
    const risk = this.edition.rules.fair_deal ? 0 : 1 / (1 + Math.exp(-logRisk));
    return workLeft(state, this.#others) + this.#roomWork * logRisk + LOSS_WORK * risk;
  }

  /** @type {(state: State, hand: Held[]) => Way} */
  #bestWay(state, hand) {
    const terms = { costOf: this.#quickCost, width: BEAM };
    let ways = beamSearch(terms, state, hand);
    if (!isFinished(ways[0]) && canFinish(state, hand))
      ways = beamSearch({ ...terms, allows: canFinish }, state, hand);
    const costs = ways.map((way) => this.#fullCost(way.state));
    return ways[costs.indexOf(Math.min(...costs))];
  }
}

/** @type {(state: State) => State} */
const emptied = ({ board, things }) => ({
  board: board.map(() => 0),
  things: things.map(() => 0),
  wanted: 0,
});
