/**
 * The learned evaluation of a grid: the log odds that it soon ends the run.
 *
 * A quick estimate adds one weight for each region. A full one is a small neural network, whose inputs are the
 * regions, the other 3 by 3 windows, and for each piece how much room it has and whether it can clear.
 */

import { familyOf, shareWeights, windowsOf } from "../estimates/symmetry.js";
import { countInWords, FILLINGS, FULL, REGION_SQUARES, REGIONS, SIDE, toGrid, WORDS } from "./grid.js";
import { Spots } from "./spots.js";

/** @import {Shape} from "../bits.js" */

/** Each input adds to this many sums. The first counts as it is, and the rest only while above 0. */
export const SUMS = 8;
/** What each sum is multiplied by. */
export const OUTPUTS = [1, 1, 1, 1, 1, -1, -1, -1];
/** A file holds a signed byte for each weight, in these units: the network's, and then the quick estimate's. */
export const [NETWORK_UNIT, QUICK_UNIT] = [1 / 256, 1 / 64];
const BASE_RISK = -8;

/** Up to this many spots, it also matters how far apart they lie. */
const FEW_SPOTS = 9;
const [SPREADS, AMPLE_ROOMS, CLEARS] = [8, 16, 3];
const PIECE_INPUTS = ((FEW_SPOTS + 1) * SPREADS + AMPLE_ROOMS) * CLEARS;
const WINDOWS = windowsOf(SIDE, 3, 3).filter(([corner]) => corner % 3 || Math.floor(corner / SIDE) % 3);
const PATTERNS = REGIONS + WINDOWS.length;

export class GridNetwork {
  #finishers;
  #clears;
  /** Each piece's first input. Turns and mirror images of a piece share theirs. */
  #pieceInputs;
  #sizes;
  #list = new Int32Array(SIDE * SIDE);
  #grid = new Int32Array(WORDS);

