/**
 * Chooses how to play a hand. It is given a position only: never the seed, and so never a coming draw.
 * A quick estimate guides a beam search, and a slower one chooses among its finalists. With boxes they come from grid/,
 * and otherwise from estimates/: prospects.js under a fair deal, patterns.js, or heuristic.js with no tables.
 */

import { tierAt } from "../rules/deal.js";
import { hasRoom, shapesOf, toBits } from "./bits.js";
import { danger, isPlaceable, strandedIn } from "./danger.js";
import { heuristic } from "./estimates/heuristic.js";
import { Patterns } from "./estimates/patterns.js";
import { Prospects } from "./estimates/prospects.js";
import { isGrid } from "./grid/grid.js";
import { GridNetwork } from "./grid/network.js";
import { safestOnGrid } from "./grid/plan.js";
import { GridSearch } from "./grid/search.js";
import { MODE_GOALS } from "./mode-goals.js";
import { rewardFor } from "./reward.js";
import { beamSearch, emptySequence, fullSearch } from "./search.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement, Position} from "../rules/position.js" */
/** @import {Mode} from "../rules/run.js" */
/** @import {Shape} from "./bits.js" */
/** @import {Judge} from "./estimates/heuristic.js" */
/** @import {Costing, Hand, Limit, Sequence} from "./search.js" */

/**
 * @typedef {Pick<Position, "board" | "hand" | "score" | "streak" | "grace">} VisiblePosition All that the coach may know.
 * @typedef {{placements: Placement[], isWhole: boolean}} Plan If not whole, no order places the hand, and
 *   these placements score the most.
 */

const BEAM = 12;
/** Moves that set up a big clear look poor on the way, so playing for points needs a wider beam. */
const SCORING_BEAM = 32;
/** In Combo hunt, the points that are worth giving up to end a hand with one more move of grace. */
const HUNT_GRACE_POINTS = 600;
/** Whole sequences that get the slower evaluation. If the beam finds few, everything is searched. */
const FINALISTS = 32;
/** From this estimated risk up, the best few sequences are checked against every possible next hand. */
const CROWDED = 0.002;
const CHECKED = 6;
/** The share of the estimate that stands for later hands, once the next one's danger is known exactly. */
const LATER_RISK = 0.6;

export class Planner {
  /** @type {Map<string, number>} The steps of one plan weigh the same few boards. */
  #dangers = new Map();
  #gridSearch;

  /**
   * @param {Edition} edition
   * @param {Int8Array | null} weights Its learned tables, if it has any.
   * @param {Mode} mode
   */
  constructor(edition, weights, mode = "standard") {
    const { size, rules } = edition;
    this.edition = edition;
    this.mode = mode;
    this.goal = MODE_GOALS[mode];
    this.reward = rewardFor(rules, mode);
    this.shapes = shapesOf(edition);
    this.shapeOf = new Map(rules.pieces.map(({ id }, index) => [id, this.shapes[index]]));
    const network =
      weights && !rules.fair_deal && isGrid(edition) ? new GridNetwork(this.shapes).load(weights) : null;
    const patterns =
      weights && !rules.fair_deal && !network ? new Patterns(this.shapes, size).load(weights) : null;
    /** @type {Judge} */
    this.judge = network ?? patterns ?? heuristic(this.shapes, size);
    this.#gridSearch = network && !this.goal ? new GridSearch(network) : null;
    this.prospects =
      weights && rules.fair_deal && mode !== "zen" ? new Prospects(rules, this.shapes).load(weights) : null;
  }

  /**
   * Each later step is what would be advised on getting there. So a plan holds while it is followed, and a
   * position gets the same advice however it was reached.
   * @param {VisiblePosition} visible
   * @returns {Plan}
   */
  plan({ board, hand, score, streak, grace }) {
    const shapes = this.#shapesIn(hand);
    /** @type {Placement[]} */
    const placements = [];
    let here = emptySequence(toBits(this.edition.size, board), streak, grace);
    this.#dangers.clear();
    while (shapes.some(Boolean)) {
      let step = this.#bestSequence(here, shapes, score);
      if (step === here) break;
      while (step.parent && step.parent !== here) step = step.parent;
      placements.push([step.slot, step.row, step.col]);
      shapes[step.slot] = null;
      score += step.points;
      here = emptySequence(step.board, step.streak, step.grace);
    }
    return { placements, isWhole: !shapes.some(Boolean) };
  }

  /**
   * Whether some order places the whole hand.
   * @param {Pick<VisiblePosition, "board" | "hand">} visible
   */
  isPlaceable({ board, hand }) {
    const shapes = this.#shapesIn(hand).filter((shape) => shape !== null);
    return isPlaceable(toBits(this.edition.size, board), shapes);
  }

  /**
   * The hand's pieces that no order gives room to. A hand can be lost with none, if its pieces only shut each other out.
   * @param {Pick<VisiblePosition, "board" | "hand">} visible
   */
  stranded({ board, hand }) {
    const shapes = this.#shapesIn(hand).filter((shape) => shape !== null);
    return strandedIn(toBits(this.edition.size, board), shapes).map((shape) => this.idOf(shape));
  }

  /**
   * The pieces that can be dealt and have no spot on this board, biggest first.
   * @param {Pick<VisiblePosition, "board" | "score">} visible
   */
  shutOut({ board, score }) {
    const bits = toBits(this.edition.size, board);
    return this.dealtAt(score).flatMap((shape) => (hasRoom(bits, shape) ? [] : this.idOf(shape)));
  }

