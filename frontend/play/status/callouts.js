/**
 * What a clear was and what it paid, as a row of blocks. It pops out of the clear and drops into the message line,
 * where it covers no square and stays long enough to be read.
 */

import { create, wantsMotion } from "../../lib/dom.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";
import { flightMs, fly } from "./callout-flight.js";

/** @import {Moment} from "../../board/moment.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome} from "../../engine/rules/position.js" */

const [READING_MS, FADE_MS] = [1100, 160];

/**
 * A single line is too common to have a name.
 * @param {Moment} moment
 */
function clearName({ clear, lines }) {
  // Translators: Two lines were cleared at once.
  if (clear === "double") return gettext("Double!");
  // Translators: A row and a column were cleared at once.
  if (clear === "cross") return gettext("Cross!");
  // Translators: Three lines were cleared at once.
  if (clear === "triple") return gettext("Triple!");
  if (clear === "many") return ngettext("%(count)s line!", "%(count)s lines!", lines);
  // Translators: The move emptied the board.
  return clear === "emptied" ? gettext("All clear!") : "";
}

/**
 * @param {Moment} moment
 * @param {number} points 0 where they are not spoken of.
 */
function blocksFor(moment, points) {
  const { streak, clear } = moment;
  const texts = {
    clear: clearName(moment),
    // An emptied board is left the whole stage.
    combo: streak > 1 && clear !== "emptied" && gettext("Combo of %(length)s!", { length: streak }),
    points: points > 0 && `+${formatNumber(points)}`,
  };
  return Object.entries(texts).flatMap(([name, text]) =>
    text ? create("b", `callout-${name}`, text, { dir: name === "points" && "ltr" }) : [],
  );
}

export class Callouts {
  #line;
  #grid;
  /** @type {{callout: HTMLElement, age: () => number}[]} The newest first. */
  #shown = [];
  /** @type {Animation[]} */
  #flight = [];

  /**
   * @param {HTMLElement} line Where they come to rest.
   * @param {HTMLElement} grid
   */
  constructor(line, grid) {
    this.#line = line;
    this.#grid = grid;
  }

  /**
   * @param {Edition} edition
   * @param {Outcome} outcome
   * @param {Moment} moment
   * @param {boolean} showsPoints
   */
  show(edition, outcome, moment, showsPoints) {
    const { weight, heat } = moment;
    const blocks = weight > 0 ? blocksFor(moment, showsPoints ? outcome.points : 0) : [];
    // An ending may have taken the line's place.
    if (blocks.length === 0 || this.#line.clientWidth === 0) return;
    const taken = this.#makeRoom();
    // The announcer says all of it.
    const callout = create("div", "callout", "", {
      "aria-hidden": "true",
      "data-weight": weight,
      "data-heat": heat,
    });
    callout.append(...blocks);
    this.#line.append(callout);
    const room = (this.#line.clientWidth - 2 * taken) / callout.offsetWidth;
    if (room < 1)
      callout.style.fontSize = `${Number.parseFloat(getComputedStyle(callout).fontSize) * room}px`;
    const stayMs = flightMs(weight) + READING_MS;
    if (wantsMotion()) {
      this.#flight = fly(callout, this.#grid, edition, outcome, weight);
      // While it waits out its delay, an animation asks for no frames, which would delay the next move's.
      const life = callout.animate({ opacity: [1, 0] }, { delay: stayMs, duration: FADE_MS });
      life.onfinish = () => callout.remove();
      this.#shown.unshift({ callout, age: () => Number(life.currentTime) });
    } else {
      const start = performance.now();
      setTimeout(() => callout.remove(), stayMs);
      this.#shown.unshift({ callout, age: () => performance.now() - start });
    }
  }

  /** Gets off the board at once, as for the next piece. */
  land() {
    for (const animation of this.#flight.splice(0)) animation.finish();
  }

  clear() {
    for (const { callout } of this.#shown.splice(0)) callout.remove();
  }

  /** When clears come fast, the last two step aside and see their time out. Gives the width that each may take. */
  #makeRoom() {
    this.land();
    const unread = this.#shown.filter(({ age }) => age() < READING_MS).slice(0, 2);
    for (const each of this.#shown) if (!unread.includes(each)) each.callout.remove();
    this.#shown = unread;
    for (const [index, { callout }] of unread.entries()) {
      callout.dataset.aside = `${index}`;
      callout.style.fontSize = "";
    }
    return Math.max(0, ...unread.map(({ callout }) => callout.offsetWidth));
  }
}
