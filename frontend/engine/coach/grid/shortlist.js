/** The cheapest different grids offered so far, cheapest first, each with the spots that led to it. */

import { WORDS } from "./grid.js";

export class Shortlist {
  length = 0;
  /** A grid must cost less than this to get in. */
  bar = 0;
  #width = 0;

  /** @param {number} capacity */
  constructor(capacity) {
    this.costs = new Int32Array(capacity);
    /** Where each place's grid starts in `grids`, and its spots in `paths`. Grids stay put as places change. */
    this.starts = new Int32Array(capacity);
    this.grids = new Int32Array(capacity * WORDS);
    this.paths = new Int32Array(capacity * WORDS);
  }

  /** @param {number} width How many to keep. */
  reset(width) {
    this.length = 0;
    this.bar = 1 << 29;
    this.#width = width;
  }

  /** @type {(cost: number, grid: Int32Array, path: Int32Array) => void} The cost must be under the bar. */
  add(cost, grid, path) {
    const { costs, starts, grids, paths } = this;
    let place = this.length;
    while (place > 0 && costs[place - 1] > cost) place--;
    for (let twin = place - 1; twin >= 0 && costs[twin] === cost; twin--) {
      const at = starts[twin];
      if (grids[at] === grid[0] && grids[at + 1] === grid[1] && grids[at + 2] === grid[2]) return;
    }
    const at = this.length < this.#width ? this.length++ * WORDS : starts[this.length - 1];
    for (let later = this.length - 1; later > place; later--) {
      costs[later] = costs[later - 1];
      starts[later] = starts[later - 1];
    }
    costs[place] = cost;
    starts[place] = at;
    for (let word = 0; word < WORDS; word++) grids[at + word] = grid[word];
    for (let step = 0; step < 3; step++) paths[at + step] = path[step];
    if (this.length === this.#width) this.bar = costs[this.length - 1];
  }
}
