/** What the coach draws over a board: placements as numbered outlines, and the squares that it speaks of. */

import { createSvg } from "../lib/dom.js";

/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Placement} from "../engine/rules/position.js" */

/** From a square's middle toward each of its sides, as (down, right). */
const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
/** Each step is drawn this much further inside its squares, so that shared edges stay apart. */
const INSET = 0.06;

/**
 * The edges between a shape's squares and everything else, moved inward.
 * @param {string[]} shape
 * @param {number} inset
 */
function edgesOf(shape, inset) {
  const isSquare = (/** @type {number} */ row, /** @type {number} */ col) => shape[row]?.[col] === "#";
  const squares = shape.flatMap((text, row) =>
    [...text].flatMap((mark, col) => (mark === "#" ? { row, col } : [])),
  );
  const out = 0.5 - inset;
  const edges = squares.flatMap(({ row, col }) =>
    SIDES.filter(([down, right]) => !isSquare(row + down, col + right)).map(([down, right]) => {
      const ends = [1, -1].map((way) => {
        const [rows, cols] = [way * right, way * down];
        // An edge stops short at an outer corner, and runs over at an inner one.
        const isInner = isSquare(row + rows + down, col + cols + right);
        const along = isSquare(row + rows, col + cols) ? 0.5 + (isInner ? inset : 0) : out;
        return `${col + 0.5 + right * out + cols * along} ${row + 0.5 + down * out + rows * along}`;
      });
      return `M${ends.join("L")}`;
    }),
  );
  return edges.join("");
}

/**
 * A new drawing over the board, in place of the last of its kind.
 * @param {Element} stage
 * @param {number} size
 * @param {string} kind
 * @param {SVGElement[]} parts None removes it.
 */
function drawOver(stage, size, kind, parts) {
  stage.querySelector(`.${kind}`)?.remove();
  if (parts.length === 0) return;
  const svg = createSvg("svg", { class: kind, viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" });
  svg.append(...parts);
  stage.append(svg);
}

/**
 * Frames some squares with a dashed line.
 * @param {Element} stage
 * @param {Edition} edition
 * @param {number[]} marked None removes the frame.
 */
export function drawMark(stage, { size }, marked) {
  const rows = Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, col) => (marked.includes(row * size + col) ? "#" : ".")).join(""),
  );
  const d = edgesOf(rows, 0);
  const paths = ["halo", "marked"].map((name) => createSvg("path", { d, class: name }));
  drawOver(stage, size, "pointers", d ? paths : []);
}

/**
 * @param {Element} stage
 * @param {Edition} edition
 * @param {(string | null)[]} hand
 * @param {Placement[]} placements None removes the outlines.
 * @param {number} firstNumber
 */
export function drawOutlines(stage, edition, hand, placements, firstNumber = 1) {
  const { size, pieces } = edition;
  const numbered = new Set();
  const steps = placements.map(([slot, row, col], index) => {
    const { shape, hue, offsets } = pieces[hand[slot] ?? ""];
    // After a clear, a later piece can lie where an earlier one did.
    const offset = offsets.find((square) => !numbered.has(row * size + col + square)) ?? offsets[0];
    numbered.add(row * size + col + offset);
    const [x, y] = [(offset % size) + 0.5, Math.floor(offset / size) + 0.5];
    const step = firstNumber + index;
    const at = { transform: `translate(${col} ${row})`, "data-hue": hue };
    const [outline, label] = [createSvg("g", { ...at, "data-step": step }), createSvg("g", at)];
    const d = edgesOf(shape, INSET * (step + 0.5));
    outline.append(createSvg("path", { d, class: "halo" }), createSvg("path", { d }));
    // Scaled down from a usual size, since WebKit paints nothing of a font under a pixel tall.
    const number = createSvg("text", { transform: `translate(${x} ${y}) scale(.01)`, dy: ".36em" });
    number.textContent = `${step}`;
    label.append(createSvg("circle", { cx: x, cy: y, r: 0.24 }), number);
    return { outline, label };
  });
  // No outline may cross a number.
  drawOver(stage, size, "outlines", [
    ...steps.map(({ outline }) => outline),
    ...steps.map(({ label }) => label),
  ]);
}
