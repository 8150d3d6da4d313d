/**
 * Learns the network for a 9 by 9 edition with boxes, by temporal differences.
 *
 * Good play dies once in many thousand hands, so three things make the rare events common: half the hands are drawn to
 * be awkward and weighted to make up for it, play often restarts from boards kept at each level of risk, and every
 * hand is learned from several times.
 */

import { shapesOf } from "../../frontend/engine/coach/bits.js";
import { landOn, REGIONS, WORDS } from "../../frontend/engine/coach/grid/grid.js";
import {
  GridNetwork,
  NETWORK_UNIT,
  OUTPUTS,
  QUICK_UNIT,
  riskOfQuick,
  SUMS,
} from "../../frontend/engine/coach/grid/network.js";
import { GridSearch } from "../../frontend/engine/coach/grid/search.js";
import { roll } from "../../frontend/engine/rules/deal.js";

const CHANCE_SEED = 2;
const DISCOUNT = 0.88;
const EFFORT = { firsts: 10, pairs: 6, finalists: 24, margin: 0.4 };
const [LEARNING_RATE, QUICK_RATE] = [0.012, 0.03];
/** The most that one hand can say against a board. */
const MOST_ERROR = 30;
const REPLAYS = 4;
const [RESTART_CHANCE, EMPTY_CHANCE, BLUNDER_CHANCE] = [0.25, 0.004, 0.02];
/** Boards are kept for restarts by their log odds, from this up to 0. */
const [SAFEST_KEPT, KEPT_EACH] = [-11, 5000];
const DEAD = -1;

const riskOf = (/** @type {number} */ logOdds) => 1 / (1 + Math.exp(-logOdds));
const toByte = (/** @type {number} */ units) => Math.max(-127, Math.min(127, Math.round(units)));

