/** A puzzle's board as a small picture, drawn from its code. */

import { readCode } from "../../engine/rules/setup-code.js";
import { createSvg } from "../../lib/dom.js";

const PITCH = 10;

/**
 * @param {HTMLElement} frame
 * @param {string} code
 */
export function drawBoardPicture(frame, code) {
  const { board = [], goal } = readCode(code) ?? {};
  const side = board.length * PITCH - 1;
  const picture = createSvg("svg", { viewBox: `0 0 ${side} ${side}` });
  for (const [row, squares] of board.entries()) {
    for (const [col, square] of [...squares].entries()) {
      const box = { x: col * PITCH, y: row * PITCH, width: 9, height: 9, rx: 2 };
      picture.append(createSvg("rect", { ...box, "data-hue": square !== "." && square }));
    }
  }
  for (const [row, col] of goal?.kind === "collect" ? goal.squares : [])
    picture.append(createSvg("path", { d: `M${col * PITCH + 4.5} ${row * PITCH + 0.5}l4 4-4 4-4-4Z` }));
  frame.replaceChildren(...(goal ? [picture] : []));
}
