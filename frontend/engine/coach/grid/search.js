/**
 * Searches a hand on a grid for the safest board, without allocating.
 *
 * It is a beam search, with one addition. Two pieces that set up a clear for the third look bad until it lands, so
 * after every pair of placements it also tries the few spots where the third completes a region.
 */

import { lowestBit } from "../bits.js";
import { countInWords, FILLINGS, fillingOf, landOn, SIDE, WORDS } from "./grid.js";
import { riskOfQuick } from "./network.js";
import { Shortlist } from "./shortlist.js";

/** @import {GridNetwork} from "./network.js" */

/**
 * @typedef {object} Effort
 * @property {number} firsts How many spots of each piece are tried as the first placement.
 * @property {number} pairs How many boards for each last piece get all its spots tried.
 * @property {number} finalists How many whole sequences may get a full estimate.
 * @property {number} margin They get one while their quick estimate is at most this far above the best full one.
 * @property {number} [tidiness] Added to a full estimate for each filled square.
 */

const MOST_SPOTS = SIDE * SIDE;
const MOST_KEPT = 256;

export class GridSearch {
  /** The sequences that the last search found. */
  finalists = new Shortlist(MOST_KEPT);
  /** The full estimates of those that got one. */
  risks = new Float64Array(MOST_KEPT);
  #firsts = [0, 1, 2].map(() => new Shortlist(MOST_SPOTS));
  #pairs = [0, 1, 2].map(() => new Shortlist(MOST_KEPT));
  #lists = [0, 1, 2].map(() => new Int32Array(MOST_SPOTS));
  #once = new Int32Array(WORDS);
  #twice = new Int32Array(WORDS);
  #after = new Int32Array(WORDS);
  #path = new Int32Array(3);
  /** Whether a spot is among the first placements and clears nothing. Two such give one board in either order. */
  #isQuiet;
  /** @type {{starts: Uint16Array, spots: Uint16Array}[]} For each piece met so far. */
  #finishers = [];
  #network;
  #spots;

  /** @param {GridNetwork} network */
  constructor(network) {
    this.#network = network;
    this.#spots = network.spots;
    this.#isQuiet = new Uint8Array(network.spots.all.length);
  }

  /**
   * @param {Int32Array} grid
   * @param {number[]} pieces One to three.
   * @param {Effort} effort
   * @returns {number} The place of the safest finalist, or -1 if no order places the pieces.
   */
  run(grid, pieces, effort) {
    const { finalists } = this;
    finalists.reset(effort.finalists);
    if (pieces.length === 1) this.#tryAll(grid, 0, pieces[0], 0, finalists);
    else if (pieces.length === 2) {
      this.#tryBoth(grid, pieces[0], pieces[1]);
      if (pieces[0] !== pieces[1]) this.#tryBoth(grid, pieces[1], pieces[0]);
    } else {
      this.#tryHand(grid, pieces, effort.firsts, effort.pairs);
      if (finalists.length === 0) this.#tryHand(grid, pieces, MOST_SPOTS, 0);
    }
    return this.#judge(effort);
  }

  /** @type {(place: number, count: number) => import("./spots.js").Spots["all"]} A finalist's placements. */
  spotsOf(place, count) {
    const { paths, starts } = this.finalists;
    return Array.from({ length: count }, (_, step) => this.#spots.all[paths[starts[place] + step]]);
  }

  /** @param {Effort} effort */
  #judge({ margin, tidiness = 0 }) {
    const { finalists, risks } = this;
    let best = -1;
    for (let place = 0; place < finalists.length; place++) {
      if (best >= 0 && riskOfQuick(finalists.costs[place]) > risks[best] + margin) break;
      const { grids } = finalists;
      const at = finalists.starts[place];
      risks[place] =
        this.#network.estimate(grids, at) + tidiness * countInWords(grids[at], grids[at + 1], grids[at + 2]);
      if (best < 0 || risks[place] < risks[best]) best = place;
    }
    return best;
  }

