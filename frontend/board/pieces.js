/** Draws a piece. Its squares are one `em` wide, so its container's font size is its scale. */

import { create, setVariables } from "../lib/dom.js";

/** @import {Piece} from "../engine/rules/edition.js" */

/** @param {Piece} piece */
export function drawPiece({ shape, height, width, hue }) {
  const element = create("span", "piece");
  element.dataset.hue = hue;
  setVariables(element, { rows: height, cols: width });
  element.append(...[...shape.join("")].map((mark) => create("i", mark === "#" ? "tile" : "")));
  return element;
}