  /** @param {Shape[]} shapes */
  constructor(shapes) {
    this.spots = new Spots(shapes);
    this.#finishers = this.spots.finishers(0, this.spots.all.length);
    this.#clears = new Uint8Array(shapes.length);
    this.#sizes = Int32Array.from(shapes, ({ squares }) => squares);
    const { weightOf, count } = shareWeights(SIDE, [...REGION_SQUARES, ...WINDOWS], 0);
    const families = [...new Set(shapes.map(familyOf))];
    this.#pieceInputs = Int32Array.from(
      shapes,
      (shape) => count + families.indexOf(familyOf(shape)) * PIECE_INPUTS,
    );
    /** The input for each filling of each pattern. Those of the regions come first. */
    this.inputOf = Uint16Array.from(weightOf);
    this.weights = new Float32Array((count + families.length * PIECE_INPUTS) * SUMS);
    this.quickCount = weightOf[REGIONS * FILLINGS];
    /** For each filling of each region, in `QUICK_UNIT`s. */
    this.quick = new Int8Array(REGIONS * FILLINGS);
    /** Of the grid last given a full estimate: its inputs, and their sums. */
    this.shown = new Int32Array(PATTERNS + shapes.length);
    this.sums = new Float64Array(SUMS);
  }

  /** @param {Int8Array} file */
  load(file) {
    const { weights } = this;
    if (file.length !== weights.length + this.quickCount)
      throw new Error("these tables were made for another edition");
    for (let weight = 0; weight < weights.length; weight++) weights[weight] = file[weight] * NETWORK_UNIT;
    this.loadQuick(file.subarray(weights.length));
    return this;
  }

  /** @param {Int8Array} weights One for each input that a region can show. */
  loadQuick(weights) {
    for (let entry = 0; entry < this.quick.length; entry++) this.quick[entry] = weights[this.inputOf[entry]];
  }

  /** @param {Int32Array} board As in bits.js. */
  quickEstimate(board) {
    return riskOfQuick(this.quickSum(toGrid(board, this.#grid)));
  }

  /** @param {Int32Array} board As in bits.js. */
  fullEstimate(board) {
    return this.estimate(toGrid(board, this.#grid), 0);
  }

  /** @param {Int32Array} grid */
  quickSum(grid) {
    const { quick } = this;
    let sum = 0;
    for (let word = 0, start = 0; word < WORDS; word++, start += 1536) {
      const bits = grid[word];
      sum +=
        quick[start + (bits & 511)] +
        quick[start + 512 + ((bits >> 10) & 511)] +
        quick[start + 1024 + (bits >> 20)];
    }
    return sum;
  }

  /** @type {(grids: Int32Array, at: number) => number} */
  estimate(grids, at) {
    this.#showRegions(grids, at);
    this.#showWindows(grids, at);
    this.#showPieces(grids, at);
    const { shown, weights, sums } = this;
    // Four sums at a time stay in registers.
    for (let first = 0; first < SUMS; first += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let input = 0; input < shown.length; input++) {
        const weight = shown[input] * SUMS + first;
        a += weights[weight];
        b += weights[weight + 1];
        c += weights[weight + 2];
        d += weights[weight + 3];
      }
      sums[first] = a;
      sums[first + 1] = b;
      sums[first + 2] = c;
      sums[first + 3] = d;
    }
    let risk = BASE_RISK + sums[0];
    for (let sum = 1; sum < SUMS; sum++) risk += OUTPUTS[sum] * Math.max(0, sums[sum]);
    return risk;
  }

  /** @type {(grids: Int32Array, at: number) => void} It also counts each piece's ways to clear. */
  #showRegions(grids, at) {
    const { shown, inputOf, spots } = this;
    const { starts, spots: finishing } = this.#finishers;
    const clears = this.#clears.fill(0);
    for (let word = 0, region = 0; word < WORDS; word++) {
      for (let shift = 0; shift < 30; shift += 10, region++) {
        const entry = region * FILLINGS + ((grids[at + word] >> shift) & FULL);
        shown[region] = inputOf[entry];
        for (let next = starts[entry], end = starts[entry + 1]; next < end; next++)
          if (spots.fits(grids, at, finishing[next])) clears[spots.pieceOf[finishing[next]]]++;
      }
    }
  }

  /** @type {(grids: Int32Array, at: number) => void} */
  #showWindows(grids, at) {
    const { shown, inputOf } = this;
    let pattern = REGIONS;
    let rows = grids[at];
    for (let top = 0; top < SIDE - 2; top++) {
      for (let left = 0; left < SIDE - 2; left++) {
        if (top % 3 === 0 && left % 3 === 0) continue;
        const bits = rows >> left;
        shown[pattern] =
          inputOf[pattern * FILLINGS + ((bits & 7) | ((bits >> 7) & 56) | ((bits >> 14) & 448))];
        pattern++;
      }
      rows = (rows >> 10) | (((grids[at + 1 + ((top / 3) | 0)] >> (10 * (top % 3))) & FULL) << 20);
    }
  }

  /** @type {(grids: Int32Array, at: number) => void} */
  #showPieces(grids, at) {
    const { shown, spots } = this;
    spots.lookAt(grids, at);
    for (let piece = 0; piece < this.#sizes.length; piece++) {
      const count = spots.count(piece);
      const kind =
        count > FEW_SPOTS
          ? (FEW_SPOTS + 1) * SPREADS + Math.min(AMPLE_ROOMS - 1, ((count - FEW_SPOTS - 1) / 3) | 0)
          : count * SPREADS + this.#spread(piece, count);
      shown[PATTERNS + piece] =
        this.#pieceInputs[piece] + kind * CLEARS + Math.min(CLEARS - 1, this.#clears[piece]);
    }
  }

  /** @type {(piece: number, count: number) => number} Grows with the squares that its spots cover between them. */
  #spread(piece, count) {
    if (count < 2) return 0;
    const { grids } = this.spots;
    const list = this.#list;
    this.spots.list(piece, list);
    let top = 0;
    let middle = 0;
    let bottom = 0;
    for (let index = 0; index < count; index++) {
      const first = list[index] * WORDS;
      top |= grids[first];
      middle |= grids[first + 1];
      bottom |= grids[first + 2];
    }
    const beyond = countInWords(top, middle, bottom) - this.#sizes[piece] - count + 1;
    return Math.max(0, Math.min(SPREADS - 1, beyond >> 1));
  }
}

/** @param {number} sum From `quickSum`. */
export const riskOfQuick = (sum) => BASE_RISK + sum * QUICK_UNIT;
