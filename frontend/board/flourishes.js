/**
 * Motion. The board is already true when these start: they are drawn over it from the difference,
 * so input never waits for them and any jump simply drops them.
 */

import { afterPaint } from "../lib/after-paint.js";
import { create, EASE_OUT, wantsMotion } from "../lib/dom.js";
import { flourishesFor, linesOf, thumpFor } from "./clears.js";
import { momentOf } from "./moment.js";
import { drawPiece } from "./pieces.js";

/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Outcome} from "../engine/rules/position.js" */
/** @import {Flourish} from "./clears.js" */

const HURRIED_RATE = 3;

export class Effects {
  #layer = create("div", "effects", "", { "aria-hidden": "true" });
  #grid;
  /** Rises with every stop, so that an animation which was waiting for its frame never starts. */
  #stops = 0;

  /** @param {HTMLElement} grid */
  constructor(grid) {
    this.#grid = grid;
    grid.after(this.#layer);
  }

  /**
   * @param {Edition} edition
   * @param {Outcome} outcome
   */
  play(edition, outcome) {
    if (document.hidden || !wantsMotion()) return;
    if (outcome.cleared.length === 0) return this.#nextFrame(() => this.#settle(edition, outcome));
    // The cleared lines would otherwise be blank for a frame.
    const lines = linesOf(edition, outcome);
    this.#layer.append(...lines.map(({ beam }) => beam));
    this.#nextFrame(() => {
      const moment = momentOf(edition, outcome);
      const { first, second } = flourishesFor(edition, outcome, moment, lines);
      for (const flourish of first) this.#start(flourish);
      const thump = thumpFor(edition, moment);
      if (thump) this.#grid.animate(thump, 260);
      // All in one frame would make it long enough to delay a touch.
      this.#nextFrame(() => {
        for (const flourish of second) this.#start(flourish);
      });
    });
  }

  /** Clears the way for the next piece. */
  hurry() {
    for (const element of this.#layer.children)
      for (const animation of element.getAnimations()) animation.playbackRate = HURRIED_RATE;
  }

  stop() {
    this.#stops++;
    this.#layer.replaceChildren();
  }

  /**
   * A copy settles, since moving the board's own tiles would lay their rows out again.
   * @param {Edition} edition
   * @param {Outcome} outcome
   */
  #settle({ pieces }, { piece, placement: [, row, col] }) {
    const copy = drawPiece(pieces[piece]);
    Object.assign(copy.style, { top: `${row}em`, left: `${col}em` });
    this.#start([copy, { transform: ["scale(1.12)", "none"] }, { duration: 170 }]);
  }

  /** @param {() => void} task */
  #nextFrame(task) {
    const stops = this.#stops;
    afterPaint(() => stops === this.#stops && task());
  }

  /** @param {Flourish} flourish */
  #start([element, keyframes, timing]) {
    if (!element.parentNode) this.#layer.append(element);
    element.animate(keyframes, { easing: EASE_OUT, fill: "both", ...timing }).onfinish = () =>
      element.remove();
  }
}
