/** The coach's plan for a position, and the best others that a player would call different. */

import { lowestBit, startsIn, toBits } from "../coach/bits.js";
import { stepsOfPlan } from "../coach/plan-outcome.js";
import { reasonFor } from "../coach/reasons.js";
import { emptySequence, follow, fullSearch, isSame, placementsOf } from "../coach/search.js";
import { tierAt } from "../rules/deal.js";

/** @import {Shape} from "../coach/bits.js" */
/** @import {Planner, VisiblePosition} from "../coach/planner.js" */
/** @import {Reason} from "../coach/reasons.js" */
/** @import {Costing, Hand, Sequence} from "../coach/search.js" */
/** @import {Placement} from "../rules/position.js" */

/**
 * @typedef {object} StudiedPlan
 * @property {Placement[]} placements
 * @property {boolean} isWhole
 * @property {Reason} reason
 * @property {VisiblePosition} end Where it leads.
 * @property {number} lines
 * @property {number} danger The exact chance that the next hand does not fit.
 * @property {string[]} shutOut The pieces that it leaves no room for, biggest first.
 */

const MOST_PLANS = 3;
const BEAM = 24;
/** Whole sequences whose danger is worked out exactly. */
const CHECKED = 4;
/** As in the planner: the share of an estimated risk that stands for the hands after the next. */
const LATER_RISK = 0.6;

/**
 * Whether two placements put the same piece on the same spot, or only a square from it.
 * @type {(hand: Hand, one: Placement, other: Placement) => boolean}
 */
const isAlike = (hand, [slot, row, col], other) =>
  hand[slot] === hand[other[0]] && Math.abs(row - other[1]) + Math.abs(col - other[2]) <= 1;

/**
 * A beam search for the ways that put at least half of the pieces somewhere else than each earlier plan does.
 * @type {(planner: Planner, costOf: Costing, start: Sequence, hand: Hand, earlier: Sequence[]) => Sequence[]}
 */
function waysApart({ edition: { rules } }, costOf, start, hand, earlier) {
  const slots = [...hand.keys()].filter((slot) => hand[slot]);
  const plans = earlier.map(placementsOf);
  /** @type {(made: Placement[]) => boolean} */
  const isApart = (made) =>
    plans.every(
      (plan) =>
        made.filter((one) => plan.some((other) => isAlike(hand, one, other))).length <= slots.length / 2,
    );
  /** @type {Map<number, Sequence[]>} By the slots that have been played. */
  const beams = new Map([[0, [start]]]);
  /** @type {Sequence[]} */
  let kept = [];
  // A map is walked in the order that it grows, so a beam is whole before its turn comes.
  for (const [played, found] of beams) {
    kept = cheapestDifferent(found);
    const left = slots.filter((slot) => !((played >> slot) & 1));
    for (const slot of left) {
      const shape = /** @type {Shape} */ (hand[slot]);
      const next = beams.get(played | (1 << slot)) ?? [];
      beams.set(played | (1 << slot), next);
      for (const parent of kept) {
        const made = placementsOf(parent);
        for (let row = 0; row <= rules.size - shape.height; row++)
          for (let starts = startsIn(parent.board, shape, row); starts; starts &= starts - 1) {
            if (!isApart([...made, [slot, row, lowestBit(starts)]])) continue;
            const child = /** @type {Sequence} */ (
              follow(rules, parent, slot, shape, row, lowestBit(starts))
            );
            child.cost = costOf(child.board, child.points, child.streak, child.grace);
            next.push(child);
          }
      }
    }
  }
  return kept;
}

/** @param {Sequence[]} sequences */
function cheapestDifferent(sequences) {
  /** @type {Sequence[]} */
  const kept = [];
  for (const sequence of sequences.sort((one, other) => one.cost - other.cost))
    if (!kept.some(({ board }) => isSame(board, sequence.board)) && kept.push(sequence) === BEAM) break;
  return kept;
}

