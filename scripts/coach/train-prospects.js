/**
 * Learns the points to come under a fair deal, by temporal differences. Each short run keeps to one tier, and starts
 * where the last of its tier ended or on an empty board, sometimes having lost part of its streak.
 */

import { shapesOf } from "../../frontend/engine/coach/bits.js";
import { Prospects, TABLE_POINTS } from "../../frontend/engine/coach/prospects.js";
import { beamSearch, emptySequence, fullSearch } from "../../frontend/engine/coach/search.js";
import { drawPiece, roll } from "../../frontend/engine/rules/deal.js";
import { Learner } from "./learner.js";

/** @import {Costing, Sequence} from "../../frontend/engine/coach/search.js" */

const [DEAL_SEED, CHANCE_SEED] = [1, 2];
const DISCOUNT = 0.93;
const [LEARNING_RATE, STREAK_RATE] = [0.05, 0.01];
const [BEAM, FINALISTS] = [24, 16];
const [RUN_HANDS, OPENING_HANDS, MOST_REDRAWS] = [16, 4, 30];

/** @type {(edition: import("../../frontend/engine/rules/edition.js").Edition, hands: number) => Int8Array} */
export function trainProspects(edition, hands) {
  const { size, rules } = edition;
  const shapes = shapesOf(edition);
  const shapeOf = new Map(rules.pieces.map((piece, index) => [piece.id, shapes[index]]));
  const prospects = new Prospects(rules, shapes);
  const learners = new Map(prospects.tables.map((table) => [table, new Learner(table, 100)]));
  let [draws, rolls] = [0, 0];
  const below = (/** @type {number} */ count) => roll(CHANCE_SEED, rolls++) % count;
  /** What a hand scores on average, in the first tier and in the rest. Leaving it out keeps the estimates near 0. */
  const usual = [0, 0];

  /** @type {(sequence: Sequence, tier: number, isQuick?: boolean) => number} */
  const estimate = ({ board, streak, grace }, tier, isQuick = false) =>
    prospects.estimate(board, tier, streak, grace, isQuick);

  /** @type {(start: Sequence, tier: number) => {best: Sequence, worth: number} | undefined} */
  function playHand(start, tier) {
    const draw = () => shapeOf.get(drawPiece(edition, DEAL_SEED, draws++, rules.tiers[tier])) ?? shapes[0];
    /** @type {Costing} */
    const costOf = (board, points, streak, grace) =>
      -points - prospects.estimate(board, tier, streak, grace, true);
    for (let redraw = 0; redraw < MOST_REDRAWS; redraw++) {
      const hand = [draw(), draw(), draw()];
      let sequences = beamSearch({ rules, costOf }, start, hand, BEAM, FINALISTS);
      if (sequences.length < FINALISTS)
        sequences = fullSearch({ rules, costOf }, start, hand, FINALISTS).whole;
      if (sequences.length === 0) continue;
      return sequences
        .map((best) => ({ best, worth: best.points + DISCOUNT * estimate(best, tier) }))
        .reduce((one, other) => (other.worth > one.worth ? other : one));
    }
  }

  /** @type {(start: Sequence, tier: number, target: number, rate: number) => void} */
  function learn(start, tier, target, rate) {
    const { streak, grace } = start;
    const [quickError, fullError] = [true, false].map((isQuick) => target - estimate(start, tier, isQuick));
    const slope = prospects.shareAt(streak) / TABLE_POINTS;
    learners
      .get(prospects.tableFor(tier, streak, grace))
      ?.learn(quickError * slope, fullError * slope, LEARNING_RATE * rate);
    prospects.streakPoints[prospects.placeOf(tier, streak, grace)] += STREAK_RATE * rate * fullError;
  }

  const empty = emptySequence(new Int32Array(2 * size), 0);
  const lastOf = rules.tiers.map(() => empty);
  let [played, reported] = [0, 0];
  while (played < hands) {
    // Half the runs are in the last tier, where a long game is spent.
    const tier = Math.min(rules.tiers.length - 1, below(2 * rules.tiers.length - 2 || 1));
    const from = below(tier === 0 ? 2 : 8) ? lastOf[tier] : empty;
    let here = from;
    if (tier === 0 || below(3) === 0) {
      const streak = below(Math.min(from.streak, tier === 0 ? OPENING_HANDS : rules.streak_cap) + 1);
      here = emptySequence(from.board, streak, streak && below((rules.streak_grace ?? 0) + 1));
    }
    for (let left = tier === 0 ? OPENING_HANDS : RUN_HANDS; left > 0 && played < hands; left--, played++) {
      const next = playHand(here, tier);
      if (!next) {
        here = empty;
        continue;
      }
      const { board, streak, grace, points } = next.best;
      const group = Math.min(tier, 1);
      usual[group] += (points - usual[group]) / 2000;
      learn(here, tier, next.worth - usual[group], Math.min(1, 2.1 - (2 * played) / hands));
      here = emptySequence(board, streak, grace);
    }
    lastOf[tier] = here;
    if (played - reported >= 50_000) {
      reported += 50_000;
      console.log(
        `${reported} hands, ${usual[1].toFixed(0)} points a hand, ${(process.cpuUsage().user / 1e6).toFixed(0)} s`,
      );
    }
  }

  const streakPoints = new DataView(new ArrayBuffer(2 * prospects.streakPoints.length));
  for (const [index, points] of prospects.streakPoints.entries())
    streakPoints.setInt16(2 * index, Math.round(points));
  return Int8Array.from([
    ...[...learners.values()].flatMap((learner) => [...learner.toFile()]),
    ...new Int8Array(streakPoints.buffer),
  ]);
}
