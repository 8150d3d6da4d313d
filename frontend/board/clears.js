/**
 * What each clear looks like. Lengths are in `em`, which is one square. A group of tiles is one element and
 * its shadows, since every animated element costs a style, a layer and a paint.
 */

import { crossingOf } from "../engine/rules/regions.js";
import { create, EASE_OUT } from "../lib/dom.js";

/** @import {Spot} from "../engine/rules/board.js" */
/** @import {Edition} from "../engine/rules/edition.js" */
/** @import {Outcome} from "../engine/rules/position.js" */
/** @import {Region} from "../engine/rules/regions.js" */
/** @import {Moment} from "./moment.js" */

/**
 * @typedef {[HTMLElement, PropertyIndexedKeyframes, KeyframeAnimationOptions]} Flourish
 * @typedef {{region: Region, squares: Spot[], beam: HTMLElement}} Line
 */

/** Lines go one after another, in time with their notes, so that they can be counted. */
const LINE_GAP_MS = 60;
const SWEEP_MS = 300;
const RAINBOW = "abdegh";
const FOLD_MS = 440;
/** More would cost frames, and could not be seen. */
const MOST_CHIPPED_LINES = 3;
/** Places on the board, where 1 is its middle. */
const CORNERS = [
  [0.4, 0.4],
  [1.6, 1.6],
  [0.4, 1.6],
  [1.6, 0.4],
];

/** @param {number} length */
const upTo = (length) => [...Array(length).keys()];

/** @type {(size: number, index: number) => Spot} */
const spotAt = (size, index) => ({ row: Math.floor(index / size), col: index % size });

/**
 * @param {Spot} spot
 * @param {HTMLElement} element
 */
function at({ row, col }, element) {
  Object.assign(element.style, { top: `${row}em`, left: `${col}em` });
  return element;
}

/**
 * @param {Region} region
 * @param {string} className
 */
function covering(region, className) {
  const element = at(region, create("b", className));
  Object.assign(element.style, { width: `${region.width - 0.08}em`, height: `${region.height - 0.08}em` });
  return element;
}

/**
 * @param {Spot[]} squares
 * @param {string} [hue] Gold if there is none.
 */
function tilesOn([first, ...rest], hue) {
  const element = at(first, create("b", "tiles"));
  if (hue) element.dataset.hue = hue;
  element.style.boxShadow = rest.map(({ row, col }) => `${col - first.col}em ${row - first.row}em`).join();
  return element;
}

/**
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @returns {Spot}
 */
export function centreOf({ pieces }, { piece, placement: [, row, col] }) {
  return { row: row + (pieces[piece].height - 1) / 2, col: col + (pieces[piece].width - 1) / 2 };
}

/**
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @returns {Line[]}
 */
export const linesOf = ({ size }, { cleared, effects }) =>
  cleared.map((region) => ({
    region,
    // Ice, rocks and locks stay where they are.
    squares: region.squares
      .filter((index) => !effects?.held.includes(index))
      .map((index) => spotAt(size, index)),
    beam: covering(region, "beam"),
  }));

/**
 * A line parts at the piece, and its halves are swept off the board along a beam of light.
 * @param {Line} line
 * @param {Spot} centre
 * @param {string | undefined} hue
 * @param {number} delay
 * @returns {Flourish[]}
 */
function sweep({ region: { width, height }, squares, beam }, centre, hue, delay) {
  const isRow = width >= height;
  const [along, across] = isRow ? "XY" : "YX";
  const axis = isRow ? "col" : "row";
  const isPast = (/** @type {Spot} */ square) => square[axis] >= Math.round(centre[axis]);
  const halves = [squares.filter((square) => !isPast(square)), squares.filter(isPast)];
  const fading = { transform: ["none", `scale${across}(0)`] };
  return [
    [beam, fading, { duration: SWEEP_MS + 100, delay, easing: "ease-in-out" }],
    ...halves.flatMap((half, side) => {
      if (half.length === 0) return [];
      const length = half[half.length - 1][axis] - half[0][axis] + 1;
      const away = `translate${along}(${side ? length : -length}em) scale${across}(.3)`;
      const timing = { duration: SWEEP_MS, delay, easing: "cubic-bezier(.5,0,.8,.6)" };
      return [/** @type {Flourish} */ ([tilesOn(half, hue), { transform: ["none", away] }, timing])];
    }),
  ];
}

