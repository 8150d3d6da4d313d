/** What an outcome lays over the board: a light on what was missing, or a finished chapter's plaque. */

import { create, createSvg, EASE_OUT, wantsMotion } from "../../lib/dom.js";
import { createIcon } from "../../lib/icon.js";
import { FIRST_TRY } from "../../sync/puzzles/puzzle-marks.js";

/** @import {Mark} from "../../sync/puzzles/puzzle-marks.js" */
/** @import {PuzzleChapter} from "../../sync/types.js" */
/** @import {Shortfall} from "./shortfall.js" */

const HUES = "abcdefg";
/** The last move's own clear is seen first. */
const AFTER_MOVE_MS = 350;
const TILE_MS = 70;

/**
 * Small blocks burst from the middle of an element.
 * @param {HTMLElement} source
 * @param {{count: number, reach: number, delay: number}} burst
 */
export function scatterBlocks(source, { count, reach, delay }) {
  for (let index = 0; index < count; index++) {
    const block = source.appendChild(
      create("i", "tile confetti", "", { "data-hue": HUES[index % HUES.length] }),
    );
    const [angle, far] = [(index / count) * 360, reach * (0.6 + (index % 3) * 0.2)];
    const transform = [`rotate(${angle}deg) scale(.4)`, `rotate(${angle + 25}deg) translateX(${far}px)`];
    const timing = { duration: 700 + 3 * reach, delay: delay + (index % 3) * 60, easing: EASE_OUT };
    block.animate({ transform, opacity: [1, 1, 0] }, timing).onfinish = () => block.remove();
  }
}

/**
 * Dims all but the squares that matter. A gap is dashed, and a square in the way is crossed.
 * @param {number} size
 * @param {Shortfall} shortfall
 */
export function drawShortfall(size, { shown, gaps, blockers }) {
  /** @type {(kind: string, squares: number[], outline: string, start?: string) => SVGElement} */
  const path = (kind, squares, outline, start = "") => {
    const each = squares.map((square) => `M${square % size} ${Math.floor(square / size)}${outline}`);
    return createSvg("path", { class: kind, d: start + each.join("") });
  };
  const svg = createSvg("svg", { class: "shortfall", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" });
  svg.append(
    path("veil", shown, "h1v1h-1z", `M0 0H${size}V${size}H0z`),
    path("gaps", gaps, "m.14 .14h.72v.72h-.72z"),
    path("blockers", blockers, "m.32 .32l.36 .36m0 -.36l-.36 .36"),
  );
  return svg;
}

/**
 * @param {PuzzleChapter} chapter
 * @param {Mark[]} marks How each of its puzzles was solved.
 */
export function drawPlaque({ title, hue }, marks) {
  const plaque = create("div", "plaque", "", { "data-hue": hue, "aria-hidden": "true" });
  const tiles = create("div", "plaque-tiles");
  for (const mark of marks)
    tiles.appendChild(create("i", "tile")).append(createIcon(mark === FIRST_TRY ? "star" : "tick"));
  plaque.append(createIcon("crown"), create("b", "", title), tiles);
  return plaque;
}

/** @param {Element} layer It fades in. A plaque's tiles then land one by one, and its crown last. */
export function reveal(layer) {
  if (!wantsMotion()) return;
  /** @type {(part: Element, frames: PropertyIndexedKeyframes, delay: number) => void} */
  const enter = (part, frames, delay) =>
    void part.animate(frames, { duration: 320, delay, easing: EASE_OUT, fill: "backwards" });
  enter(layer, { opacity: [0, 1] }, AFTER_MOVE_MS);
  if (!(layer instanceof HTMLElement)) return;
  const parts = [...layer.querySelectorAll(".tile"), ...layer.querySelectorAll(":scope > .icon")];
  const landing = (/** @type {number} */ index) => AFTER_MOVE_MS + 150 + index * TILE_MS;
  for (const [index, part] of parts.entries())
    enter(part, { opacity: [0, 1], transform: ["scale(1.8)", "none"] }, landing(index));
  scatterBlocks(layer, { count: 42, reach: layer.clientWidth * 0.55, delay: landing(parts.length) });
}
