/**
 * What a clear was and what it paid, as a row of blocks. It pops out of the clear and drops into the message line,
 * where it covers no square and stays long enough to be read.
 */

import { centreOf } from "../../board/clears.js";
import { create, EASE_OUT, wantsMotion } from "../../lib/dom.js";
import { formatNumber, gettext, ngettext } from "../../lib/text/gettext.js";

/** @import {Moment} from "../../board/moment.js" */
/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome} from "../../engine/rules/position.js" */

const [POP_MS, DROP_MS, READING_MS, FADE_MS] = [110, 190, 1100, 160];
/** By the clear's weight: how long it hangs over the board, and at what size. */
const HANG_MS = [0, 110, 170, 300, 420, 800];
const SIZES = [0, 1.25, 1.4, 1.55, 1.7, 2];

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

/**
 * By the piece, and just off the rows and boxes that it cleared, so that they can be seen to go.
 * @param {Edition} edition
 * @param {Outcome} outcome
 */
function besideTheClear(edition, outcome) {
  const centre = centreOf(edition, outcome);
  const across = outcome.cleared.filter(({ kind }) => kind !== "column");
  if (across.length === 0) return centre;
  const above = Math.min(...across.map(({ row }) => row)) - 1.2;
  const below = Math.max(...across.map(({ row, height }) => row + height)) + 0.5;
  return { row: below < edition.size - 1 ? below : above, col: centre.col };
}

export class Callouts {
  #line;
  #grid;
  /** @type {HTMLElement[]} The newest first. */
  #shown = [];
  /** @type {Animation | undefined} */
  #flight;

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
    this.#makeRoom();
    // The announcer says all of it.
    const callout = create("div", "callout", "", {
      "aria-hidden": "true",
      "data-weight": weight,
      "data-heat": heat,
    });
    callout.append(...blocks);
    this.#line.append(callout);
    this.#shown.unshift(callout);
    const room = this.#line.clientWidth / callout.offsetWidth;
    if (room < 1)
      callout.style.fontSize = `${Number.parseFloat(getComputedStyle(callout).fontSize) * room}px`;
    const flightMs = POP_MS + HANG_MS[weight] + DROP_MS;
    if (!wantsMotion()) return void setTimeout(() => callout.remove(), flightMs + READING_MS);
    const duration = flightMs + READING_MS + FADE_MS;
    const life = { opacity: [0, 1, 1, 0], offset: [0, 40 / duration, 1 - FADE_MS / duration] };
    callout.animate(life, { duration, fill: "both" }).onfinish = () => callout.remove();
    this.#flight = callout.animate(this.#flightOf(callout, edition, outcome, weight, flightMs), flightMs);
  }

  /** Gets off the board at once, as for the next piece. */
  land() {
    this.#flight?.finish();
  }

  clear() {
    for (const callout of this.#shown.splice(0)) callout.remove();
  }

  /** When clears come fast, the last two step aside and see their time out. */
  #makeRoom() {
    this.land();
    this.#shown = this.#shown.filter((callout) => callout.isConnected);
    for (const [index, callout] of this.#shown.entries()) {
      callout.dataset.aside = `${index}`;
      callout.style.fontSize = "";
      if (index > 1) callout.remove();
    }
  }

  /**
   * @param {HTMLElement} callout At rest.
   * @param {Edition} edition
   * @param {Outcome} outcome
   * @param {number} weight
   * @param {number} duration
   * @returns {Keyframe[]}
   */
  #flightOf(callout, edition, outcome, weight, duration) {
    const [rest, board] = [callout.getBoundingClientRect(), this.#grid.getBoundingClientRect()];
    const size = Math.min(SIZES[weight], (board.width * 0.94) / rest.width);
    const middle = (edition.size - 1) / 2;
    const { row, col } = weight > 2 ? { row: middle, col: middle } : besideTheClear(edition, outcome);
    /** @type {(square: number, length: number) => number} Pixels into the board, so that all of it is inside. */
    const inside = (square, length) => {
      const half = (length * size) / 2 + 6;
      return Math.max(half, Math.min(board.width - half, ((square + 0.5) * board.width) / edition.size));
    };
    const x = board.left + inside(col, rest.width) - rest.left - rest.width / 2;
    const y = board.top + inside(row, rest.height) - rest.top - rest.height / 2;
    /** @type {(rise: number, scale: number) => string} */
    const over = (rise, scale) => `translate(${x}px,${y - rise}px) scale(${scale})`;
    return [
      { transform: over(0, size * 0.4), easing: "cubic-bezier(.3,1.5,.6,1)" },
      { transform: over(4, size), offset: POP_MS / duration, easing: EASE_OUT },
      { transform: over(8, size), offset: 1 - DROP_MS / duration, easing: "cubic-bezier(.5,0,.4,1)" },
      { transform: "translate(0,0) scale(1)" },
    ];
  }
}