/**
 * A box folds into its own middle with a quarter turn, and its outline ripples out.
 * @param {Line} line
 * @param {string | undefined} hue
 * @param {number} delay
 * @returns {Flourish[]}
 */
function fold({ region, squares, beam }, hue, delay) {
  const [tiles, ring] = [tilesOn(squares, hue), covering(region, "box-ring")];
  const middle = region.width / 2 - 0.04;
  const [{ row, col }] = squares;
  tiles.style.transformOrigin = `${middle + region.col - col}em ${middle + region.row - row}em`;
  const timing = { duration: FOLD_MS, delay, easing: "cubic-bezier(.6,0,.7,.8)" };
  return [
    [beam, { opacity: [1, 0] }, { ...timing, easing: "ease-in" }],
    [tiles, { transform: ["none", "rotate(90deg) scale(0)"] }, timing],
    [ring, { transform: ["none", "scale(1.35)"], opacity: [1, 1, 0] }, { ...timing, easing: "ease-out" }],
  ];
}

/**
 * Chips fly off both sides of a line, and fall.
 * @param {Line} line
 * @param {string | undefined} hue
 * @param {number} reach In squares.
 * @returns {Flourish[]}
 */
function chips({ region, squares }, hue, reach) {
  const [first] = squares;
  return [-1, 1].map((side) => {
    const element = at(first, create("b", "chips", "", { "data-hue": hue }));
    const shadows = squares.map(({ row, col }, index) => {
      // Scattered, and yet the same each time.
      const [down, right, size] = [7, 11, 5].map((step) => Math.sin((index + side) * step + row + col));
      const colour = index % 3 === 1 ? "var(--light)" : "";
      return `${col - first.col + right / 2}em ${row - first.row + down / 2}em 0 ${size / 14}em ${colour}`;
    });
    element.style.boxShadow = shadows.join();
    const isRow = region.width > region.height;
    const [x, y] = isRow ? [side * 0.4, reach * (side * 0.8 - 0.3)] : [side * reach, -0.6];
    const transform = ["none", `translate(${x}em,${y}em)`, `translate(${x * 1.25}em,${y + 1.1}em)`];
    const keyframes = { transform, opacity: [1, 1, 0], easing: ["ease-out", "ease-in"] };
    return [element, keyframes, { duration: 560, easing: "linear" }];
  });
}

/**
 * Tiles spread over the empty board from its middle, a ring at a time: in every colour if it pays, or else gold.
 * @param {Edition} edition
 * @returns {Flourish[]}
 */
function wave({ size, rules }) {
  const squares = upTo(size ** 2).map((index) => spotAt(size, index));
  const middle = (size - 1) / 2;
  /** @param {Spot} square */
  const ringOf = ({ row, col }) => Math.floor(Math.hypot(row - middle, col - middle));
  return upTo(ringOf(squares[0]) + 1).map((ring) => [
    tilesOn(
      squares.filter((square) => ringOf(square) === ring),
      rules.sweep_bonus ? RAINBOW[ring % RAINBOW.length] : undefined,
    ),
    { opacity: [0, 1, 1, 0], offset: [0, 0.15, 0.65] },
    { duration: 520, delay: 240 + ring * 85, easing: "linear" },
  ]);
}

/**
 * How hard a clear hits, from 0. An edition whose combos have a grace is loud, and one with boxes is calm.
 * @param {Edition} edition
 * @param {Moment} moment
 */
