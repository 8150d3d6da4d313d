/** Chooses how to play a hand. It is given a position only: never the seed, and so never a coming draw. */

import { tierAt } from "../rules/deal.js";
import { countFilled, shapesOf, toBits } from "./bits.js";
import { danger, isPlaceable } from "./danger.js";
import { instinct } from "./instinct.js";
import { Patterns } from "./patterns.js";
import { beamSearch, emptyLine, fullSearch } from "./search.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement, Position} from "../rules/position.js" */
/** @import {Judge} from "./instinct.js" */
/** @import {Costing, Hand, Line} from "./search.js" */

/**
 * @typedef {Pick<Position, "board" | "hand" | "score" | "streak">} Sight All that the coach may know.
 * @typedef {{placements: Placement[], isWhole: boolean}} Plan If not whole, no order places the hand, and
 *   these placements score the most.
 */

const BEAM = 12;
/** Whole lines that get the slower evaluation. If the beam finds few, everything is searched. */
const FINALISTS = 32;
/** From this estimated risk up, the best few lines are checked against every possible next hand. */
const CROWDED = 0.002;
const CHECKED = 6;
/** The share of the estimate that stands for later hands, once the next one's danger is known exactly. */
const LATER_RISK = 0.6;
/** What staying alive is worth, where points are worth playing for. */
const LIFE_POINTS = 60_000;
/** What ending the hand on a streak is worth, for each step that the next clear would be multiplied. */
const STREAK_POINTS = 5;
/** What a square left on the board will earn in a later clear. It makes the coach save lines up for a streak. */
const SQUARE_POINTS = 3;

export class Planner {
  /** @type {Map<string, number>} The steps of one plan weigh the same few boards. */
  #dangers = new Map();

  /**
   * @param {Edition} edition
   * @param {Int8Array | null} weights Its learned tables, if it has any.
   */
  constructor(edition, weights) {
    const { size, spec } = edition;
    this.edition = edition;
    this.shapes = shapesOf(edition);
    this.shapeOf = new Map(spec.pieces.map(({ id }, index) => [id, this.shapes[index]]));
    /** @type {Judge} */
    this.judge = weights ? new Patterns(this.shapes, size).load(weights) : instinct(this.shapes, size);
  }

  /**
   * Each later step is what would be advised on getting there. So a plan holds while it is followed, and a
   * position gets the same advice however it was reached.
   * @param {Sight} sight
   * @returns {Plan}
   */
  plan({ board, hand, score, streak }) {
    const shapes = this.#shapesIn(hand);
    /** @type {Placement[]} */
    const placements = [];
    let here = emptyLine(toBits(this.edition.size, board), streak);
    this.#dangers.clear();
    while (shapes.some(Boolean)) {
      let step = this.#bestLine(here, shapes, score);
      if (step === here) break;
      while (step.parent && step.parent !== here) step = step.parent;
      placements.push([step.slot, step.row, step.col]);
      shapes[step.slot] = null;
      score += step.points;
      here = emptyLine(step.board, step.streak);
    }
    return { placements, isWhole: !shapes.some(Boolean) };
  }

  /**
   * Whether some order places the whole hand.
   * @param {Pick<Sight, "board" | "hand">} sight
   */
  isPlaceable({ board, hand }) {
    const shapes = this.#shapesIn(hand).filter((shape) => shape !== null);
    return isPlaceable(toBits(this.edition.size, board), shapes);
  }

  /**
   * The exact chance that a new hand cannot be placed.
   * @param {Pick<Sight, "board" | "score">} sight
   */
  danger({ board, score }) {
    return this.#danger(toBits(this.edition.size, board), score);
  }

  /**
   * @param {Line} start
   * @param {Hand} hand
   * @param {number} score
   */
  #bestLine(start, hand, score) {
    const { judge } = this;
    const { spec } = this.edition;
    /** @type {Costing} What a line gains, as the chance of losing that it would be worth. */
    const reward = (bits, points, streak) => {
      // Where nothing multiplies, points follow from survival and only break ties.
      if (spec.streak_cap === 1) return points * 1e-12;
      const carried = STREAK_POINTS * Math.min(streak, spec.streak_cap - 1);
      return (points + carried + SQUARE_POINTS * countFilled(bits)) / LIFE_POINTS;
    };
    /** @type {Costing} */
    const costOf = (bits, points, streak) => Math.exp(judge.glance(bits)) - reward(bits, points, streak);

    let lines = beamSearch(spec, start, hand, costOf, BEAM, FINALISTS);
    if (lines.length < FINALISTS / 4) {
      const { whole, richest } = fullSearch(spec, start, hand, costOf, FINALISTS);
      if (whole.length === 0) return richest;
      lines = whole;
    }
    const studied = lines
      .map((line) => ({
        line,
        risk: 1 / (1 + Math.exp(-judge.study(line.board))),
        gain: reward(line.board, line.points, line.streak),
      }))
      .sort((one, other) => one.risk - one.gain - (other.risk - other.gain));
    return studied[0].risk < CROWDED || studied.length === 1 ? studied[0].line : this.#safest(studied, score);
  }

  /**
   * On a crowded board the estimate is not enough, so the best few are checked against every possible hand.
   * @param {{line: Line, risk: number, gain: number}[]} studied
   * @param {number} score
   */
  #safest(studied, score) {
    let [best, least] = [studied[0].line, Infinity];
    for (const { line, risk, gain } of studied.slice(0, CHECKED)) {
      const floor = risk * LATER_RISK - gain;
      if (floor >= least) continue;
      const cost = floor + this.#danger(line.board, score + line.points);
      if (cost < least) [best, least] = [line, cost];
    }
    return best;
  }

  /**
   * @param {Int32Array} bits
   * @param {number} score
   */
  #danger(bits, score) {
    const tier = tierAt(this.edition, score);
    const key = `${tier} ${bits}`;
    const odds = this.edition.spec.pieces.map(({ weights }) => weights[tier]);
    const chance = this.#dangers.get(key) ?? danger(bits, this.shapes, odds);
    if (this.#dangers.size < 3 * CHECKED) this.#dangers.set(key, chance);
    return chance;
  }

  /** @type {(hand: Sight["hand"]) => Hand} */
  #shapesIn = (hand) => hand.map((id) => this.shapeOf.get(id ?? "") ?? null);
}
