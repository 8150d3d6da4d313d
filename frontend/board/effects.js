/**
 * Motion. The board is already true when these start: they are drawn over it from the difference,
 * so input never waits for them and any jump simply drops them.
 */

import { afterPaint } from "../lib/after-paint.js";
import { create, EASE_OUT, wantsMotion } from "../lib/dom.js";
import { drawPiece } from "./pieces.js";

/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Outcome} from "../engine/rules/position.js" */
/** @import {Moment} from "./moment.js" */
/** @import {Flourish} from "./flourishes.js" */
/** @typedef {typeof import("./flourishes.js")} Flourishes */

/** A flourish that loads later than this would no longer be taken for the move's. */
const LATEST_MS = 500;

export class Effects {
  #layer = create("div", "effects", "", { "aria-hidden": "true" });
  #grid;
  /** Rises with every stop, so that an animation which was waiting for its frame never starts. */
  #stops = 0;
  /** @type {HTMLElement | undefined} */
  #label;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLElement} grid
   */
  constructor(stage, grid) {
    this.#grid = grid;
    stage.append(this.#layer);
  }

  /**
   * @param {Edition} edition
   * @param {Outcome} outcome
   * @param {Moment} moment
   * @param {boolean} showsPoints
   * @param {Flourishes | Promise<Flourishes>} [flourishes]
   */
  async play(edition, outcome, moment, showsPoints, flourishes) {
    if (document.hidden || !wantsMotion()) return;
    const { weight } = moment;
    if (weight === 0) return this.#nextFrame(() => this.#settle(edition, outcome));
    const [stops, due] = [this.#stops, performance.now() + LATEST_MS];
    if (flourishes instanceof Promise) flourishes = await flourishes;
    if (!flourishes || stops !== this.#stops || performance.now() > due) return;
    const { flourishesFor, labelFor, linesOf } = flourishes;
    // The cleared lines would otherwise be blank for a frame.
    const lines = linesOf(edition, outcome);
    this.#layer.append(...lines.map(({ beam }) => beam));
    this.#nextFrame(() => {
      const { first, second } = flourishesFor(edition, outcome, moment, lines);
      for (const flourish of first) this.#start(flourish);
      if (weight > 1) {
        const thump = ["none", `translateY(${weight}px)`, `translateY(${-weight / 2}px)`, "none"];
        this.#grid.animate({ transform: thump }, 240);
      }
      // All in one frame would make it long enough to delay a touch.
      this.#nextFrame(() => {
        for (const flourish of second) this.#start(flourish);
        this.#label?.remove();
        this.#label = this.#start(labelFor(edition, outcome, moment, showsPoints));
      });
    });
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
    return element;
  }
}
