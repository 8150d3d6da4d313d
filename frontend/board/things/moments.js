/** The small moment that each thing has as it acts. They are copies over a board that is already true. */

import { create, EASE_OUT } from "../../lib/dom.js";
import { drawThing } from "./art.js";

/** @import {Position} from "../../engine/rules/position.js" */
/** @import {Effects} from "../../engine/rules/things.js" */
/** @import {Flourish} from "../clears.js" */
/** @import {Thing} from "./art.js" */

export const [GEM_GAP_MS, GEM_FLIGHT_MS, FIREWORK_GAP_MS, KEY_FLIGHT_MS] = [90, 620, 130, 420];
const RATTLE = ["none", "rotate(-9deg)", "rotate(7deg)", "rotate(-4deg)", "none"];
const THUD = ["none", "translateY(.08em) scale(1.06,.92)", "translateY(-.05em)", "none"];

/**
 * @param {number} size
 * @param {Position} before
 * @param {Effects} effects
 * @param {{row: number, col: number}} [counter] Where gems fly to, in squares. Without it they rise and fade.
 * @returns {Flourish[]}
 */
export function momentsOf(size, before, effects, counter) {
  /** @type {Flourish[]} */
  const all = [];
  const spotOf = (/** @type {number} */ index) => ({ row: Math.floor(index / size), col: index % size });

  /** @type {(index: number, className: string, keyframes: PropertyIndexedKeyframes, duration: number, delay?: number) => HTMLElement} */
  function play(index, className, keyframes, duration, delay = 0) {
    const [element, { row, col }] = [create("b", className), spotOf(index)];
    Object.assign(element.style, { top: `${row}em`, left: `${col}em` });
    all.push([element, { easing: EASE_OUT, ...keyframes }, { duration, delay, easing: "linear" }]);
    return element;
  }
  /** @type {(index: number, to: {row: number, col: number}) => string} */
  const towards = (index, { row, col }) =>
    `translate(${col - spotOf(index).col}em,${row - spotOf(index).row}em)`;
  const isAmong = (/** @type {number} */ index, /** @type {number[]} */ squares = []) =>
    squares.includes(index);

  for (const index of effects.held) {
    const isRock = isAmong(index, before.things?.rocks);
    /** @type {Thing} */
    const thing = isRock ? "rock" : isAmong(index, effects.cracked) ? "cracked" : "lock";
    const copy = play(index, isRock ? "" : "tile", { transform: isRock ? THUD : RATTLE }, 420);
    copy.dataset.hue = before.board[index];
    const hasGem = isAmong(index, before.targets);
    /** @type {Thing[]} */
    const things = !hasGem ? [thing] : thing === "lock" ? ["gem", thing] : [thing, "gem"];
    copy.append(...things.map(drawThing));
    Object.assign(copy.dataset, { things: things.join(" "), ...(hasGem && { gem: "" }) });
  }

  for (const index of effects.cracked)
    for (const side of [-1, 1]) {
      const transform = ["none", `translate(${side * 0.5}em,-.45em)`, `translate(${side * 0.8}em,.7em)`];
      const turned = transform.map((place, step) =>
        step ? `${place} rotate(${side * step * 70}deg)` : place,
      );
      play(index, "shard", { transform: turned, opacity: [1, 1, 0], easing: ["ease-out", "ease-in"] }, 560);
    }

  const reaches = (/** @type {number} */ one, /** @type {number} */ other) =>
    Math.abs(spotOf(one).row - spotOf(other).row) < 2 && Math.abs(spotOf(one).col - spotOf(other).col) < 2;
  for (const index of effects.emptied) {
    const order = effects.fired.findIndex((firework) => reaches(firework, index));
    if (order < 0 || before.board[index] === ".") continue;
    const away = { transform: ["none", "scale(0) rotate(60deg)"] };
    play(index, "tile", away, 380, order * FIREWORK_GAP_MS + 80).dataset.hue = before.board[index];
  }
  for (const [order, index] of effects.fired.entries()) {
    const delay = order * FIREWORK_GAP_MS;
    const flash = { transform: ["scale(.3)", "none", "none"], opacity: [0, 0.9, 0] };
    const { row, col } = spotOf(index);
    // Its reach stops at the board's edge.
    const beyond = [row === 0, col === size - 1, row === size - 1, col === 0].map((isEdge) => `${+isEdge}em`);
    play(index, "blast", flash, 480, delay).style.clipPath = `inset(${beyond.join(" ")} round .2em)`;
    play(index, "embers", { transform: ["scale(.2)", "none", "scale(1.1)"], opacity: [0, 1, 0] }, 700, delay);
    const bursting = { transform: ["none", "scale(2.8) rotate(45deg)"], opacity: [1, 0] };
    play(index, "", bursting, 520, delay).append(drawThing("firework"));
  }

  const [lock] = before.things?.locks ?? [];
  for (const index of effects.keys) {
    const end = lock === undefined ? "translateY(-1em)" : towards(index, spotOf(lock));
    const transform = ["none", "scale(1.5) rotate(-30deg)", `${end} rotate(45deg)`, `${end} rotate(135deg)`];
    play(index, "", { transform, opacity: [1, 1, 1, 0] }, KEY_FLIGHT_MS * 1.5).append(drawThing("key"));
  }
  for (const [order, index] of effects.unlocked.entries()) {
    const transform = [
      "scale(.9)",
      "translateY(-.35em) scale(1.2) rotate(-15deg)",
      "translateY(1em) rotate(40deg)",
    ];
    const falling = { transform, opacity: [1, 1, 0], easing: ["ease-out", "ease-in"] };
    play(index, "", falling, 560, KEY_FLIGHT_MS + order * 50).append(drawThing("lock"));
  }

  for (const [order, index] of effects.gems.entries()) {
    const end = counter ? towards(index, counter) : "translateY(-1.2em) scale(1.6)";
    const transform = ["none", "translateY(-.2em) scale(1.6) rotate(-10deg)", end];
    const flight = {
      transform,
      opacity: [1, 1, counter ? 1 : 0],
      easing: [EASE_OUT, "cubic-bezier(.5,0,.9,.6)"],
    };
    play(index, "", flight, GEM_FLIGHT_MS, order * GEM_GAP_MS).append(drawThing("gem"));
  }
  return all;
}

export class Moments {
  #layer = create("div", "moments", "", { "aria-hidden": "true" });

  /** @param {HTMLElement} grid */
  constructor(grid) {
    grid.parentElement?.append(this.#layer);
  }

  /** @param {Flourish[]} flourishes */
  play(flourishes) {
    for (const [element, keyframes, timing] of flourishes) {
      this.#layer.append(element);
      element.animate(keyframes, { fill: "both", ...timing }).onfinish = () => element.remove();
    }
  }

  /** Clears the way for the next piece. */
  hurry() {
    for (const animation of this.#layer.getAnimations({ subtree: true })) animation.playbackRate = 2;
  }

  stop() {
    this.#layer.replaceChildren();
  }
}