  /** @type {(grids: Int32Array, at: number, piece: number, step: number) => number} Lists its spots for that step. */
  #listSpots(grids, at, piece, step) {
    this.#spots.lookAt(grids, at);
    const count = this.#spots.count(piece);
    this.#spots.list(piece, this.#lists[step]);
    return count;
  }

  /** @type {(grid: Int32Array, step: number, spot: number, shortlist: Shortlist) => void} */
  #offer(grid, step, spot, shortlist) {
    const cost = this.#network.quickSum(grid);
    if (cost >= shortlist.bar) return;
    this.#path[step] = spot;
    shortlist.add(cost, grid, this.#path);
  }

  /** @type {(grids: Int32Array, at: number, piece: number, step: number, shortlist: Shortlist) => void} */
  #tryAll(grids, at, piece, step, shortlist) {
    const list = this.#lists[step];
    const after = this.#after;
    const spotGrids = this.#spots.grids;
    for (let index = 0, count = this.#listSpots(grids, at, piece, step); index < count; index++) {
      landOn(grids, at, spotGrids, list[index], after);
      this.#offer(after, step, list[index], shortlist);
    }
  }

  /** @type {(grid: Int32Array, first: number, second: number) => void} */
  #tryBoth(grid, first, second) {
    for (let index = 0, count = this.#listSpots(grid, 0, first, 0); index < count; index++) {
      this.#path[0] = this.#lists[0][index];
      landOn(grid, 0, this.#spots.grids, this.#path[0], this.#once);
      this.#tryAll(this.#once, 0, second, 1, this.finalists);
    }
  }

  /** @type {(grid: Int32Array, pieces: number[], firsts: number, pairs: number) => void} With no `pairs`, it tries all. */
  #tryHand(grid, pieces, firsts, pairs) {
    this.#isQuiet.fill(0);
    for (let slot = 0; slot < 3; slot++) {
      const kept = this.#firsts[slot];
      kept.reset(firsts);
      this.#pairs[slot].reset(pairs);
      if (pieces.indexOf(pieces[slot]) === slot) this.#tryAll(grid, 0, pieces[slot], 0, kept);
      for (let place = 0; place < kept.length; place++) {
        const spot = kept.paths[kept.starts[place]];
        if (!landOn(grid, 0, this.#spots.grids, spot, this.#after)) this.#isQuiet[spot] = 1;
      }
    }
    for (let slot = 0; slot < 3; slot++) {
      const kept = this.#firsts[slot];
      const one = pieces[(slot + 1) % 3];
      const other = pieces[(slot + 2) % 3];
      for (let place = 0; place < kept.length; place++) {
        const at = kept.starts[place];
        this.#path[0] = kept.paths[at];
        this.#trySecond(kept.grids, at, one, other, pairs ? this.#pairs[pieces.indexOf(other)] : null);
        if (one !== other)
          this.#trySecond(kept.grids, at, other, one, pairs ? this.#pairs[pieces.indexOf(one)] : null);
      }
    }
    for (let slot = 0; slot < 3; slot++) {
      const kept = this.#pairs[slot];
      for (let place = 0; place < kept.length; place++) {
        const at = kept.starts[place];
        this.#path[0] = kept.paths[at];
        this.#path[1] = kept.paths[at + 1];
        this.#tryAll(kept.grids, at, pieces[slot], 2, this.finalists);
      }
    }
  }

  /** @type {(grids: Int32Array, at: number, second: number, third: number, pairs: Shortlist | null) => void} */
  #trySecond(grids, at, second, third, pairs) {
    const spots = this.#spots;
    const list = this.#lists[1];
    const twice = this.#twice;
    const isQuiet = this.#isQuiet;
    const triedBelow = isQuiet[this.#path[0]] ? this.#path[0] : 0;
    this.#finishers[third] ??= spots.finishers(spots.firsts[third], spots.firsts[third + 1]);
    const { starts, spots: finishing } = this.#finishers[third];
    for (let index = 0, count = this.#listSpots(grids, at, second, 1); index < count; index++) {
      const spot = list[index];
      if (spot < triedBelow && isQuiet[spot]) continue;
      landOn(grids, at, spots.grids, spot, twice);
      this.#path[1] = spot;
      if (!pairs) {
        this.#tryAll(twice, 0, third, 2, this.finalists);
        continue;
      }
      this.#offer(twice, 1, spot, pairs);
      for (let regions = spots.touched[spot]; regions; regions &= regions - 1) {
        const region = lowestBit(regions);
        const entry = region * FILLINGS + fillingOf(twice, 0, region);
        for (let next = starts[entry], end = starts[entry + 1]; next < end; next++) {
          if (!spots.fits(twice, 0, finishing[next])) continue;
          landOn(twice, 0, spots.grids, finishing[next], this.#after);
          this.#offer(this.#after, 2, finishing[next], this.finalists);
        }
      }
    }
  }
}