/** @type {(edition: import("../../frontend/engine/rules/edition.js").Edition, hands: number) => Int8Array} */
export function trainGrid(edition, hands) {
  const shapes = shapesOf(edition);
  const network = new GridNetwork(shapes);
  const search = new GridSearch(network);
  const { weights, shown, sums, spots } = network;
  let rolls = 0;
  const chance = () => roll(CHANCE_SEED, rolls++) / 2 ** 32;
  const below = (/** @type {number} */ count) => Math.floor(chance() * count);

  const squaredErrors = new Float64Array(weights.length / SUMS).fill(30);
  const quick = new Float64Array(network.quickCount);
  const quickErrors = new Float64Array(network.quickCount).fill(1);
  const quickFile = () => Int8Array.from(quick, toByte);
  // The sums that can switch off must start out different, or they would all learn the same.
  for (let weight = 0; weight < weights.length; weight++)
    if (weight % SUMS) weights[weight] = 0.02 * (chance() - 0.5);

  /** Every hand played: the grid before it, the grid after it, and the weight that makes up for its odds. */
  const befores = new Int32Array(hands * WORDS);
  const afters = new Int32Array(hands * WORDS);
  const says = new Float32Array(hands);
  const slopes = new Float64Array(SUMS);

  /** @type {(hand: number, rate: number) => void} Moves the network toward what a hand led to, by Adagrad. */
  function learn(hand, rate) {
    const at = hand * WORDS;
    const target = afters[at] === DEAD ? 1 : DISCOUNT * riskOf(network.estimate(afters, at));
    // It is the ratio of two risks that decides between boards, however small both are.
    const error = Math.min(MOST_ERROR, says[hand] * (target / riskOf(network.estimate(befores, at)) - 1));
    for (let sum = 0; sum < SUMS; sum++) slopes[sum] = sum === 0 || sums[sum] > 0 ? OUTPUTS[sum] : 0;
    const most = 127 * NETWORK_UNIT;
    for (let index = 0; index < shown.length; index++) {
      const input = shown[index];
      squaredErrors[input] += error * error;
      const step = (rate * error) / Math.sqrt(squaredErrors[input]);
      for (let sum = 0, weight = input * SUMS; sum < SUMS; sum++, weight++) {
        const moved = weights[weight] + step * slopes[sum];
        weights[weight] = Math.abs(moved) < most ? moved : Math.sign(moved) * most;
      }
    }
  }

  /** @type {(grids: Int32Array, at: number) => void} The quick estimate learns to agree with the full one. */
  function learnQuick(grids, at) {
    const target = network.estimate(grids, at);
    let sum = 0;
    for (let region = 0; region < REGIONS; region++) sum += quick[shown[region]];
    const error = target - riskOfQuick(sum);
    for (let region = 0; region < REGIONS; region++) {
      const input = shown[region];
      quickErrors[input] = 0.9999 * quickErrors[input] + error * error;
      quick[input] += (QUICK_RATE * error) / Math.sqrt(quickErrors[input]) / QUICK_UNIT;
    }
  }

  const awkwardness = new Float64Array(shapes.length);
  /** @param {Int32Array} grid */
  function deal(grid) {
    spots.lookAt(grid, 0);
    let total = 0;
    for (const { index, squares } of shapes) {
      awkwardness[index] = (squares * squares) / (spots.count(index) + 2);
      total += awkwardness[index];
    }
    const drawAwkward = () => {
      let piece = 0;
      for (let left = chance() * total - awkwardness[0]; left > 0 && piece < shapes.length - 1; )
        left -= awkwardness[++piece];
      return piece;
    };
    const draw = chance() < 0.5 ? drawAwkward : () => below(shapes.length);
    const pieces = [draw(), draw(), draw()];
    const likelier = pieces.reduce(
      (product, piece) => (product * awkwardness[piece] * shapes.length) / total,
      1,
    );
    return { pieces, say: 2 / (1 + likelier) };
  }

  /** @type {number[][]} The hands that led to a board at each level of risk. */
  const levels = Array.from({ length: -SAFEST_KEPT }, () => []);
  const grid = new Int32Array(WORDS);
  /** @param {number} hand */
  const goOnFrom = (hand) => grid.set(afters.subarray(hand * WORDS, (hand + 1) * WORDS));
  let deaths = 0;

  for (let hand = 0; hand < hands; hand++) {
    const { pieces, say } = deal(grid);
    const best = search.run(grid, pieces, EFFORT);
    const { grids, starts, length } = search.finalists;
    befores.set(grid, hand * WORDS);
    says[hand] = say;
    if (best < 0) {
      afters[hand * WORDS] = DEAD;
      deaths++;
    } else {
      afters.set(grids.subarray(starts[best], starts[best] + WORDS), hand * WORDS);
      const level = levels[Math.max(0, Math.floor(search.risks[best]) - SAFEST_KEPT)];
      if (level) level[level.length < KEPT_EACH ? level.length : below(KEPT_EACH)] = hand;
      learnQuick(grids, starts[below(length)]);
    }

    const rate = LEARNING_RATE * Math.min(1, 2.1 - (2 * hand) / hands);
    learn(hand, rate);
    for (let replay = 0; replay < REPLAYS; replay++) learn(hand - below(hand / 2), rate);
    if (hand % 500 === 0) network.loadQuick(quickFile());

    if (best >= 0) goOnFrom(hand);
    if (best < 0 || chance() < RESTART_CHANCE) {
      const level = levels[below(levels.length)];
      if (level.length > 0) goOnFrom(level[below(level.length)]);
      else if (best < 0) grid.fill(0);
    }
    if (chance() < EMPTY_CHANCE) grid.fill(0);
    // A piece dropped anywhere teaches it about the boards that people make.
    if (chance() < BLUNDER_CHANCE) {
      const spot = below(spots.all.length);
      if (spots.fits(grid, 0, spot)) landOn(grid, 0, spots.grids, spot, grid);
    }
    if ((hand + 1) % 200_000 === 0) {
      console.log(`${hand + 1} hands, ${deaths} deaths, ${(process.cpuUsage().user / 1e6).toFixed(0)} s`);
    }
  }
  return Int8Array.from([...weights].map((weight) => toByte(weight / NETWORK_UNIT)).concat([...quickFile()]));
}