function forceOf({ rules }, { weight, heat }) {
  const temper = rules.streak_grace ? 1 : rules.boxes ? -2 : 0;
  return Math.max(0, weight + heat - 2 + temper);
}

/**
 * How the squares jolt, if they do.
 * @param {Edition} edition
 * @param {Moment} moment
 */
export function thumpFor(edition, moment) {
  const depth = Math.min(5, forceOf(edition, moment));
  return depth > 0 && { transform: [0, depth, -depth / 2, 0].map((down) => `translateY(${down}px)`) };
}

/**
 * The flourishes that start in the frame after the move, and those that can wait one more.
 * @param {Edition} edition
 * @param {Outcome} outcome
 * @param {Moment} moment
 * @param {Line[]} lines
 * @returns {{first: Flourish[], second: Flourish[]}}
 */
export function flourishesFor(edition, outcome, moment, lines) {
  const { clear, weight, heat } = moment;
  const force = forceOf(edition, moment);
  const centre = centreOf(edition, outcome);
  const middle = { row: (edition.size - 1) / 2, col: (edition.size - 1) / 2 };
  const hue = weight < 4 ? edition.pieces[outcome.piece].hue : undefined;
  const gap = clear === "cross" ? 0 : LINE_GAP_MS;
  const first = lines.flatMap((line, index) =>
    line.region.kind === "box" ? fold(line, hue, index * gap) : sweep(line, centre, hue, index * gap),
  );

  /** @type {Flourish[]} */
  const second = [];
  /** @type {(name: string, spot: Spot, transform: string[], duration: number, delay?: number) => void} */
  const burst = (name, spot, transform, duration, delay = 0) => {
    const keyframes = { transform, opacity: [0, 1, 1, 0], easing: EASE_OUT };
    second.push([at(spot, create("b", name)), keyframes, { duration, delay, easing: "linear" }]);
  };
  const crossing = crossingOf(outcome.cleared);
  if (crossing) burst("flare", crossing, ["scale(0) rotate(-45deg)", "none", "scale(0)"], 560);
  else if (weight > 1) burst("ring", centre, ["scale(.15)", `scale(${0.6 + weight * 0.2})`], 480);
  if (weight > 2) burst("sparks", middle, ["scale(.2)", "scale(1.1) rotate(12deg)"], 800);
  if (clear === "many")
    burst("sparks", middle, ["scale(.2) rotate(90deg)", "scale(1.6) rotate(70deg)"], 1000, 180);
  if (clear === "emptied") {
    const turning = ["scale(.2)", "rotate(20deg)", "rotate(35deg)", "rotate(50deg)"];
    second.push(...wave(edition));
    burst("rays", middle, turning, 1300, 120);
    // Where it pays, the sparks go off all over the board.
    for (const [index, [down, right]] of (edition.rules.sweep_bonus ? CORNERS : []).entries()) {
      const spot = { row: middle.row * down, col: middle.col * right };
      burst("sparks", spot, ["scale(.1)", "scale(.8) rotate(30deg)"], 750, 260 + index * 130);
    }
  }
  if (force > 0)
    for (const line of lines.slice(0, MOST_CHIPPED_LINES))
      second.push(...chips(line, hue, Math.min(2.6, 0.7 + force * 0.4)));
  if (heat > 2 && force > 0 && weight < 3)
    burst("sparks", centre, ["scale(.2)", `scale(${0.3 * heat}) rotate(20deg)`], 640);
  if (heat > 1 || weight > 3) {
    const glow = create("b", weight > 3 ? "glow" : "glow hot");
    const strength = weight > 3 ? 1 : heat / 4;
    const duration = 450 + 100 * Math.max(weight, heat);
    second.push([glow, { opacity: [0, strength, 0], offset: [0, 0.25] }, { duration, easing: "ease-out" }]);
  }
  return { first, second };
}
