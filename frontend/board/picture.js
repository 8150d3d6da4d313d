/** A puzzle's board as a small picture. */

import { readCode } from "../engine/rules/setup-code.js";
import { createSvg } from "../lib/dom.js";

const PITCH = 10;

/**
 * @param {HTMLElement} frame
 * @param {string} board
 * @param {number[]} gems
 * @param {number[]} marked The squares of a move to point out.
 */
export function drawSquares(frame, board, gems, marked = []) {
  const size = Math.sqrt(board.length);
  const corner = (/** @type {number} */ index) => [(index % size) * PITCH, Math.floor(index / size) * PITCH];
  const picture = createSvg("svg", { viewBox: `0 0 ${size * PITCH - 1} ${size * PITCH - 1}` });
  for (const [index, square] of [...board].entries()) {
    const [x, y] = corner(index);
    const looks = { "data-hue": square !== "." && square, "data-marked": marked.includes(index) };
    picture.append(createSvg("rect", { x, y, width: 9, height: 9, rx: 2, ...looks }));
  }
  for (const [x, y] of gems.map(corner))
    picture.append(createSvg("path", { d: `M${x + 4.5} ${y + 0.5}l4 4-4 4-4-4Z` }));
  frame.replaceChildren(picture);
}

/**
 * @param {HTMLElement} frame
 * @param {string} code
 */
export function drawBoardPicture(frame, code) {
  const { board = [], goal } = readCode(code) ?? {};
  if (!goal) return frame.replaceChildren();
  const gems = goal.kind === "collect" ? goal.squares.map(([row, col]) => row * board.length + col) : [];
  drawSquares(frame, board.join(""), gems);
}