  /**
   * What a board and its streak should go on to earn, if that has been learned. Only those of one tier compare.
   * @param {Omit<VisiblePosition, "hand">} visible
   */
  pointsToCome({ board, score, streak, grace = 0 }) {
    const [bits, tier] = [toBits(this.edition.size, board), tierAt(this.edition, score)];
    return this.prospects?.estimate(bits, tier, streak, grace, false);
  }

  /** @param {Shape} shape */
  idOf({ index }) {
    return this.edition.rules.pieces[index].id;
  }

  /**
   * The exact chance that a new hand cannot be placed.
   * @param {Pick<VisiblePosition, "board" | "score">} visible
   */
  danger({ board, score }) {
    return this.dangerOn(toBits(this.edition.size, board), score);
  }

  /**
   * The pieces that can be dealt at this score, biggest first.
   * @param {number} score
   */
  dealtAt(score) {
    const tier = tierAt(this.edition, score);
    return this.shapes
      .filter(({ index }) => this.edition.rules.pieces[index].weights[tier] > 0)
      .sort((one, other) => other.squares - one.squares);
  }

  /**
   * @param {Sequence} start
   * @param {Hand} hand
   * @param {number} score
   */
  #bestSequence(start, hand, score) {
    if (this.prospects) return this.#richest(this.prospects, start, hand, score);
    const { judge, reward } = this;
    const { rules } = this.edition;
    const onGrid = this.#gridSearch && safestOnGrid(this.#gridSearch, rules, start, hand);
    if (onGrid) return onGrid;
    /** @type {Costing} */
    const costOf = (bits, points, streak, grace) =>
      Math.exp(judge.quickEstimate(bits)) - reward(bits, points, streak, grace);
    const sequences = this.#finalists(costOf, start, hand, BEAM);
    if (sequences.length === 1) return sequences[0];
    const estimated = sequences
      .map((sequence) => ({
        sequence,
        risk: 1 / (1 + Math.exp(-judge.fullEstimate(sequence.board))),
        gain: reward(sequence.board, sequence.points, sequence.streak, sequence.grace),
      }))
      .sort((one, other) => one.risk - one.gain - (other.risk - other.gain));
    return rules.fair_deal || estimated[0].risk < CROWDED
      ? estimated[0].sequence
      : this.#safest(estimated, score);
  }

  /** @type {(prospects: Prospects, start: Sequence, hand: Hand, score: number) => Sequence} */
  #richest(prospects, start, hand, score) {
    const tier = tierAt(this.edition, score);
    const gracePoints = this.mode === "hunt" ? HUNT_GRACE_POINTS : 0;
    /** @type {(isQuick: boolean) => Costing} */
    const costing = (isQuick) => (bits, points, streak, grace) =>
      -points - gracePoints * grace - prospects.estimate(bits, tier, streak, grace, isQuick);
    const sequences = this.#finalists(costing(true), start, hand, SCORING_BEAM);
    const costOf = costing(false);
    const costs = sequences.map(({ board, points, streak, grace }) => costOf(board, points, streak, grace));
    return sequences[costs.indexOf(Math.min(...costs))];
  }

  /**
   * The cheapest sequences that place the whole hand. If there are none, just the one that scores most.
   * @type {(costOf: Costing, start: Sequence, hand: Hand, width: number) => Sequence[]}
   */
  #finalists(costOf, start, hand, width) {
    let fallback = start;
    for (const allows of [...this.#limitsFor(start, hand), undefined]) {
      const terms = { rules: this.edition.rules, costOf, allows };
      const found = beamSearch(terms, start, hand, width, FINALISTS);
      if (found.length >= FINALISTS / 4) return found;
      const { whole, richest } = fullSearch(terms, start, hand, FINALISTS);
      if (whole.length > 0) return whole;
      fallback = richest;
    }
    return [fallback];
  }

  /**
   * The ways to keep the mode's count going: through the whole hand, and then through ever less of it.
   * @param {Sequence} start
   * @param {Hand} hand
   * @returns {Limit[]}
   */
  #limitsFor(start, hand) {
    const { goal } = this;
    if (!goal?.(start.board, start.streak)) return [];
    const pieces = hand.filter(Boolean).length;
    return Array.from(
      { length: pieces },
      (_, givenUp) => (board, streak, length) => length > pieces - givenUp || goal(board, streak),
    );
  }

  /**
   * On a crowded board the estimate is not enough, so the best few are checked against every possible hand.
   * @param {{sequence: Sequence, risk: number, gain: number}[]} estimated
   * @param {number} score
   */
  #safest(estimated, score) {
    let [best, least] = [estimated[0].sequence, Infinity];
    for (const { sequence, risk, gain } of estimated.slice(0, CHECKED)) {
      const floor = risk * LATER_RISK - gain;
      if (floor >= least) continue;
      const cost = floor + this.dangerOn(sequence.board, score + sequence.points);
      if (cost < least) [best, least] = [sequence, cost];
    }
    return best;
  }

  /**
   * @param {Int32Array} bits
   * @param {number} score
   */
  dangerOn(bits, score) {
    const tier = tierAt(this.edition, score);
    const key = `${tier} ${bits}`;
    const odds = this.edition.rules.pieces.map(({ weights }) => weights[tier]);
    const chance = this.#dangers.get(key) ?? danger(bits, this.shapes, odds);
    if (this.#dangers.size < 3 * CHECKED) this.#dangers.set(key, chance);
    // A fair deal fails only where every hand does.
    return this.edition.rules.fair_deal ? Math.floor(chance) : chance;
  }

  /** @type {(hand: VisiblePosition["hand"]) => Hand} */
  #shapesIn = (hand) => hand.map((id) => this.shapeOf.get(id ?? "") ?? null);
}
