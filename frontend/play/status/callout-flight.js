/** How a callout pops out of its clear, hangs over the board for a moment, and drops to where it rests. */

import { centreOf } from "../../board/clears.js";
import { EASE_OUT } from "../../lib/dom.js";

/** @import {Edition} from "../../engine/rules/edition.js" */
/** @import {Outcome} from "../../engine/rules/position.js" */

const [POP_MS, DROP_MS] = [110, 190];
/** By the clear's weight: how long it hangs over the board, and at what size. */
const HANG_MS = [0, 110, 170, 300, 420, 800];
const SIZES = [0, 1.25, 1.4, 1.55, 1.7, 2];

/** @param {number} weight */
export const flightMs = (weight) => POP_MS + HANG_MS[weight] + DROP_MS;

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

/**
 * Three blocks in a row would be small, so over the board the middle one goes under the other two.
 * @param {DOMRect} row
 * @param {DOMRect[]} blocks
 */
function stacked(row, blocks) {
  if (blocks.length < 3) return { width: row.width, height: row.height, shifts: [] };
  const [first, middle, last] = blocks;
  const closing = Math.sign(last.x - first.x) * (middle.width / 2);
  const toCentre = row.x + row.width / 2 - middle.x - middle.width / 2;
  const half = row.height / 2 + 1;
  return {
    width: Math.max(row.width - middle.width, middle.width),
    height: row.height * 2,
    shifts: [
      [closing, -half],
      [toCentre, half],
      [-closing, -half],
    ],
  };
}

/**
 * @param {HTMLElement} callout At rest.
 * @param {HTMLElement} grid
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @param {number} weight
 * @returns {Animation[]}
 */
export function fly(callout, grid, edition, outcome, weight) {
  const [rest, board, ...blocks] = [callout, grid, ...callout.children].map((each) =>
    each.getBoundingClientRect(),
  );
  const { width, height, shifts } = stacked(rest, blocks);
  const size = Math.min(SIZES[weight], (board.width * 0.94) / width);
  const middle = (edition.size - 1) / 2;
  const { row, col } = weight > 2 ? { row: middle, col: middle } : besideTheClear(edition, outcome);
  /** @type {(square: number, length: number) => number} Pixels into the board, so that all of it is inside. */
  const inside = (square, length) => {
    const half = (length * size) / 2 + 6;
    return Math.max(half, Math.min(board.width - half, ((square + 0.5) * board.width) / edition.size));
  };
  const x = board.left + inside(col, width) - rest.left - rest.width / 2;
  const y = board.top + inside(row, height) - rest.top - rest.height / 2;
  /** @type {(rise: number, scale: number) => string} */
  const over = (rise, scale) => `translate(${x}px,${y - rise}px) scale(${scale})`;
  const duration = flightMs(weight);
  const drop = { offset: 1 - DROP_MS / duration, easing: "cubic-bezier(.5,0,.4,1)" };
  const keyframes = [
    { transform: over(0, size * 0.4), easing: "cubic-bezier(.3,1.5,.6,1)" },
    { transform: over(4, size), offset: POP_MS / duration, easing: EASE_OUT },
    { transform: over(8, size), ...drop },
    { transform: "translate(0,0) scale(1)" },
  ];
  const unstacking = shifts.map(([right, down], index) => {
    const transform = `translate(${right}px,${down}px)`;
    return callout.children[index].animate(
      [{ transform }, { transform, ...drop }, { transform: "none" }],
      duration,
    );
  });
  return [callout.animate(keyframes, duration), ...unstacking];
}
