/**
 * Learns the discounted chance that a board ends the run, by temporal differences on the edition's hardest deal.
 * Good play seldom meets a crowded board, so risky boards are kept and played from again and again.
 */

import { countBits, land, lowestBit, shapesOf, startsIn } from "../../frontend/engine/coach/bits.js";
import { Patterns } from "../../frontend/engine/coach/estimates/patterns.js";
import { beamSearch, emptySequence, fullSearch } from "../../frontend/engine/coach/search.js";
import { drawPiece, roll } from "../../frontend/engine/rules/deal.js";
import { Learner } from "./learner.js";

const [DEAL_SEED, CHANCE_SEED] = [1, 2];
const HARDEST = Number.MAX_SAFE_INTEGER;
const DISCOUNT = 0.85;
const LEARNING_RATE = 0.03;
const [BEAM, FINALISTS] = [3, 5];
const [POOL_SIZE, REVISIT_CHANCE, BLUNDER_CHANCE, RISKY] = [20_000, 0.3, 0.03, 0.05];

/** @type {(edition: import("../../frontend/engine/rules/edition.js").Edition, total: number) => Int8Array} */
export function trainRisk(edition, total) {
  const { size, rules } = edition;
  const shapes = shapesOf(edition);
  const shapeOf = new Map(rules.pieces.map((piece, index) => [piece.id, shapes[index]]));
  const patterns = new Patterns(shapes, size);
  const { entries } = patterns;
  const learner = new Learner(patterns, 4);

  let [draws, rolls] = [0, 0];
  const chance = () => roll(CHANCE_SEED, rolls++) / 2 ** 32;
  const draw = () => shapeOf.get(drawPiece(edition, DEAL_SEED, draws++, HARDEST)) ?? shapes[0];
  const riskOf = (/** @type {number} */ logOdds) => 1 / (1 + Math.exp(-logOdds));

  /** Lines start out disliking filled squares and ragged edges, which also covers patterns that are never met. */
  function startFromHeuristic() {
    const first = (size - 2) ** 2 * 512;
    for (let entry = 0; entry < (2 * size) << size; entry++) {
      const line = entry % (1 << size);
      const edges = countBits((line ^ (line >> 1)) & ((1 << (size - 1)) - 1));
      entries[first + entry] = (0.015 * countBits(line) + 0.06 * edges) * (10 / size) ** 2;
    }
  }

  /** @type {(risk: number, target: number) => number} Between two safe boards the ratio decides, so small risks count more. */
  const errorOf = (risk, target) => (target - risk) / Math.sqrt(risk + 0.001);

  /**
   * Plays a fresh hand as well as the tables know how. The board is null if the hand cannot be placed.
   * @param {Int32Array} board
   */
  function playHand(board) {
    const [start, hand] = [emptySequence(board, 0), [draw(), draw(), draw()]];
    const costOf = (/** @type {Int32Array} */ bits) => patterns.quickEstimate(bits);
    let sequences = beamSearch({ rules, costOf }, start, hand, BEAM, FINALISTS);
    if (sequences.length < FINALISTS) sequences = fullSearch({ rules, costOf }, start, hand, FINALISTS).whole;
    /** @type {{board: Int32Array | null, risk: number}} */
    let best = { board: null, risk: 1 };
    for (const sequence of sequences) {
      const risk = riskOf(patterns.fullEstimate(sequence.board));
      if (risk <= best.risk) best = { board: sequence.board, risk };
    }
    return best;
  }

  /**
   * Drops a piece anywhere, so that the tables also learn about boards that people make.
   * @param {Int32Array} board
   */
  function blunder(board) {
    const [shape, after] = [draw(), board.slice()];
    const spots = [];
    for (let row = 0; row <= size - shape.height; row++) {
      for (let starts = startsIn(board, shape, row); starts; starts &= starts - 1)
        spots.push([row, lowestBit(starts)]);
    }
    const spot = spots[Math.floor(chance() * spots.length)];
    if (spot) land(board, shape, spot[0], spot[1], after);
    return after;
  }

  startFromHeuristic();
  /** @type {Int32Array[]} */
  const pool = [new Int32Array(2 * size)];
  let [board, pooled, deaths] = [pool[0], 0, 0];
  for (let played = 1; played <= total; played++) {
    const next = playHand(board);
    const target = next.board ? DISCOUNT * next.risk : 1;
    const rate = LEARNING_RATE * Math.min(1, 2.1 - (2 * played) / total);
    const risk = riskOf(patterns.fullEstimate(board));
    learner.learn(errorOf(riskOf(patterns.quickEstimate(board)), target), errorOf(risk, target), rate);

    // Preferring moderate risks keeps the pool from filling with hopeless boards.
    if (next.board && chance() < Math.min(next.risk / RISKY, RISKY / next.risk))
      pool[pooled++ % POOL_SIZE] = next.board;
    if (!next.board) deaths++;
    board =
      next.board && chance() > REVISIT_CHANCE * Math.min(1, played / 200_000)
        ? next.board
        : pool[Math.floor(chance() * pool.length)];
    if (chance() < BLUNDER_CHANCE) board = blunder(board);
    if (played % 100_000 === 0)
      console.log(`${played} hands, ${deaths} deaths, ${process.uptime().toFixed(0)} s`);
  }
  return learner.toFile();
}
