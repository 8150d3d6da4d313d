/** A line of placements drawn over a board as numbered outlines. */

import { setAttributes } from "./dom.js";

/** @import {Edition} from "../rules/edition.js" */
/** @import {Placement} from "../rules/position.js" */

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
export function createSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return element;
}

/**
 * The edges between a shape's squares and everything else.
 * @param {string[]} shape
 */
function edgesOf(shape) {
  const isSquare = (/** @type {number} */ row, /** @type {number} */ col) => shape[row]?.[col] === "#";
  let path = "";
  for (let row = 0; row <= shape.length; row++) {
    for (let col = 0; col <= shape[0].length; col++) {
      if (isSquare(row, col) !== isSquare(row - 1, col)) path += `M${col} ${row}h1`;
      if (isSquare(row, col) !== isSquare(row, col - 1)) path += `M${col} ${row}v1`;
    }
  }
  return path;
}

/**
 * @param {Element} stage
 * @param {Edition} edition
 * @param {(string | null)[]} hand
 * @param {Placement[]} placements None removes the outlines.
 * @param {number} firstNumber
 */
export function drawOutlines(stage, edition, hand, placements, firstNumber = 1) {
  stage.querySelector(".outlines")?.remove();
  if (placements.length === 0) return;
  const { size, pieces } = edition;
  const svg = createSvg("svg", { class: "outlines", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" });
  const numbered = new Set();
  for (const [index, [slot, row, col]] of placements.entries()) {
    const { shape, hue, offsets } = pieces[hand[slot] ?? ""];
    // After a clear, a later piece can lie where an earlier one did.
    const offset = offsets.find((square) => !numbered.has(row * size + col + square)) ?? offsets[0];
    numbered.add(row * size + col + offset);
    const [x, y] = [(offset % size) + 0.5, Math.floor(offset / size) + 0.5];
    const step = firstNumber + index;
    const outline = createSvg("g", {
      transform: `translate(${col} ${row})`,
      "data-hue": hue,
      "data-step": step,
    });
    const number = Object.assign(createSvg("text", { x, y: y + 0.15 }), { textContent: step });
    outline.append(
      createSvg("path", { d: edgesOf(shape) }),
      createSvg("circle", { cx: x, cy: y, r: 0.28 }),
      number,
    );
    svg.append(outline);
  }
  stage.append(svg);
}