/**
 * How the coach weighs a sequence: quickly during a search, with care after it, and last with the exact danger.
 * @type {(planner: Planner, score: number) => {quick: Costing, careful: Costing, exact: Costing}}
 */
function costings(planner, score) {
  const { edition, judge, reward, prospects } = planner;
  if (prospects) {
    const tier = tierAt(edition, score);
    /** @type {(isQuick: boolean) => Costing} */
    const costing = (isQuick) => (bits, points, streak, grace) =>
      -points - prospects.estimate(bits, tier, streak, grace, isQuick);
    return { quick: costing(true), careful: costing(false), exact: costing(false) };
  }
  const riskOn = (/** @type {Int32Array} */ bits) => 1 / (1 + Math.exp(-judge.fullEstimate(bits)));
  return {
    quick: (bits, points, streak, grace) =>
      Math.exp(judge.quickEstimate(bits)) - reward(bits, points, streak, grace),
    careful: (bits, points, streak, grace) => riskOn(bits) - reward(bits, points, streak, grace),
    exact: (bits, points, streak, grace) =>
      planner.dangerOn(bits, score + points) +
      LATER_RISK * riskOn(bits) -
      reward(bits, points, streak, grace),
  };
}

/** @type {(sequences: Sequence[], costOf: Costing) => Sequence[]} */
const ranked = (sequences, costOf) =>
  sequences
    .map((each) => ({ ...each, cost: costOf(each.board, each.points, each.streak, each.grace) }))
    .sort((one, other) => one.cost - other.cost);

/**
 * Each leaves a board of its own. Where the pieces have no other places, that is all that is asked of it.
 * @type {(planner: Planner, visible: VisiblePosition, best: Placement[]) => Placement[][]}
 */
function otherPlans(planner, { board, hand: ids, score, streak, grace }, best) {
  const { rules, size } = planner.edition;
  const hand = ids.map((id) => planner.shapeOf.get(id ?? "") ?? null);
  const { quick, careful, exact } = costings(planner, score);
  const start = emptySequence(toBits(size, board), streak, grace);
  let coachs = start;
  for (const [slot, row, col] of best)
    coachs = /** @type {Sequence} */ (
      follow(rules, coachs, slot, /** @type {Shape} */ (hand[slot]), row, col)
    );
  const chosen = [coachs];
  const isNew = (/** @type {Sequence} */ way) => !chosen.some((each) => isSame(each.board, way.board));
  /** @type {Sequence[] | undefined} */
  let all;
  while (chosen.length < MOST_PLANS) {
    let ways = waysApart(planner, quick, start, hand, chosen).filter(isNew);
    if (ways.length === 0) {
      all ??= fullSearch({ rules, costOf: quick }, start, hand, 4 * BEAM).whole;
      ways = all.filter(isNew);
    }
    if (ways.length === 0) break;
    chosen.push(ranked(ranked(ways, careful).slice(0, CHECKED), exact)[0]);
  }
  return ranked(chosen.slice(1), exact).map(placementsOf);
}

/**
 * The coach's own comes first. If no order places the hand, it is the only one, and scores the most.
 * @type {(planner: Planner, visible: VisiblePosition) => StudiedPlan[]}
 */
export function plansFor(planner, visible) {
  const { edition } = planner;
  const { placements: best, isWhole } = planner.plan(visible);
  return [best, ...(isWhole ? otherPlans(planner, visible, best) : [])].map((placements) => {
    const last = stepsOfPlan(edition, visible, placements).at(-1)?.position;
    const end = last ?? visible;
    return {
      placements,
      isWhole,
      reason: reasonFor(planner, visible, { placements, isWhole }),
      end,
      lines: last?.lines ?? 0,
      danger: isWhole ? planner.danger(end) : 1,
      shutOut: isWhole && !edition.rules.fair_deal ? planner.shutOut(end) : [],
    };
  });
}
