/** Counts down to a moment on the server's clock. This device's own clock is never consulted. */

import { setText } from "../../lib/dom.js";

export class Countdown {
  #endsAt = Infinity;
  /** What a paused clock stands at. */
  #most = Infinity;
  onZero = () => {};
  /** The most that it shows, for a racer who has less time than the round. */
  ownLeft = () => Infinity;

  /**
   * @param {HTMLElement} element
   * @param {(seconds: number) => string} wordsFor
   */
  constructor(element, wordsFor) {
    this.draw = () => {
      const left = Math.min(this.#most, this.#endsAt - performance.now());
      const seconds = Math.max(0, Math.ceil(Math.min(left, this.ownLeft()) / 1000));
      setText(element, left === Infinity ? "" : wordsFor(seconds));
      if (left > 0) return;
      this.onZero();
      this.onZero = () => {};
    };
    setInterval(this.draw, 100);
  }

  /**
   * @param {number} ms
   * @param {number} stillFor How much of that is a pause, in which the clock stands still.
   */
  setLeft(ms, stillFor = 0) {
    this.#most = stillFor > 0 ? ms - stillFor : Infinity;
    const endsAt = performance.now() + ms;
    // Each reading is late by its time on the way, so small differences are noise and not worth a jump.
    if (!(Math.abs(endsAt - this.#endsAt) < 500)) this.#endsAt = endsAt;
    this.draw();
  }
}

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
