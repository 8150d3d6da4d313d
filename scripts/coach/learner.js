/** Changes a set of pattern tables by Adagrad, keeping turned and mirrored patterns alike. */

import { WEIGHT_UNIT } from "../../frontend/engine/coach/estimates/patterns.js";

/** @import {Patterns} from "../../frontend/engine/coach/estimates/patterns.js" */

export class Learner {
  #patterns;
  /** @type {number[][]} */
  #entriesOf;
  #squaredErrors;

  /**
   * @param {Patterns} patterns
   * @param {number} caution The squared error that each weight starts with, which keeps its first steps small.
   */
  constructor(patterns, caution) {
    this.#patterns = patterns;
    this.#entriesOf = Array.from({ length: patterns.weightCount }, () => []);
    for (const [entry, weight] of patterns.weightOf.entries()) this.#entriesOf[weight].push(entry);
    this.#squaredErrors = new Float64Array(patterns.weightCount).fill(caution);
  }

  /**
   * Moves the entries of the board last given a full estimate. Those of a quick estimate learn from its own error.
   * @type {(quickError: number, fullError: number, rate: number) => void}
   */
  learn(quickError, fullError, rate) {
    const { entries, weightOf, shown, quickCount } = this.#patterns;
    for (let index = 0; index < shown.length; index++) {
      const error = index < quickCount ? quickError : fullError;
      const weight = weightOf[shown[index]];
      this.#squaredErrors[weight] += error * error;
      const moved = entries[shown[index]] + (rate * error) / Math.sqrt(this.#squaredErrors[weight]);
      const value = Math.max(-127 * WEIGHT_UNIT, Math.min(127 * WEIGHT_UNIT, moved));
      for (const entry of this.#entriesOf[weight]) entries[entry] = value;
    }
  }

  toFile() {
    return Int8Array.from(this.#entriesOf, ([entry]) =>
      Math.round(this.#patterns.entries[entry] / WEIGHT_UNIT),
    );
  }
}
