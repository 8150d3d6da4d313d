/**
 * Learns the points to come under a fair deal, by temporal differences. Short runs each keep to one of the later tiers,
 * and start where the last of that tier ended, sometimes having lost part of its streak. Between them it plays the
 * opening of a game, which teaches only the first tier's own table.
 */

import { shapesOf } from "../../frontend/engine/coach/bits.js";
import { Prospects, TABLE_POINTS } from "../../frontend/engine/coach/estimates/prospects.js";
import { beamSearch, emptySequence, fullSearch } from "../../frontend/engine/coach/search.js";
import { drawPiece, roll, tierAt } from "../../frontend/engine/rules/deal.js";
import { Learner } from "./learner.js";

/** @import {Costing, Sequence} from "../../frontend/engine/coach/search.js" */

const [DEAL_SEED, CHANCE_SEED] = [1, 2];
const DISCOUNT = 0.93;
const [LEARNING_RATE, STREAK_RATE] = [0.05, 0.01];
const [BEAM, FINALISTS] = [24, 16];
const [RUN_HANDS, MOST_REDRAWS] = [16, 30];

/** @type {(edition: import("../../frontend/engine/rules/edition.js").Edition, hands: number) => Int8Array} */
export function trainProspects(edition, hands) {
  const { size, rules } = edition;
  const shapes = shapesOf(edition);
  const shapeOf = new Map(rules.pieces.map((piece, index) => [piece.id, shapes[index]]));
  const prospects = new Prospects(rules, shapes);
  const learners = new Map(prospects.tables.map((table) => [table, new Learner(table, 100)]));
  let [draws, rolls] = [0, 0];
  const below = (/** @type {number} */ count) => roll(CHANCE_SEED, rolls++) % count;
  if (rules.tiers.length < 2) throw new Error("these tables need an opening tier and at least one more");
  /** What a hand scores on average, and what an opening falls short by. Leaving them out keeps the tables near 0. */
  let [usual, openingLevel] = [0, 0];
  let played = 0;

  /** @type {(sequence: Sequence, tier: number, isQuick?: boolean) => number} */
  const estimate = ({ board, streak, grace }, tier, isQuick = false) =>
    prospects.estimate(board, tier, streak, grace, isQuick);

  /** @type {(start: Sequence, tier: number) => Sequence | undefined} */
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
        .reduce((one, other) => (other.worth > one.worth ? other : one)).best;
    }
  }

  /** @type {(start: Sequence, tier: number, next: Sequence, nextTier: number) => void} */
  function learn(start, tier, next, nextTier) {
    const levelOf = (/** @type {number} */ tier) => (tier === 0 ? openingLevel : 0);
    const target =
      next.points - usual + DISCOUNT * (estimate(next, nextTier) + levelOf(nextTier)) - levelOf(tier);
    const [quickError, fullError] = [true, false].map((isQuick) => target - estimate(start, tier, isQuick));
    const rate = Math.min(1, 2.1 - (2 * played) / hands);
    const { streak, grace } = start;
    const slope = (tier === 0 ? 1 : prospects.shareAt(streak)) / TABLE_POINTS;
    learners
      .get(tier === 0 ? prospects.opening : prospects.tableFor(streak, grace))
      ?.learn(quickError * slope, fullError * slope, LEARNING_RATE * rate);
    if (tier === 0) openingLevel += STREAK_RATE * fullError;
    else prospects.streakPoints[prospects.placeOf(streak, grace)] += STREAK_RATE * rate * fullError;
    if (++played % 50_000 === 0)
      console.log(
        `${played} hands, ${usual.toFixed(0)} points a hand, ${(process.cpuUsage().user / 1e6).toFixed(0)} s`,
      );
  }

  const empty = emptySequence(new Int32Array(2 * size), 0);
  /** @param {Sequence} sequence */
  const restartFrom = ({ board, streak, grace }) => emptySequence(board, streak, grace);

  function playOpening() {
    let here = empty;
    for (let score = 0; tierAt(edition, score) === 0 && played < hands; ) {
      const next = playHand(here, 0);
      if (!next) break;
      score += next.points;
      learn(here, 0, next, tierAt(edition, score));
      here = restartFrom(next);
    }
    return here;
  }

  /** @type {(start: Sequence, tier: number) => Sequence} */
  function playRun(start, tier) {
    let here = start;
    if (below(3) === 0) {
      const streak = below(Math.min(start.streak, rules.streak_cap) + 1);
      here = emptySequence(start.board, streak, streak && below((rules.streak_grace ?? 0) + 1));
    }
    for (let left = RUN_HANDS; left > 0 && played < hands; left--) {
      const next = playHand(here, tier);
      if (!next) return empty;
      usual += (next.points - usual) / 2000;
      learn(here, tier, next, tier);
      here = restartFrom(next);
    }
    return here;
  }

  const lastOf = rules.tiers.map(() => empty);
  while (played < hands) {
    if (below(4) === 0) lastOf[0] = playOpening();
    // Half the runs are in the last tier, where a long game is spent.
    const tier = Math.min(rules.tiers.length - 1, 1 + below(2 * rules.tiers.length - 4 || 1));
    lastOf[tier] = playRun(lastOf[below(8) ? tier : 0], tier);
  }

  const streakPoints = new DataView(new ArrayBuffer(2 * prospects.streakPoints.length));
  for (const [index, points] of prospects.streakPoints.entries())
    streakPoints.setInt16(2 * index, Math.round(points));
  return Int8Array.from([
    ...[...learners.values()].flatMap((learner) => [...learner.toFile()]),
    ...new Int8Array(streakPoints.buffer),
  ]);
}
